package schemas

import (
	"encoding/json"
	"fmt"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdtypes "k8s.io/apiextensions-apiserver/pkg/client/applyconfiguration"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	apiservicetypes "k8s.io/kube-aggregator/pkg/client/applyconfiguration"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/clusterfn/clusterfn/functions"
)

// Module is one of the Go modules in which Kubernetes defines its kinds.
type Module struct {
	*runtime.Scheme
	types func(*runtime.Scheme) managedfields.TypeConverter
}

// Modules have all built-in kinds between them.
var Modules = sync.OnceValue(func() []Module {
	crds, apiServices := runtime.NewScheme(), runtime.NewScheme()
	// A new scheme has nothing to conflict with.
	_ = apiextensionsv1.AddToScheme(crds)
	_ = apiregistrationv1.AddToScheme(apiServices)
	return []Module{{scheme.Scheme, applyconfigurations.NewTypeConverter}, {crds, crdtypes.NewTypeConverter}, {apiServices, apiservicetypes.NewTypeConverter}}
})

func gvkOf(kind functions.Kind) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(kind.APIVersion, kind.Name)
}

// BuiltIn returns the shape of one of Kubernetes' own kinds, or nil for any other.
func BuiltIn(kind functions.Kind) *Shape {
	for _, module := range Modules() {
		// Any package may add to client-go's scheme, so that can know a kind and yet have no schema for it.
		if !module.Recognizes(gvkOf(kind)) {
			continue
		}
		if shape := shapeIn(module.types(module.Scheme), kind); shape != nil {
			return shape
		}
	}
	return nil
}

// common has the fields that every object has.
var common = sync.OnceValue(func() *Shape {
	shape := BuiltIn(functions.ConfigMaps)
	shape.isObject = false
	return shape
})

func shapeIn(types managedfields.TypeConverter, kind functions.Kind) *Shape {
	empty := &unstructured.Unstructured{}
	empty.SetGroupVersionKind(gvkOf(kind))
	typed, err := types.ObjectToTyped(empty)
	if err != nil {
		return nil // It has no such kind.
	}
	shape := (&Shape{schema: typed.Schema()}).resolve(typed.TypeRef())
	if shape != nil {
		shape.isObject = true
	}
	return shape
}

// FromOpenAPI returns a kind's shape in the OpenAPI 3 document of its group and version, or nil if that lacks it.
func FromOpenAPI(document []byte, kind functions.Kind) (*Shape, error) {
	var decoded struct {
		Components struct{ Schemas map[string]*spec.Schema }
	}
	if err := json.Unmarshal(document, &decoded); err != nil {
		return nil, fmt.Errorf("the OpenAPI document of %s: %w", kind.APIVersion, err)
	}
	return fromModels(decoded.Components.Schemas, kind)
}

func fromModels(models map[string]*spec.Schema, kind functions.Kind) (*Shape, error) {
	types, err := managedfields.NewTypeConverter(models, false)
	if err != nil {
		return nil, fmt.Errorf("the schema of %s: %w", kind.Name, err)
	}
	return shapeIn(types, kind), nil
}

// definition is the part of a CRD that describes its objects.
type definition struct {
	Spec struct {
		Group    string
		Names    struct{ Kind string }
		Versions []struct {
			Name   string
			Schema struct{ OpenAPIV3Schema *spec.Schema }
		}
	}
}

// FromCRD returns a kind's shape in a CRD, or nil if that defines another kind, or other versions.
func FromCRD(object functions.Object, kind functions.Kind) (*Shape, error) {
	var crd definition
	if err := json.Unmarshal(object, &crd); err != nil {
		return nil, fmt.Errorf("the CRD of %s: %w", kind.Name, err)
	}
	gvk := gvkOf(kind)
	for _, version := range crd.Spec.Versions {
		model := version.Schema.OpenAPIV3Schema
		if model == nil || gvk != (schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}) {
			continue
		}
		addImpliedFields(model, true)
		model.AddExtension("x-kubernetes-group-version-kind", []any{map[string]any{"group": gvk.Group, "version": gvk.Version, "kind": gvk.Kind}})
		return fromModels(map[string]*spec.Schema{gvk.Kind: model}, kind)
	}
	return nil, nil
}

// addImpliedFields adds those that an API server keeps in an object, and in each that is embedded in it.
func addImpliedFields(model *spec.Schema, isObject bool) {
	for name, property := range model.Properties {
		addImpliedFields(&property, false)
		model.Properties[name] = property
	}
	if model.Items != nil && model.Items.Schema != nil {
		addImpliedFields(model.Items.Schema, false)
	}
	if model.AdditionalProperties != nil && model.AdditionalProperties.Schema != nil {
		addImpliedFields(model.AdditionalProperties.Schema, false)
	}
	embedded, _ := model.Extensions.GetBool("x-kubernetes-embedded-resource")
	if (isObject || embedded) && len(model.Properties) > 0 {
		model.SetProperty("apiVersion", *spec.StringProperty())
		model.SetProperty("kind", *spec.StringProperty())
		model.SetProperty("metadata", *spec.MapProperty(nil))
	}
}
