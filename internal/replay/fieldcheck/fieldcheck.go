// Package fieldcheck holds a function in YAML against the fields of its kinds, before anything is written. An API server
// drops a field that it does not know, and has() is false for one, so a typo would otherwise change what a function means.
package fieldcheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
	"github.com/clusterfn/clusterfn/internal/text/nearest"
)

// maxMistakes is how many one error lists.
const maxMistakes = 10

// ErrNoCRD is why a custom kind's fields are not known where no cluster is asked.
var ErrNoCRD = errors.New("its CRD is not among the inputs")

// Sources are what is known of kinds, besides the built-in schemas.
type Sources struct {
	// Objects are the inputs of a plan or of a case. Their CRDs count. So does each field that an exported object of a
	// built-in kind has, since a newer server may have written it.
	Objects []*objects.Tree
	// Cluster, if set, returns a kind's shape on an API server, or nil. It is asked about a custom kind that has no CRD
	// among the objects, and about a built-in one before a field of that is refused.
	Cluster func(functions.Kind) (*schemas.Shape, error)
}

// Checked is a file that has passed.
type Checked struct {
	// Remarks are about what could not be checked, and about what may be a mistake.
	Remarks []string

	sources Sources
	outline yamlfn.Outline
	kinds   map[schema.GroupKind]*kindSchema
	// mistakes stop growing past maxMistakes.
	mistakes []error
	// doubted are the built-in kinds that a mistake is about.
	doubted []*kindSchema
}

// kindSchema is what is known of one kind. Its shape is nil if that is nothing.
type kindSchema struct {
	functions.Kind
	shape   *schemas.Shape
	builtIn bool
}

// Check returns an error that has each mistake with its file, line and cure.
func Check(outline yamlfn.Outline, sources Sources) (*Checked, error) {
	c := &Checked{sources: sources, outline: outline, kinds: map[schema.GroupKind]*kindSchema{}}
	for _, kind := range c.outline.Kinds {
		if err := c.learn(kind); err != nil {
			return nil, err
		}
	}
	c.checkBraces()
	inAnyKind := c.mistakes
	c.checkFields()
	// An API server's document takes far longer to get and to read, so only a doubt is worth it.
	if c.askAboutDoubted() {
		c.mistakes = inAnyKind
		c.checkFields()
	}
	return c, errors.Join(c.mistakes...)
}

func (c *Checked) checkFields() {
	for _, body := range c.outline.Bodies {
		for _, kind := range body.Kinds {
			known := c.kinds[kind.GroupKind()]
			c.checkWritten(place{known, "", known.shape}, body.Template, body)
			c.checkExact(place{known, "", known.shape}, body)
		}
	}
	for _, template := range c.outline.Templates {
		for access := range template.Accesses() {
			c.checkAccess(access)
		}
	}
}

func (c *Checked) learn(kind functions.Kind) (err error) {
	known := &kindSchema{Kind: kind, shape: schemas.BuiltIn(kind)}
	known.builtIn = known.shape != nil
	c.kinds[kind.GroupKind()] = known
	for _, tree := range slices.Backward(c.sources.Objects) {
		if known.shape == nil && tree.GetKind() == functions.CustomResourceDefinitions.Name && objects.Text(tree, "spec", "names", "kind") == kind.Name {
			if known.shape, err = schemas.FromCRD(objects.JSON(tree), kind); err != nil {
				return err
			}
		}
	}
	why := ErrNoCRD.Error()
	if known.shape == nil && c.sources.Cluster != nil {
		why = "the cluster does not describe it"
		if known.shape, err = c.sources.Cluster(kind); err != nil {
			why = err.Error()
		}
	}
	if known.shape == nil {
		c.Remarks = append(c.Remarks, fmt.Sprintf("The fields of %s are not checked: %s.", kind.Name, why))
	}
	return nil
}

// askAboutDoubted reports whether the cluster has described a kind that a mistake is about. Its word then counts.
func (c *Checked) askAboutDoubted() (described bool) {
	if c.sources.Cluster == nil {
		return false
	}
	for _, kind := range c.doubted {
		// With no cluster to ask, the mistake stands.
		if shape, _ := c.sources.Cluster(kind.Kind); shape != nil {
			kind.shape, described = shape, true
		}
	}
	return described
}

// place is one in the objects of a kind.
type place struct {
	kind  *kindSchema
	path  string
	shape *schemas.Shape
}

func (p place) String() string {
	if p.path == "" {
		return p.kind.Name
	}
	return p.kind.Name + "'s " + strings.NewReplacer("."+fieldpath.Any, "[]", `\.`, ".").Replace(p.path)
}

// field has no shape if there is no such key.
func (p place) field(key string) place {
	return place{p.kind, fieldpath.Below(p.path, key), p.shape.Field(key)}
}

func (p place) item() place {
	return place{p.kind, fieldpath.Below(p.path, fieldpath.Any), p.shape.Item()}
}

func (p place) takes(value schemas.Type) bool { return slices.Contains(p.shape.Types(), value) }

// isNewer reports whether a server has given an object among the inputs a field that the built-in schema lacks. An object
// with no UID was written by hand, perhaps with the same typo.
func (c *Checked) isNewer(field place) bool {
	return slices.ContainsFunc(c.sources.Objects, func(tree *objects.Tree) bool { return tree.GetUID() != "" && field.isIn(tree) })
}

func (p place) isIn(tree *objects.Tree) bool {
	return p.kind.builtIn && tree.GetKind() == p.kind.Name && fieldpath.Values(tree.Object, p.path) != nil
}

// notAmong words a key that is none of the names that a place allows.
func notAmong(key string, at place, names []string) string {
	return fmt.Sprintf("%s has no field %.80s; %s", at, key, nearest.Cure(key, names))
}

// noField words the lack of a key in any of some places.
func noField(key string, places ...place) string {
	var names []string
	for _, p := range places {
		names = append(names, p.shape.Names()...)
	}
	first := places[0]
	switch {
	case names != nil:
		return notAmong(key, first, slices.Compact(slices.Sorted(slices.Values(names))))
	case first.takes(schemas.List):
		return fmt.Sprintf("%s is a list, so it has no field %.80s; take an item, as with [0], exists or map", first, key)
	}
	return fmt.Sprintf("%s is a single value, so it has no field %.80s; write a key that has dots as ['a.b']", first, key)
}

// refuse notes a mistake, which is about the fields of some places' kinds.
func (c *Checked) refuse(at expression.Path, words string, about ...place) {
	for _, p := range about {
		if p.kind.builtIn && !slices.Contains(c.doubted, p.kind) {
			c.doubted = append(c.doubted, p.kind)
		}
	}
	if len(c.mistakes) < maxMistakes {
		c.mistakes = append(slices.Clip(c.mistakes), c.outline.Errorf(at, "%s", words))
	}
}
