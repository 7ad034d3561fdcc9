package memory

import (
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/util/managedfields"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// definition is one version of a CRD.
type definition struct {
	schema            *structuralschema.Structural
	statusSubresource bool
	types             func() (managedfields.TypeConverter, error)
}

// Define makes CRDs take effect. Of two for one kind, the later counts.
func (c *Cluster) Define(crds []*objects.Tree) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, crd := range crds {
		if err := c.define(crd); err != nil {
			return fmt.Errorf("the CRD %s: %w", crd.GetName(), err)
		}
	}
	return nil
}

func (c *Cluster) define(tree *objects.Tree) error {
	crd, err := functions.Decode[apiextensionsv1.CustomResourceDefinition](objects.JSON(tree))
	if err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			return fmt.Errorf("version %s needs an openAPIV3Schema", version.Name)
		}
		var internal apiextensions.JSONSchemaProps
		if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &internal, nil); err != nil {
			return err
		}
		structural, err := structuralschema.NewStructural(&internal)
		if err != nil {
			return err
		}
		c.crds[schema.GroupVersionResource{Group: crd.Spec.Group, Version: version.Name, Resource: crd.Spec.Names.Plural}] = &definition{
			schema: structural, statusSubresource: version.Subresources != nil && version.Subresources.Status != nil,
			types: sync.OnceValues(func() (managedfields.TypeConverter, error) {
				return customTypes(schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}, structural.ToKubeOpenAPI())
			}),
		}
	}
	return nil
}

func (c *Cluster) definition(kind functions.Kind) *definition {
	return c.crds[schema.FromAPIVersionAndKind(kind.APIVersion, kind.Name).GroupVersion().WithResource(kind.Resource)]
}

// splitsStatus reports whether only the status subresource can write a kind's status.
// For a custom kind without its CRD, either way of writing works.
func (c *Cluster) splitsStatus(kind functions.Kind) bool {
	if crd := c.definition(kind); crd != nil {
		return crd.statusSubresource
	}
	return builtIn(kind)
}

// normalize does to an object what the API server does on every write.
func (c *Cluster) normalize(kind functions.Kind, tree *objects.Tree) {
	if crd := c.definition(kind); crd != nil {
		pruning.Prune(tree.Object, crd.schema, true)
		defaulting.PruneNonNullableNullsWithoutDefaults(tree.Object, crd.schema)
		defaulting.Default(tree.Object, crd.schema)
	}
	metadata, _ := tree.Object["metadata"].(map[string]any)
	for key, value := range metadata {
		list, isList := value.([]any)
		fields, isMap := value.(map[string]any)
		if value == nil || isList && len(list) == 0 || isMap && len(fields) == 0 {
			delete(metadata, key)
		}
	}
	foldStringData(kind, tree)
}
