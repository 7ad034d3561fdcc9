package conceal

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// identity has the fields that say which object it is and whose, which no function can fill from a Secret. They are
// taken out of the way of a rule that conceals much.
type identity []keptField

type keptField struct {
	keys  []string
	value any
}

func identityOf(tree *objects.Tree) (kept identity) {
	keep := func(keys ...string) {
		if value, found, _ := unstructured.NestedFieldNoCopy(tree.Object, keys...); found {
			kept = append(kept, keptField{keys, value})
			unstructured.RemoveNestedField(tree.Object, keys...)
		}
	}
	keep("apiVersion")
	keep("kind")
	for _, name := range []string{"name", "namespace", "uid", "generation", "creationTimestamp", "deletionTimestamp", "ownerReferences"} {
		keep("metadata", name)
	}
	for key := range tree.GetLabels() {
		if marks.IsOwn(key) {
			keep("metadata", "labels", key)
		}
	}
	for key := range tree.GetAnnotations() {
		if marks.IsOwn(key) || key == corev1.ServiceAccountNameKey || key == corev1.ServiceAccountUIDKey {
			keep("metadata", "annotations", key)
		}
	}
	return kept
}

func (kept identity) restore(tree *objects.Tree) {
	if _, isMap := tree.Object["metadata"].(map[string]any); !isMap {
		delete(tree.Object, "metadata")
	}
	for _, field := range kept {
		objects.Set(tree, field.value, field.keys...)
	}
}
