package yamlfn

import (
	"slices"

	"github.com/google/cel-go/cel"

	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// This file has what a merge patch cannot say: to add and remove single items of any list, and to replace a map.

// maxEdits limits each of $add and $remove, since each of their items is compared with each of the list's.
const maxEdits = 256

func (f *function) checkEdit(edit *expression.Template) error {
	for _, key := range edit.Keys() {
		items := edit.Field(key)
		switch {
		case key != expression.AddItems && key != expression.RemoveItems:
			return f.errorf(items.Path(), "only %s and %s can stand in the place of a list; indent this below one of them", expression.AddItems, expression.RemoveItems)
		case items.Items() == nil && (items.Source() == "" || !items.Gives(cel.ListType(cel.DynType))):
			return f.errorf(items.Path(), "this must be a list; start each item with a dash, or put the items in [ ]")
		}
	}
	return nil
}

// editList replaces the edit under a key of a patch with the list that it makes of the stored one.
func editList(template *expression.Template, patch, stored map[string]any, key string) error {
	edit, _ := patch[key].(map[string]any)
	for name, value := range edit {
		items, isList := value.([]any)
		if !isList && value != nil || len(items) > maxEdits || slices.ContainsFunc(items, matchesAll) {
			return failure(template.Field(name).Path(), "this must be a list of at most %d items, none of them null or {}", maxEdits)
		}
	}
	before, isList := stored[key].([]any)
	if !isList && stored[key] != nil {
		return failure(template.Path(), "the object has no list here; to remove a field, set it to null")
	}
	added, _ := edit[expression.AddItems].([]any)
	removed, _ := edit[expression.RemoveItems].([]any)
	among := func(patterns []any, item any) bool {
		return slices.ContainsFunc(patterns, func(pattern any) bool { return hasAll(item, pattern) })
	}
	after := slices.DeleteFunc(slices.Clone(before), func(item any) bool { return among(removed, item) && !among(added, item) })
	for _, item := range added {
		if !slices.ContainsFunc(after, func(present any) bool { return hasAll(present, item) }) {
			after = append(after, item)
		}
	}
	if patch[key] = after; len(before)+len(after) == 0 {
		delete(patch, key)
	} else if len(after) == 0 {
		patch[key] = nil
	}
	return nil
}

func matchesAll(pattern any) bool {
	fields, isMap := pattern.(map[string]any)
	return pattern == nil || isMap && len(fields) == 0
}

// hasAll reports whether an item has each field that a pattern states. The API server adds defaults, and drops empty text.
func hasAll(item, pattern any) bool {
	switch stated := pattern.(type) {
	case map[string]any:
		fields, isMap := item.(map[string]any)
		for key, value := range stated {
			if !hasAll(fields[key], value) {
				return false
			}
		}
		return isMap
	case []any:
		items, _ := item.([]any)
		return slices.EqualFunc(items, stated, hasAll)
	}
	return sameValue(item, pattern) || item == nil && (pattern == "" || pattern == false || pattern == int64(0))
}

func (f *function) checkReplacement(directive *expression.Template, path string) error {
	switch whole := directive.Field(expression.ReplaceMap); {
	case len(directive.Keys()) > 1:
		return f.errorf(directive.Path(), "%s stands alone in the place of a map; indent the entries below it", expression.ReplaceMap)
	case !whole.IsMap() && (whole.Source() == "" || !whole.Gives(cel.MapType(cel.DynType, cel.DynType))):
		return f.errorf(whole.Path(), "this must be a map, or one expression that gives a map")
	case slices.Contains([]string{"", "metadata", "metadata.annotations", "stringData"}, path):
		return f.errorf(directive.Path(), "this has fields that others write, or that are not stored, so it cannot be replaced; set single fields to null")
	}
	return nil
}

// replacing returns the merge patch that makes a stored map the wanted one. With no wanted map, it changes nothing.
func replacing(stored map[string]any, wanted any) any {
	entries, isMap := wanted.(map[string]any)
	if wanted == nil {
		return map[string]any{}
	} else if !isMap {
		return wanted // The API server says what is wrong with it.
	}
	for key, old := range stored {
		if inner, wasMap := old.(map[string]any); wasMap && entries[key] != nil {
			entries[key] = replacing(inner, entries[key])
		} else if entries[key] == nil {
			entries[key] = nil
		}
	}
	return entries
}
