package objects

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// Selection gathers the objects of some kinds, and their CRDs, from files that may hold anything else too.
type Selection struct {
	Kinds []functions.Kind
	// ChildrenOf, if set, is a function whose children are kept too, whatever their kind.
	ChildrenOf string

	// Trees has each object once. Of two with one name, it has the later.
	Trees []*Tree
	// OtherKinds counts the objects that were left out, by kind.
	OtherKinds map[schema.GroupKind]int
	// NotObjects are the places of the documents that have no kind.
	NotObjects []string
	// Losses tell of text that may have held objects of the Kinds, and that does not count.
	Losses []error

	stream    yamlfile.Stream
	origins   map[functions.Ref]origin
	generated int
}

// origin is where an object is in Trees, and where it was read.
type origin struct {
	index int
	place string
}

// Read adds the objects in a file's text.
func (s *Selection) Read(file string, text []byte) error {
	if s.origins == nil {
		s.origins, s.OtherKinds = map[functions.Ref]origin{}, map[schema.GroupKind]int{}
	}
	documents, err := s.stream.Read(file, text)
	for _, document := range documents {
		if document.Loss != nil {
			s.Losses = append(s.Losses, document.Errorf("%w", document.Loss))
		}
		place, matters := document.Place(), false
		err := visit(document.JSON, func(tree *Tree) error {
			_, wanted := s.kindOf(tree)
			matters = matters || wanted
			return s.add(tree, place)
		})
		if matters && document.Misread != nil {
			return document.Misread
		}
		if err != nil {
			return document.Errorf("%w", err)
		}
	}
	return err
}

// Has reports whether there is an object of a kind.
func (s *Selection) Has(kind functions.Kind) bool {
	return slices.ContainsFunc(s.Trees, func(tree *Tree) bool { return tree.GroupVersionKind().GroupKind() == kind.GroupKind() })
}

func (s *Selection) add(tree *Tree, place string) error {
	kind, wanted := s.kindOf(tree)
	switch {
	case tree.GetKind() == "":
		if last := len(s.NotObjects) - 1; last < 0 || s.NotObjects[last] != place {
			s.NotObjects = append(s.NotObjects, place)
		}
		return nil
	case !wanted:
		s.OtherKinds[tree.GroupVersionKind().GroupKind()]++
		return nil
	}
	if tree.GetName() == "" && tree.GetGenerateName() != "" {
		s.generated++
		tree.SetName(fmt.Sprintf("%s%05d", tree.GetGenerateName(), s.generated))
	}
	if err := checkIdentity(tree); err != nil {
		return err
	}
	ref := (&Catalog{kind}).Ref(tree)
	earlier, repeated := s.origins[ref]
	if !repeated {
		s.origins[ref], s.Trees = origin{len(s.Trees), place}, append(s.Trees, tree)
		return nil
	}
	if !reflect.DeepEqual(s.Trees[earlier.index], tree) {
		s.Losses = append(s.Losses, fmt.Errorf("%s: %s replaces the one at %s; they are not merged, so keep one", place, ref, earlier.place))
	}
	s.origins[ref], s.Trees[earlier.index] = origin{earlier.index, place}, tree
	return nil
}

// kindOf returns a tree's kind, if that is wanted. With no apiVersion the kind's name is enough, so that the
// mistake is reported.
func (s *Selection) kindOf(tree *Tree) (_ functions.Kind, wanted bool) {
	own := tree.GroupVersionKind().GroupKind()
	isCRD := own == functions.CustomResourceDefinitions.GroupKind()
	for _, kind := range s.Kinds {
		switch {
		case own == kind.GroupKind(), tree.GetKind() == kind.Name && tree.GetAPIVersion() == "":
			return kind, true
		case isCRD && Text(tree, "spec", "group") == kind.Group() && Text(tree, "spec", "names", "kind") == kind.Name:
			return functions.CustomResourceDefinitions, true
		}
	}
	labels := tree.GetLabels()
	if s.ChildrenOf != "" && labels[marks.FunctionLabel] == s.ChildrenOf && labels[marks.OwnerLabel] != "" {
		return new(Catalog).Ref(tree).Kind, true
	}
	return functions.Kind{}, false
}
