package children

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// inOrder reports whether a child needs no write: the function wants what it wanted at the last write,
// and nobody has edited or added to that since. An edit takes a field from our manager. A server default
// or a mutating webhook does not, so what those make of a value is accepted.
func inOrder(wanted *unstructured.Unstructured, object functions.Object, live *metadata, owned *ownership) bool {
	if live.Annotations[marks.DigestAnnotation] != wanted.GetAnnotations()[marks.DigestAnnotation] || !owned.intruding.Empty() {
		return false
	}
	stored, err := functions.Decode[map[string]any](object)
	if err != nil {
		return false
	}
	(*stored)["apiVersion"], (*stored)["kind"] = wanted.GetAPIVersion(), wanted.GetKind() // A list leaves them out.
	return intact(wanted.Object, *stored, owned.ours)
}

// intact compares a map or a keyed list field by field. ours is relative to it.
func intact(wanted, stored any, ours *fieldpath.Set) bool {
	switch container := wanted.(type) {
	case map[string]any:
		fields, _ := stored.(map[string]any)
		for name, field := range container {
			if !fieldIntact(field, fields[name], ours, fieldpath.FieldNameElement(name)) {
				return false
			}
		}
		return true
	case []any:
		if reflect.DeepEqual(wanted, stored) {
			return true // The search below is quadratic, and a long list, such as of variables, is usually untouched.
		}
		items, _ := stored.([]any)
		return itemsIntact(container, items, ours)
	default:
		return reflect.DeepEqual(wanted, stored)
	}
}

func itemsIntact(wanted, stored []any, ours *fieldpath.Set) bool {
	elements := slices.Concat(slices.Collect(ours.Children.All()), slices.Collect(ours.Members.All()))
	// An item that leaves a key to its default must not pass for its twin that states another, as TCP's port 53 for UDP's.
	isTwins := func(item, found any) bool {
		return slices.ContainsFunc(wanted, func(twin any) bool { return contains(found, twin) && !contains(item, twin) })
	}
	for _, item := range wanted {
		i := slices.IndexFunc(elements, func(element fieldpath.PathElement) bool {
			return names(element, item) && (states(item, element) || !slices.ContainsFunc(wanted, func(twin any) bool { return states(twin, element) }))
		})
		if i < 0 {
			if !slices.ContainsFunc(stored, func(found any) bool { return contains(found, item) && !isTwins(item, found) }) {
				return false
			}
			continue
		}
		// If it is ours and absent, a webhook has removed it.
		j := slices.IndexFunc(stored, func(found any) bool { return names(elements[i], found) })
		if j >= 0 && !fieldIntact(item, stored[j], ours, elements[i]) {
			return false
		}
	}
	return true
}

func fieldIntact(wanted, stored any, parent *fieldpath.Set, element fieldpath.PathElement) bool {
	if inside, found := parent.Children.Get(element); found {
		return intact(wanted, stored, inside)
	}
	_, isMap := wanted.(map[string]any)
	_, isList := wanted.([]any)
	switch owned := parent.Members.Has(element); {
	// A map or a list that we own whole is atomic, or else all our entries in it have been taken. Only its content can tell which.
	case owned && isMap:
		return contains(stored, wanted) && !hasLongerList(stored, wanted)
	case owned && isList:
		return includes(stored, wanted, isStoredForm)
	case owned:
		return true
	case element.FieldName != nil && *element.FieldName == "metadata":
		return intact(wanted, stored, fieldpath.NewSet())
	default:
		// An empty list is the same as none, but an empty map may not be: a budget's selector {} covers every pod.
		return reflect.DeepEqual(wanted, stored) || stored == nil && isList && reflect.ValueOf(wanted).Len() == 0
	}
}

// hasLongerList reports whether items have been added to a list that a map states.
func hasLongerList(stored, wanted any) bool {
	if items, isList := wanted.([]any); isList {
		found, _ := stored.([]any)
		return len(found) > len(items)
	}
	stated, _ := wanted.(map[string]any)
	fields, _ := stored.(map[string]any)
	for name, field := range stated {
		if hasLongerList(fields[name], field) {
			return true
		}
	}
	return false
}

// names reports whether a path element is that of a list item. A key that the item leaves to its default,
// such as a port's protocol, is not compared.
func names(element fieldpath.PathElement, item any) bool {
	if element.Value != nil {
		return value.Equals(*element.Value, value.NewValueInterface(item))
	}
	fields, _ := item.(map[string]any)
	return element.Key != nil && !slices.ContainsFunc(*element.Key, func(key value.Field) bool {
		return fields[key.Name] != nil && !value.Equals(key.Value, value.NewValueInterface(fields[key.Name]))
	})
}

// states reports whether a list item spells out every key of a path element.
func states(item any, element fieldpath.PathElement) bool {
	fields, _ := item.(map[string]any)
	omits := element.Key != nil && slices.ContainsFunc(*element.Key, func(key value.Field) bool { return fields[key.Name] == nil })
	return !omits && names(element, item)
}

// contains reports whether stored has all that wanted has, whatever else it has.
func contains(stored, wanted any) bool { return includes(stored, wanted, reflect.DeepEqual) }

// includes is contains, with a test for single values.
func includes(stored, wanted any, same func(stored, wanted any) bool) bool {
	switch container := wanted.(type) {
	case map[string]any:
		fields, _ := stored.(map[string]any)
		for name, field := range container {
			if !includes(fields[name], field, same) {
				return false
			}
		}
		return true
	case []any:
		items, _ := stored.([]any)
		return reflect.DeepEqual(stored, wanted) || !slices.ContainsFunc(container, func(item any) bool {
			return !slices.ContainsFunc(items, func(other any) bool { return includes(other, item, same) })
		})
	default:
		return same(stored, wanted)
	}
}

// isStoredForm allows for what an API server makes of a value: it drops a zero, and rewrites a quantity.
func isStoredForm(stored, wanted any) bool {
	if stored == nil {
		return wanted == nil || reflect.ValueOf(wanted).IsZero()
	}
	if reflect.DeepEqual(stored, wanted) {
		return true
	}
	quantity, err := resource.ParseQuantity(fmt.Sprint(wanted))
	return err == nil && stored == quantity.String()
}
