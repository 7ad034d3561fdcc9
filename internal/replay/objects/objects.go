// Package objects reads Kubernetes objects from files, and edits and shows them whatever their kind.
package objects

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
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

// ReadFile returns every object in a file of at most limit bytes.
func ReadFile(path string, limit int64) ([]*Tree, error) {
	text, err := textfile.Read(path, limit)
	if err != nil {
		return nil, err
	}
	return Read(path, text)
}

// Read returns every object in a file's text.
func Read(file string, text []byte) ([]*Tree, error) {
	documents, err := yamlfile.Split(file, text)
	if err != nil {
		return nil, err
	}
	var all []*Tree
	for _, document := range documents {
		found, err := Flatten(document.JSON)
		if err != nil {
			return nil, document.Errorf("%w", err)
		}
		all = append(all, found...)
	}
	return all, nil
}

// Flatten returns the objects in a JSON value: one object, an array of them, or a List.
func Flatten(value []byte) ([]*Tree, error) {
	decoded, err := functions.Decode[any](value)
	if err != nil {
		return nil, err
	}
	return flatten(*decoded, schema.GroupVersionKind{})
}

func flatten(value any, implied schema.GroupVersionKind) (all []*Tree, _ error) {
	fields, _ := value.(map[string]any)
	tree := &Tree{Object: fields}
	items, isList := value.([]any)
	if itemKind, ok := strings.CutSuffix(tree.GetKind(), "List"); ok && tree.GetName() == "" {
		items, _ = fields["items"].([]any)
		isList, implied = true, tree.GroupVersionKind().GroupVersion().WithKind(itemKind)
	}
	for i, item := range items {
		found, err := flatten(item, implied)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		all = append(all, found...)
	}
	if isList {
		return all, nil
	}
	if fields != nil && tree.GetKind() == "" && implied.Kind != "" {
		tree.SetGroupVersionKind(implied)
	}
	if tree.GetAPIVersion() == "" || tree.GetKind() == "" || tree.GetName() == "" {
		return nil, errors.New("not a Kubernetes object: it needs apiVersion, kind and metadata.name, each as text")
	}
	return []*Tree{tree}, nil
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
