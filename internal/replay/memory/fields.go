package memory

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured/unstructuredscheme"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// UnknownManager owns the fields of an object that came from a file without managedFields.
const UnknownManager = "unknown"

// ManageFields has the cluster keep managedFields for these kinds, with the API server's own library.
// That costs more than all the rest of a write, so other kinds have none, and an apply merges into them.
func (c *Cluster) ManageFields(kinds ...functions.Kind) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.managed = slices.Concat(c.managed, kinds)
}

// ManageFieldsIfDefined is ManageFields for those of the kinds whose CRD the cluster has.
func (c *Cluster) ManageFieldsIfDefined(kinds ...functions.Kind) {
	c.ManageFields(slices.DeleteFunc(slices.Clone(kinds), func(kind functions.Kind) bool { return c.definition(kind) == nil })...)
}

func (c *Cluster) manages(kind functions.Kind) bool { return slices.Contains(c.managed, kind) }

var builtInTypes = sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })

func (c *Cluster) fieldManager(kind functions.Kind, subresource string) (*managedfields.FieldManager, error) {
	gvk := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Name)
	types := managedfields.NewDeducedTypeConverter()
	if crd := c.definition(kind); crd != nil {
		var err error
		if types, err = crd.types(); err != nil {
			return nil, err
		}
	} else if scheme.Scheme.Recognizes(gvk) {
		types = builtInTypes()
	}
	return newFieldManager(types, gvk, subresource)
}

func newFieldManager(types managedfields.TypeConverter, gvk schema.GroupVersionKind, subresource string) (*managedfields.FieldManager, error) {
	return managedfields.NewDefaultCRDFieldManager(types, oneVersion{}, unstructuredscheme.NewUnstructuredDefaulter(),
		unstructuredscheme.NewUnstructuredCreator(), gvk, gvk.GroupVersion(), subresource, nil)
}

// noteWriter gives a manager the fields in which a tree differs from the old one, which is nil for a new object.
func (c *Cluster) noteWriter(kind functions.Kind, old, tree *objects.Tree, manager, subresource string) {
	if !c.manages(kind) {
		return
	}
	if old == nil {
		old = &objects.Tree{}
		old.SetGroupVersionKind(tree.GroupVersionKind())
	}
	// As on an API server, an object that does not fit its schema is stored all the same, with the managers that it had.
	fields, err := c.fieldManager(kind, subresource)
	if err == nil {
		_, err = fields.Update(old, tree, cmp.Or(manager, kube.DefaultFieldManager))
	}
	if err != nil {
		tree.SetManagedFields(old.GetManagedFields())
	}
	dropTimes(tree)
}

// applied returns what a server-side apply makes of an object, which is nil if it does not exist yet.
func (c *Cluster) applied(request kube.Request, old *objects.Tree) (*objects.Tree, error) {
	wanted, err := objects.Parse(request.Body)
	if err != nil {
		return nil, err
	}
	fields, err := c.fieldManager(request.Target.Kind, "")
	if err != nil {
		return nil, err
	}
	live := &objects.Tree{}
	if live.SetGroupVersionKind(wanted.GroupVersionKind()); old != nil {
		live = old.DeepCopy()
	}
	merged, err := fields.Apply(live, wanted, request.FieldManager, true)
	if err != nil && builtIn(request.Target.Kind) && strings.Contains(err.Error(), "field not declared in schema") {
		// A newer server may have that field. Whether it does is not for this cluster to say.
		if fields, err = newFieldManager(managedfields.NewDeducedTypeConverter(), wanted.GroupVersionKind(), ""); err == nil {
			merged, err = fields.Apply(live, wanted, request.FieldManager, true)
		}
	}
	if err != nil {
		return nil, err
	}
	tree, _ := merged.(*objects.Tree)
	if old != nil && builtIn(request.Target.Kind) {
		restoreDefaults(old.Object, tree.Object)
	}
	dropTimes(tree)
	return tree, nil
}

// dropTimes removes the real clock's times, and the order that follows from them, so that a replay repeats.
func dropTimes(tree *objects.Tree) {
	entries := tree.GetManagedFields()
	for i := range entries {
		entries[i].Time = nil
	}
	slices.SortFunc(entries, func(a, b metav1.ManagedFieldsEntry) int {
		return cmp.Or(cmp.Compare(a.Operation, b.Operation), cmp.Compare(a.Manager, b.Manager), cmp.Compare(a.Subresource, b.Subresource))
	})
	tree.SetManagedFields(entries)
}

// metadataSchema has what matters to an apply of the schema that an API server gives every custom resource's metadata.
const metadataSchema = `{"type": "object", "x-kubernetes-preserve-unknown-fields": true, "properties": {
	"finalizers": {"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}},
	"ownerReferences": {"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["uid"],
		"items": {"type": "object", "x-kubernetes-map-type": "atomic", "x-kubernetes-preserve-unknown-fields": true}}}}`

func customTypes(gvk schema.GroupVersionKind, model *spec.Schema) (managedfields.TypeConverter, error) {
	var metadata spec.Schema
	if err := json.Unmarshal([]byte(metadataSchema), &metadata); err != nil {
		return nil, err
	}
	model.SetProperty("apiVersion", *spec.StringProperty()).SetProperty("kind", *spec.StringProperty()).SetProperty("metadata", metadata)
	model.AddExtension("x-kubernetes-group-version-kind", []any{map[string]any{"group": gvk.Group, "version": gvk.Version, "kind": gvk.Kind}})
	return managedfields.NewTypeConverter(map[string]*spec.Schema{gvk.Kind: model}, false)
}

// oneVersion converts nothing, since the cluster stores each object at the version that it was given.
type oneVersion struct{ runtime.ObjectConvertor }

func (oneVersion) ConvertToVersion(object runtime.Object, _ runtime.GroupVersioner) (runtime.Object, error) {
	return object, nil
}
