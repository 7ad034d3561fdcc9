package children

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// complete returns the object to send: the function's fields, with the child's owners and the host's marks.
// The signature comes later, and so is not in the digest: an earlier release that still runs finds the child in order.
func (f *Family) complete(child functions.Child, kind *functions.ChildKind, live *metadata, owned *ownership) (*unstructured.Unstructured, error) {
	fields, err := functions.Decode[map[string]any](child.Body)
	if err != nil {
		return nil, err
	}
	wanted := &unstructured.Unstructured{Object: *fields}
	meta := metav1.ObjectMeta{Labels: wanted.GetLabels(), Annotations: wanted.GetAnnotations(), Finalizers: wanted.GetFinalizers()}
	delete(wanted.Object, "metadata")
	delete(wanted.Object, "status")
	wanted.SetAPIVersion(child.Target.Kind.APIVersion)
	wanted.SetKind(child.Target.Kind.Name)
	wanted.SetNamespace(child.Target.Namespace)
	wanted.SetName(child.Target.Name)
	wanted.SetFinalizers(meta.Finalizers)
	// A decision that reads its children itself may know them by their owner reference alone.
	markedByPerson := live != nil && marks.NeverPruned(live) && !kind.ReadByDecision && !owned.has("annotations", marks.PruneAnnotation)
	once := child.Lifetime == functions.Once
	owners := f.ownersOf(child, live, once || child.Lifetime == functions.NeverPruned || marks.NeverPruned(&meta) || markedByPerson)
	wanted.SetOwnerReferences(owners)

	shared := child.Lifetime == functions.Shared
	if shared && live != nil && (owners == nil || !f.isSubject(owners[0])) {
		// Were each sharer to write its own labels, they would overwrite each other without end.
		meta.Labels, meta.Annotations = owned.among("labels", live.Labels), owned.among("annotations", live.Annotations)
	}
	// A function may have copied these from another object.
	delete(meta.Annotations, marks.OwnedByAnnotation)
	delete(meta.Annotations, marks.DigestAnnotation)
	marks.Unsign(&meta)
	marks.RemoveNotice(&meta)
	if owners == nil && !shared && !once {
		metav1.SetMetaDataAnnotation(&meta, marks.OwnedByAnnotation, f.ownedBy(child.Target).String())
	}
	if child.Lifetime == functions.NeverPruned {
		metav1.SetMetaDataAnnotation(&meta, marks.PruneAnnotation, marks.PruneNever)
	}
	wanted.SetAnnotations(meta.Annotations)
	if kind.CreateOnly || once {
		wanted.SetLabels(meta.Labels)
		return wanted, nil
	}

	owner := f.ownedBy(child.Target).Label()
	if shared {
		owner = marks.SharedOwner
	}
	wanted.SetLabels(labels.Merge(meta.Labels, labels.Set{marks.FunctionLabel: f.Function, marks.OwnerLabel: owner}))
	dropNulls(wanted.Object)
	if child.Target.Kind == functions.Secrets {
		foldStringData(wanted)
	}
	if len(meta.Annotations) == 0 {
		wanted.SetAnnotations(nil) // An empty map and none must give one digest.
	}
	encoded, err := json.Marshal(wanted.Object)
	metav1.SetMetaDataAnnotation(&meta, marks.DigestAnnotation, fmt.Sprintf("%.12x", sha256.Sum256(encoded)))
	wanted.SetAnnotations(meta.Annotations)
	return wanted, err
}

// concealedIn returns the paths at which a child has values from a Secret: those that the function has noted on it, and
// the declared ones that it has. Like the signature, they are not in the digest.
func (f *Family) concealedIn(child functions.Child, wanted *unstructured.Unstructured) []string {
	paths := slices.DeleteFunc(kube.PathsOf(f.Concealed, child.Target.Kind), func(path string) bool { return fieldpath.Values(wanted.Object, path) == nil })
	if marks.MayHaveConcealed(child.Body) {
		stated, _ := functions.Decode[metadata](child.Body) // It has been decoded once.
		paths = append(paths, marks.ReadConcealed(cmp.Or(stated, &metadata{}))...)
	}
	slices.Sort(paths)
	if paths = slices.Compact(paths); len(paths) > marks.MaxConcealed {
		return []string{fieldpath.Any}
	}
	return paths
}

// dropNulls removes what Go writes for an unset field that lacks omitempty. In an apply, null would clear the field.
func dropNulls(value any) {
	switch container := value.(type) {
	case map[string]any:
		for key, field := range container {
			if dropNulls(field); field == nil {
				delete(container, key)
			}
		}
	case []any:
		for _, item := range container {
			dropNulls(item)
		}
	}
}

// foldStringData is needed because the API server stores stringData as data, where no later apply could remove a key.
func foldStringData(secret *unstructured.Unstructured) {
	plain, _, _ := unstructured.NestedStringMap(secret.Object, "stringData")
	for key, value := range plain {
		_ = unstructured.SetNestedField(secret.Object, base64.StdEncoding.EncodeToString([]byte(value)), "data", key)
	}
	delete(secret.Object, "stringData")
}
