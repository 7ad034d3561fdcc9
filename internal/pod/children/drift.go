package children

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/marks"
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
		elements := slices.Concat(slices.Collect(ours.Children.All()), slices.Collect(ours.Members.All()))
		return !slices.ContainsFunc(container, func(item any) bool {
			i := slices.IndexFunc(elements, func(element fieldpath.PathElement) bool { return names(element, item) })
			if i < 0 {
				return !slices.ContainsFunc(items, func(other any) bool { return contains(other, item) })
			}
			j := slices.IndexFunc(items, func(other any) bool { return names(elements[i], other) })
			return j >= 0 && !fieldIntact(item, items[j], ours, elements[i]) // If it is ours and absent, a webhook has removed it.
		})
	default:
		return reflect.DeepEqual(wanted, stored)
	}
}

func fieldIntact(wanted, stored any, parent *fieldpath.Set, element fieldpath.PathElement) bool {
	if inside, found := parent.Children.Get(element); found {
		return intact(wanted, stored, inside)
	}
	_, isMap := wanted.(map[string]any)
	_, isList := wanted.([]any)
	switch owned := parent.Members.Has(element); {
	case owned && (isMap || isList):
		// It is atomic, or else all our entries in it have been taken. Only its content can tell which.
		return contains(stored, wanted)
	case owned:
		return true
	case element.FieldName != nil && *element.FieldName == "metadata":
		return intact(wanted, stored, fieldpath.NewSet())
	default:
		return reflect.DeepEqual(wanted, stored) || stored == nil && (isMap || isList) && reflect.ValueOf(wanted).Len() == 0
	}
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

// contains reports whether stored has all that wanted has, whatever else it has.
func contains(stored, wanted any) bool {
	switch container := wanted.(type) {
	case map[string]any:
		fields, _ := stored.(map[string]any)
		for name, field := range container {
			if !contains(fields[name], field) {
				return false
			}
		}
		return true
	case []any:
		items, _ := stored.([]any)
		return reflect.DeepEqual(stored, wanted) || !slices.ContainsFunc(container, func(item any) bool {
			return !slices.ContainsFunc(items, func(other any) bool { return contains(other, item) })
		})
	default:
		return reflect.DeepEqual(stored, wanted)
	}
}
