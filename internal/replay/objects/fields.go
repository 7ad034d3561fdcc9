package objects

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// Rewrite is [fieldpath.Rewrite] for a tree.
func Rewrite(tree *Tree, path string, replace func(old any) any) {
	fieldpath.Rewrite(tree.Object, path, replace)
}

// Remove removes the keys at each path.
func Remove(tree *Tree, paths ...string) {
	for _, path := range paths {
		Rewrite(tree, path, func(any) any { return nil })
	}
}

// Lacks describes the first field of want that got does not match, or returns "". got may have more fields. A
// null in want means that the field must be absent. Lists must be equally long, and match entry by entry.
func Lacks(got, want any, path string) string {
	switch wanted := want.(type) {
	case map[string]any:
		actual, _ := got.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(wanted)) {
			if difference := Lacks(actual[key], wanted[key], strings.TrimPrefix(path+"."+key, ".")); difference != "" {
				return difference
			}
		}
		return ""
	case []any:
		actual, _ := got.([]any)
		if len(actual) != len(wanted) {
			break
		}
		for i := range wanted {
			if difference := Lacks(actual[i], wanted[i], fmt.Sprintf("%s[%d]", path, i)); difference != "" {
				return difference
			}
		}
		return ""
	default:
		if reflect.DeepEqual(got, want) {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, not %v", path, got, want)
}

// Matcher returns a predicate for the objects that a query selects. It is false for nil.
func Matcher(query functions.Query) (func(*Tree) bool, error) {
	byLabel, err := labels.Parse(query.Labels)
	if err != nil {
		return nil, err
	}
	byField, err := fields.ParseSelector(query.Fields)
	if err != nil {
		return nil, err
	}
	return func(tree *Tree) bool {
		return tree != nil && (query.Namespace == "" || !query.Kind.Namespaced || query.Namespace == tree.GetNamespace()) &&
			(byLabel.Empty() || byLabel.Matches(labels.Set(tree.GetLabels()))) && byField.Matches(treeFields{tree})
	}, nil
}

type treeFields struct{ tree *Tree }

func (f treeFields) Has(path string) bool { return f.Get(path) != "" }

func (f treeFields) Get(path string) string {
	value, _, _ := unstructured.NestedFieldNoCopy(f.tree.Object, strings.Split(path, ".")...)
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// Int returns the number at a path, or 0.
func Int(tree *Tree, path ...string) int64 {
	value, _, _ := unstructured.NestedInt64(tree.Object, path...)
	return value
}

// Text returns the text at a path, or "".
func Text(tree *Tree, path ...string) string {
	value, _, _ := unstructured.NestedString(tree.Object, path...)
	return value
}

// Set stores a JSON value at a path. It does nothing if an element of the path is not a map.
func Set(tree *Tree, value any, path ...string) {
	_ = unstructured.SetNestedField(tree.Object, value, path...)
}

// Default is Set where the path holds nothing yet.
func Default(tree *Tree, value any, path ...string) {
	if old, _, _ := unstructured.NestedFieldNoCopy(tree.Object, path...); old == nil || old == "" {
		Set(tree, value, path...)
	}
}

// WriteFields writes a line for each field below value, in order. An empty map or list has none.
func WriteFields(text *strings.Builder, path string, value any) {
	switch container := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(container)) {
			WriteFields(text, path+"."+key, container[key])
		}
	case []any:
		for i, entry := range container {
			WriteFields(text, path+"["+strconv.Itoa(i)+"]", entry)
		}
	default:
		fmt.Fprintf(text, "%s: %v\n", path, value)
	}
}
