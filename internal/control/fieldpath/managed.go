package fieldpath

import (
	"iter"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// Managed yields the path of each value that an entry of managedFields names.
func Managed(entry metav1.ManagedFieldsEntry) iter.Seq[string] {
	return func(yield func(string) bool) {
		for path := range setOf(entry).Leaves().All() {
			if !yield(fromManaged(path)) {
				return
			}
		}
	}
}

// ListKeys returns the fields that tell the items of each list apart, as far as managedFields show them. For a set of
// single values there are none.
func ListKeys(entries []metav1.ManagedFieldsEntry) map[string][]string {
	lists := map[string][]string{}
	for _, entry := range entries {
		for path := range setOf(entry).All() {
			for i, element := range path {
				switch {
				case element.Value != nil:
					lists[fromManaged(path[:i])] = nil
				case element.Key != nil:
					var keys []string
					for _, key := range *element.Key {
						keys = append(keys, key.Name)
					}
					lists[fromManaged(path[:i])] = keys
				}
			}
		}
	}
	return lists
}

func setOf(entry metav1.ManagedFieldsEntry) *smd.Set {
	set := smd.NewSet()
	if entry.FieldsV1 != nil {
		_ = set.FromJSON(entry.FieldsV1.GetRawReader()) // An API server stores only what it can read.
	}
	return set
}

func fromManaged(path smd.Path) string {
	keys := make([]string, len(path))
	for i, element := range path {
		keys[i] = Any
		if element.FieldName != nil {
			keys[i] = *element.FieldName
		}
	}
	return Join(keys...)
}
