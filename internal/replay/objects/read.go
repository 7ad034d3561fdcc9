package objects

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// ReadFile returns every object in a file of at most limit bytes.
func ReadFile(path string, limit int64) ([]*Tree, error) {
	text, err := textfile.Read(path, limit)
	if err != nil {
		return nil, err
	}
	return Read(path, text)
}

// Read returns every object in a file's text. Anything else in it is an error.
func Read(file string, text []byte) ([]*Tree, error) {
	documents, err := new(yamlfile.Stream).Read(file, text)
	if err != nil {
		return nil, err
	}
	var all []*Tree
	for _, document := range documents {
		if document.Misread != nil {
			return nil, document.Misread
		}
		found, err := Flatten(document.JSON)
		if err = errors.Join(document.Loss, err); err != nil {
			return nil, document.Errorf("%w", err)
		}
		all = append(all, found...)
	}
	return all, nil
}

// Flatten returns the objects in a JSON value: one object, an array of them, or a List.
func Flatten(value []byte) (all []*Tree, _ error) {
	err := visit(value, func(tree *Tree) error {
		all = append(all, tree)
		return checkIdentity(tree)
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

func checkIdentity(tree *Tree) error {
	if tree.GetAPIVersion() == "" || tree.GetKind() == "" || tree.GetName() == "" {
		return errors.New("not a Kubernetes object: it needs apiVersion, kind and metadata.name, each as text")
	}
	return nil
}

// visit calls each for a JSON value, or for its items if it is an array or a List. What is no mapping comes as an
// empty Tree.
func visit(value []byte, each func(*Tree) error) error {
	decoded, err := functions.Decode[any](value)
	if err != nil {
		return err
	}
	return visitDecoded(*decoded, schema.GroupVersionKind{}, each)
}

func visitDecoded(value any, implied schema.GroupVersionKind, each func(*Tree) error) error {
	fields, _ := value.(map[string]any)
	tree := &Tree{Object: fields}
	items, isList := value.([]any)
	if itemKind, ok := strings.CutSuffix(tree.GetKind(), "List"); ok && (tree.GetName() == "" || itemKind == "") {
		items, _ = fields["items"].([]any)
		isList, implied = true, tree.GroupVersionKind().GroupVersion().WithKind(itemKind)
	}
	if !isList {
		if fields != nil && tree.GetKind() == "" && implied.Kind != "" {
			tree.SetGroupVersionKind(implied)
		}
		return each(tree)
	}
	for i, item := range items {
		if err := visitDecoded(item, implied, each); err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}
