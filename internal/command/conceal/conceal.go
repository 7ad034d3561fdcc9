// Package conceal prepares objects to be shown or saved, with a stand-in for each value that may be a Secret's.
package conceal

import (
	"encoding/base64"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// longestPlain is the length of a label's value. A longer annotation could be some tool's copy of its object.
const longestPlain = 63

// Concealer replaces the values that are not known to be safe.
//
// Equal values get equal stand-ins and different values different ones, so a difference stays
// visible. A stand-in only says in which order its value was met, so it cannot confirm a guess.
type Concealer struct {
	Function *loaded.Function
	// ForReplay makes the stand-ins fit for a function to read.
	ForReplay bool
	// Idle says why the function has left each subject as planned. Without it, none is known to be in order.
	Idle map[functions.Ref]functions.Idle

	// The two are numbered apart. A field's value is often well known, and would give away a Secret's that equals it.
	secrets, fields numbering
}

// Conceal edits an object in place, as it is stored and as a plan would leave it. Either may be nil.
func (c *Concealer) Conceal(kind functions.Kind, stored, planned *objects.Tree) {
	c.conceal(kind, stored, planned, stored, planned)
}

// ConcealStored is Conceal for the stored object alone.
func (c *Concealer) ConcealStored(kind functions.Kind, stored, planned *objects.Tree) {
	c.conceal(kind, stored, planned, stored)
}

func (c *Concealer) conceal(kind functions.Kind, stored, planned *objects.Tree, sides ...*objects.Tree) {
	sides = slices.DeleteFunc(sides, func(tree *objects.Tree) bool { return tree == nil })
	paths := kube.PathsOf(c.Function.Concealed, kind)
	for _, tree := range []*objects.Tree{stored, planned} {
		if tree != nil {
			paths = append(paths, marks.ReadConcealed(tree)...)
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	doubtful := c.doubtful(kind, stored, planned)
	plain := kube.PathsOf(c.Function.Plain, kind)
	isSecret := kind.GroupKind() == functions.Secrets.GroupKind()
	for _, tree := range sides {
		Strip(tree)
		kept := identityOf(tree)
		if isSecret {
			c.concealData(tree)
		}
		if isSecret || len(paths)+len(doubtful) > 0 {
			c.concealLeaves(tree, func(l leaf) bool { return doubtful[l] || mayBeCopy(l, isSecret) && !slices.Contains(plain, l.path) })
		}
		for _, path := range paths {
			objects.Rewrite(tree, path, c.standIn)
		}
		kept.restore(tree)
	}
}

// Strip removes the bookkeeping that says nothing to a reader. The digest is computed from all of a child's fields, so
// it could also confirm a guess at a secret one.
func Strip(tree *objects.Tree) {
	objects.Remove(tree, "metadata.managedFields", "metadata.resourceVersion", fieldpath.Join("metadata", "annotations", marks.DigestAnnotation))
	if annotations, _, _ := unstructured.NestedFieldNoCopy(tree.Object, "metadata", "annotations"); annotations != nil && len(tree.GetAnnotations()) == 0 {
		tree.SetAnnotations(nil)
	}
}

// leaf is a single value in an object.
type leaf struct {
	path  string
	value any
}

// mayBeCopy reports whether a value is an annotation in which a tool may keep others of its object.
func mayBeCopy(l leaf, ofSecret bool) bool {
	text, _ := l.value.(string)
	return fieldpath.Within(l.path, "metadata.annotations") && (ofSecret || len(text) > longestPlain)
}

func (c *Concealer) concealLeaves(tree *objects.Tree, conceals func(leaf) bool) {
	fieldpath.RewriteLeaves(tree.Object, func(path string, old any) any {
		if conceals(leaf{path, old}) {
			return c.standIn(old)
		}
		return old
	})
}

func (c *Concealer) standIn(old any) any {
	text, isText := old.(string)
	switch {
	case isText && c.fields.issued(text):
		return text // Another rule has replaced it.
	case old == nil || c.ForReplay && !isText:
		return nil // A function could not read a text in the place of a map or a number.
	case !isText:
		encoded, _ := json.Marshal(old) // It was decoded from JSON.
		text = string(encoded)
	}
	return namedStandIn(c.fields.of(text))
}

func (c *Concealer) concealData(tree *objects.Tree) {
	// An API server would merge stringData into data, and a plan has not been through one.
	data, _ := tree.Object["data"].(map[string]any)
	stringData, _ := tree.Object["stringData"].(map[string]any)
	if data == nil {
		data = map[string]any{}
	}
	for key, value := range stringData {
		text, _ := value.(string)
		data[key] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	objects.Remove(tree, "data", "stringData")
	if len(data) > 0 {
		tree.Object["data"] = data
	}
	objects.Rewrite(tree, "data.*", func(old any) any {
		encoded, _ := old.(string)
		number := c.secrets.of(encoded)
		if c.ForReplay {
			return base64.StdEncoding.EncodeToString([]byte(blankStandIn(number)))
		}
		return namedStandIn(number)
	})
}
