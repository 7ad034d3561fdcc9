package yamlfn

import (
	_ "embed"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

//go:generate go run ../../dev/listkeys listkeys.txt

// builtInListKeys has a line for each list that kubectl patch merges: the kind, the path and the keys. The Go types that
// it is made from would add megabytes to a pod.
//
//go:embed listkeys.txt
var builtInListKeys string

// listKeys has the fields that tell a list's items apart, by the list's path. A set of single values has none.
type listKeys map[string][]string

func listKeysOf(kind functions.Kind) listKeys {
	lists := listKeys{"metadata.finalizers": nil, "metadata.ownerReferences": {"uid"}}
	prefix := kind.GroupKind().String() + " "
	for line := range strings.Lines(builtInListKeys) {
		if rest, found := strings.CutPrefix(line, prefix); found {
			words := strings.Fields(rest)
			lists[words[0]] = words[1:]
		}
	}
	return lists
}

// listKeysFor returns those of one subject.
func (f *function) listKeysFor(subject functions.Object) listKeys {
	if !f.learnsListKeys {
		return f.lists
	}
	stored, _ := functions.Decode[metav1.PartialObjectMetadata](subject) // It has been decoded once.
	if stored == nil {
		return f.lists
	}
	lists := listKeys(fieldpath.ListKeys(stored.ManagedFields))
	maps.Copy(lists, f.lists)
	return lists
}
