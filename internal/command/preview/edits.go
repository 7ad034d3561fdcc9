package preview

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Gone is the one edit of an object that is deleted or evicted. What else it holds does not matter.
const Gone = "- the whole object"

// Edits returns a line for each field that an object loses ("- ") or gains ("+ "). Unlike a diff it shows
// nothing of the rest, so it stays the same when the object is edited elsewhere. Saved plans hold these lines.
func (p *Preview) Edits(ref functions.Ref) []string { return editsOf(p.sides(ref)) }

// TrueEdits is Edits with nothing concealed. They are for comparing, and must never be shown.
func (p *Preview) TrueEdits(ref functions.Ref) []string {
	before, after := p.trueSides(ref)
	return editsOf(tidied(before), tidied(after))
}

func editsOf(before, after *objects.Tree) []string {
	if before != nil && after == nil {
		return []string{Gone}
	}
	old, planned, edits := fieldsOf(before), fieldsOf(after), []string{}
	for _, field := range sets.List(old.SymmetricDifference(planned)) {
		if old.Has(field) {
			edits = append(edits, "- "+field)
		} else {
			edits = append(edits, "+ "+field)
		}
	}
	return edits
}

// GivesNoticeFor reports whether a saved deletion now begins with a notice.
func (p *Preview) GivesNoticeFor(ref functions.Ref, saved []string) bool {
	removal, due := p.Removals[ref]
	return slices.Equal(saved, []string{Gone}) && due && removal.Verb == functions.VerbPatch
}

// TrueFields returns those of an object in the cluster, in the form of TrueEdits with no sign. It is nil if there is no such object.
func (p *Preview) TrueFields(ctx context.Context, ref functions.Ref) ([]string, error) {
	live, err := p.overlay.below.Get(ctx, ref)
	if live == nil {
		return nil, err
	}
	tree, err := objects.Parse(live)
	return fieldsOf(tidied(tree)).UnsortedList(), err
}

func fieldsOf(tree *objects.Tree) sets.Set[string] {
	fields := sets.New[string]()
	if tree != nil {
		for name, value := range tree.Object {
			if name != "apiVersion" && name != "kind" { // The items of a list lack them.
				addFields(fields, name, value)
			}
		}
	}
	return fields
}

func addFields(fields sets.Set[string], path string, value any) {
	members, _ := value.(map[string]any)
	entries, _ := value.([]any)
	switch {
	case len(members) > 0:
		for name, member := range members {
			if name != "resourceVersion" && name != "observedGeneration" { // Any edit changes these.
				addFields(fields, path+"."+name, member)
			}
		}
	case len(entries) > 0 && path == "metadata.finalizers":
		for _, entry := range entries {
			addFields(fields, path+"[]", entry)
		}
	case len(entries) > 0 && !slices.ContainsFunc(entries, func(entry any) bool { return nameOf(entry) == "" }):
		for _, entry := range entries {
			addFields(fields, path+"["+nameOf(entry)+"]", entry)
		}
	default:
		text, _ := json.Marshal(value) // It was decoded from JSON.
		fields.Insert(path + ": " + string(text))
	}
}

// nameOf returns what tells an entry from the others in its list, as with containers and conditions.
func nameOf(entry any) string {
	members, _ := entry.(map[string]any)
	name, _ := members["name"].(string)
	kind, _ := members["type"].(string)
	return cmp.Or(name, kind)
}
