// Package keys says where a key belongs.
package keys

import (
	"slices"

	"github.com/clusterfn/clusterfn/functions"
)

// Home is the namespace that an object is in, or is. It is empty for any other object.
func Home(ref functions.Ref) string {
	if ref.Kind == functions.Namespaces {
		return ref.Name
	}
	return ref.Namespace
}

// InChore reports whether a key is of a chore's kind, and in one of its namespaces.
func InChore(chore *functions.Chore, key functions.Ref) bool {
	home := Home(key)
	return key.Kind == chore.Kind && (home == "" || len(chore.Namespaces) == 0 || slices.Contains(chore.Namespaces, home))
}
