package cli

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// export is what a user must get from a cluster, for files to stand in for it.
type export struct {
	// kinds are surely served there, and optional ones, such as OpenShift's, may not be. They are kept apart
	// because kubectl get prints nothing if it does not know one kind.
	kinds, optional []functions.Kind
	// lacking are those of kinds that the input has no object of.
	lacking []functions.Kind
	// managedFields is set if the function repairs children, which depends on who set each field.
	managedFields bool
}

func exportOf(f *loaded.Function, input *objects.Selection) export {
	served := map[string]bool{}
	for _, chore := range f.Chores {
		served[chore.Kind.Group()] = true
		for _, child := range chore.Children {
			served[child.Kind.Group()] = true
		}
	}
	for _, watch := range f.Routed {
		served[watch.Kind.Group()] = true
	}
	for _, tree := range input.Trees {
		served[tree.GroupVersionKind().Group] = true
	}
	e := export{managedFields: f.RepairedKinds() != nil}
	for _, kind := range f.ReadKinds() {
		if kind == functions.Events && f.Chore(kind) == nil {
			continue // A function holds this right to record Events, or to pass it on.
		}
		if !served[kind.Group()] && !scheme.Scheme.IsGroupRegistered(kind.Group()) {
			e.optional = append(e.optional, kind)
			continue
		}
		if e.kinds = append(e.kinds, kind); !input.Has(kind) {
			e.lacking = append(e.lacking, kind)
		}
	}
	return e
}

func (e export) advice() string {
	advice := "To export enough:\n  kubectl get " + resourceNames(e.kinds)
	if slices.ContainsFunc(slices.Concat(e.kinds, e.optional), func(kind functions.Kind) bool { return kind.Namespaced }) {
		advice += " -A"
	}
	if advice += " -o yaml"; e.managedFields {
		advice += " --show-managed-fields"
	}
	if e.optional != nil {
		advice += "\nAdd " + resourceNames(e.optional) + " if the cluster has them."
	}
	if slices.Contains(e.kinds, functions.Secrets) {
		advice += "\nThat prints Secrets, so pipe it to -f - and do not save it."
	}
	return advice
}

func resourceNames(kinds []functions.Kind) string {
	var names []string
	for _, kind := range kinds {
		names = append(names, schema.GroupResource{Group: kind.Group(), Resource: kind.Resource}.String())
	}
	return strings.Join(names, ",")
}

// kindNames returns "A, B or C".
func kindNames(kinds []functions.Kind) string {
	var text strings.Builder
	for i, kind := range kinds {
		if i > 0 && i == len(kinds)-1 {
			text.WriteString(" or ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(kind.Name)
	}
	return text.String()
}
