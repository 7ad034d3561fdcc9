package yamlfn

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// A patch's lists are merged here and sent whole, under the subject's guard. The API server takes no strategic merge patch
// for a custom kind, and its library knows one key for each list: it would take port 53 of UDP for port 53 of TCP.

// DeleteDirective is the key of `$patch: delete`, which removes the item that has it, as for kubectl patch.
const DeleteDirective = "$patch"

func writesOutList(template *expression.Template) bool {
	return template.EditsList() || template.Field(expression.ReplaceMap) != nil || len(template.Items()) > 0 || slices.ContainsFunc(template.Keys(), func(key string) bool { return writesOutList(template.Field(key)) })
}

// checkLists refuses a written item that could not be merged.
func (f *function) checkLists(template *expression.Template, path string) error {
	if template.EditsList() {
		return f.checkEdit(template)
	}
	if template.Field(expression.ReplaceMap) != nil {
		return f.checkReplacement(template, path)
	}
	keys, keyed := f.lists[path]
	for _, item := range template.Items() {
		directive := item.Field(DeleteDirective)
		switch word, _ := directive.Literal(); {
		case directive != nil && word != "delete":
			return f.errorf(directive.Path(), "the only directive is delete; to replace a list, make all of it one expression")
		case directive != nil && !keyed && !f.learnsListKeys:
			return f.errorf(directive.Path(), "%s", noKey)
		case len(keys) > 0 && item.IsMap() && !slices.ContainsFunc(keys, func(key string) bool { return item.Field(key) != nil }):
			return f.errorf(item.Path(), lacksKey, strings.Join(keys, " and "))
		}
		if !keyed {
			continue
		}
		if err := f.checkLists(item, fieldpath.Below(path, fieldpath.Any)); err != nil {
			return err
		}
	}
	for _, key := range template.Keys() {
		if !writesOutList(template.Field(key)) {
			continue
		}
		if err := f.checkLists(template.Field(key), fieldpath.Below(path, key)); err != nil {
			return err
		}
	}
	return nil
}

const (
	noKey    = "this list has no key, so it is replaced whole; to take one item out, write {$remove: [ITEM]} in its place"
	lacksKey = "this list is merged by %s, which the item lacks; add that, or make the whole list one expression to replace it"
)

// mergeLists puts the merged list in the place of each that a map of the patch writes out, if it has keys.
func (e *evaluation) mergeLists(template *expression.Template, patch, stored map[string]any, path string) (err error) {
	for _, key := range template.Keys() {
		below := template.Field(key)
		if !writesOutList(below) {
			continue
		}
		switch wanted := patch[key].(type) {
		case map[string]any:
			if below.EditsList() {
				err = editList(below, patch, stored, key)
				break
			}
			fields, _ := stored[key].(map[string]any)
			if below.Field(expression.ReplaceMap) != nil {
				patch[key] = replacing(fields, wanted[expression.ReplaceMap])
				break
			}
			err = e.mergeLists(below, wanted, fields, fieldpath.Below(path, key))
		case []any:
			items, _ := stored[key].([]any)
			wanted, err = e.mergeList(below, wanted, items, fieldpath.Below(path, key))
			patch[key] = wanted
			if len(wanted)+len(items) == 0 {
				delete(patch, key)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) mergeList(template *expression.Template, wanted, stored []any, path string) ([]any, error) {
	keys, keyed := e.subjectLists[path]
	if !keyed {
		if len(stored) > 0 && slices.ContainsFunc(wanted, deletes) {
			return nil, failure(template.Path(), "%s", noKey)
		}
		return slices.DeleteFunc(wanted, deletes), nil
	}
	templates := e.presentItems(template)
	places := placesIn(stored, wanted, keys)
	var named []placedItem
	for i, item := range wanted {
		fields, isMap := item.(map[string]any)
		if len(keys) > 0 && statedKeys(item, keys) == nil || len(templates) != len(wanted) {
			return nil, failure(template.Path(), lacksKey, strings.Join(keys, " and "))
		}
		if isMap && !deletes(item) {
			var old map[string]any
			if places[i] >= 0 {
				old, _ = stored[places[i]].(map[string]any)
			}
			if err := e.mergeLists(templates[i], fields, old, fieldpath.Below(path, fieldpath.Any)); err != nil {
				return nil, err
			}
			item = overlaid(old, fields)
		}
		if !deletes(item) {
			named = append(named, placedItem{item, places[i]})
		}
	}
	return interleave(named, stored, places), nil
}

// presentItems leaves out the items that give optional.none(), as evaluating the list has.
func (e *evaluation) presentItems(list *expression.Template) []*expression.Template {
	return slices.DeleteFunc(slices.Clone(list.Items()), func(item *expression.Template) bool {
		if item.Source() == "" {
			return false
		}
		value, _ := item.JSON(e.scope) // It has succeeded once.
		return value == nil
	})
}

func deletes(item any) bool {
	fields, _ := item.(map[string]any)
	return fields[DeleteDirective] == "delete"
}

// statedKeys returns the keys that an item has. The API server gives the others a default, as it does a port's protocol.
func statedKeys(item any, keys []string) (stated []string) {
	fields, _ := item.(map[string]any)
	for _, key := range keys {
		if fields[key] != nil {
			stated = append(stated, key)
		}
	}
	return stated
}

// placesIn returns the index of the stored item that each wanted one stands for, or -1. Those that state all keys choose first.
func placesIn(stored, wanted []any, keys []string) []int {
	places, taken := slices.Repeat([]int{-1}, len(wanted)), map[int]bool{}
	for count := len(keys); count >= 0; count-- {
		for i, item := range wanted {
			stated := statedKeys(item, keys)
			if len(stated) != count {
				continue
			}
			for j, candidate := range stored {
				if !taken[j] && sameItem(item, candidate, stated) {
					places[i], taken[j] = j, true
					break
				}
			}
		}
	}
	return places
}

func sameItem(a, b any, keys []string) bool {
	aFields, isMap := a.(map[string]any)
	bFields, _ := b.(map[string]any)
	if !isMap {
		return sameValue(a, b)
	}
	return !slices.ContainsFunc(keys, func(key string) bool { return !sameValue(aFields[key], bFields[key]) })
}

// sameValue compares as JSON, in which 1 and 1.0 are the same.
func sameValue(a, b any) bool {
	if text, isText := a.(string); isText {
		return text == b
	}
	return bytes.Equal(encoded(a), encoded(b))
}

// overlaid returns a copy of an item with a merge patch applied.
func overlaid(stored, patch map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, stored)
	for key, value := range patch {
		fields, isMap := value.(map[string]any)
		old, wasMap := stored[key].(map[string]any)
		inner := overlaid(old, fields)
		switch {
		case value == nil:
			delete(merged, key)
		case !isMap:
			merged[key] = value
		case wasMap || len(inner) > 0 || len(fields) == 0: // Removing from a map that is not there does not make it.
			merged[key] = inner
		}
	}
	return merged
}

// placedItem is an item that the patch names, with its index in the stored list or -1.
type placedItem struct {
	item  any
	place int
}

// interleave orders a list as kubectl does: the named items in the patch's order, and each of the others before the first of
// those that it came before. So a new item goes to the front.
func interleave(named []placedItem, stored []any, places []int) []any {
	merged := []any{}
	for i, item := range stored {
		if slices.Contains(places, i) {
			continue
		}
		for len(named) > 0 && named[0].place < i {
			merged = append(merged, named[0].item)
			named = named[1:]
		}
		merged = append(merged, item)
	}
	for _, last := range named {
		merged = append(merged, last.item)
	}
	return merged
}
