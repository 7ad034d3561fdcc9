// Package objects reads Kubernetes objects from files, and edits and shows them whatever their kind.
package objects

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/functions"
)

// Tree is an object of any kind.
type Tree = unstructured.Unstructured

// Parse decodes an object as a Tree. It returns nil for a nil object.
func Parse(object functions.Object) (*Tree, error) {
	fields, err := functions.Decode[map[string]any](object)
	if fields == nil {
		return nil, err
	}
	return &Tree{Object: *fields}, nil
}

// JSON encodes a tree. That cannot fail, since a tree is decoded from JSON.
func JSON(tree *Tree) functions.Object {
	encoded, _ := json.Marshal(tree.Object)
	return encoded
}

// Catalog lists the known kinds, in the order in which they were added. It takes the place of discovery.
type Catalog []functions.Kind

// Learn adds the kind that a CRD defines. It ignores other objects.
func (c *Catalog) Learn(crd *Tree) {
	if crd.GetKind() != functions.CustomResourceDefinitions.Name {
		return
	}
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	served := slices.IndexFunc(versions, func(version any) bool {
		fields, _ := version.(map[string]any)
		return fields["served"] != false
	})
	if served < 0 {
		return
	}
	first, _ := versions[served].(map[string]any)
	c.add(functions.Kind{
		APIVersion: fmt.Sprintf("%s/%v", Text(crd, "spec", "group"), first["name"]), Name: Text(crd, "spec", "names", "kind"),
		Resource: Text(crd, "spec", "names", "plural"), Namespaced: Text(crd, "spec", "scope") == "Namespaced",
	})
}

// DefinedBy returns the kinds of the CRDs among objects.
func DefinedBy(trees []*Tree) (kinds Catalog) {
	for _, tree := range trees {
		kinds.Learn(tree)
	}
	return kinds
}

func (c *Catalog) add(kind functions.Kind) functions.Kind {
	if i := slices.IndexFunc(*c, func(k functions.Kind) bool { return k.GroupKind() == kind.GroupKind() }); i >= 0 {
		return (*c)[i]
	}
	*c = append(*c, kind)
	return kind
}

// Ref returns a tree's Ref, and sets its namespace to default if it needs one. For an unknown kind, it guesses
// the plural from the kind's name and the scope from the tree's namespace, and adds the kind.
func (c *Catalog) Ref(tree *Tree) functions.Ref {
	plural, _ := meta.UnsafeGuessKindToResource(tree.GroupVersionKind())
	kind := c.add(functions.Kind{APIVersion: tree.GetAPIVersion(), Name: tree.GetKind(), Resource: plural.Resource, Namespaced: tree.GetNamespace() != ""})
	if kind.Namespaced && tree.GetNamespace() == "" {
		tree.SetNamespace("default")
	}
	return kind.Ref(tree.GetNamespace(), tree.GetName())
}

// ParseRef reads Kind/name or Kind/namespace/name.
func (c *Catalog) ParseRef(text string) (functions.Ref, error) {
	parts := strings.Split(text, "/")
	for _, kind := range *c {
		switch {
		case kind.Name != parts[0]:
		case kind.Namespaced && len(parts) == 3 && !slices.Contains(parts, ""):
			return kind.Ref(parts[1], parts[2]), nil
		case kind.Namespaced:
			return functions.Ref{}, fmt.Errorf("%q should be %s/NAMESPACE/NAME", text, kind.Name)
		case len(parts) == 2 && parts[1] != "":
			return kind.Ref("", parts[1]), nil
		default:
			return functions.Ref{}, fmt.Errorf("%q should be %s/NAME", text, kind.Name)
		}
	}
	return functions.Ref{}, fmt.Errorf("%q does not start with a kind that the function or an object here has", text)
}
