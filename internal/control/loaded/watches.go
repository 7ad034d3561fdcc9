package loaded

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// settleWatches works out which events the function is sent.
func (f *Function) settleWatches() {
	f.Routed = f.Watches
	f.Watches = slices.DeleteFunc(slices.Clone(f.Routed), func(watch functions.Watch) bool { return watch.NoSource })
	for i := range f.Watches {
		watch := &f.Watches[i]
		if InEveryNamespace(*watch) {
			watch.Namespaces = f.WatchNamespaces
		}
		if f.mayHearOfState(*watch) {
			watch.Selector = strings.TrimPrefix(watch.Selector+",!"+marks.StateLabel, ",")
		}
	}
	f.Watches = widest(f.Watches)
}

// widest leaves out each watch whose events another sends too. Every route on a kind gets those anyway, and a second
// event for one change would be taken for a second change.
func widest(watches []functions.Watch) (kept []functions.Watch) {
	for _, watch := range watches {
		if !slices.ContainsFunc(kept, func(earlier functions.Watch) bool { return sendsAll(earlier, watch) }) {
			kept = slices.DeleteFunc(kept, func(earlier functions.Watch) bool { return sendsAll(watch, earlier) })
			kept = append(kept, watch)
		}
	}
	return kept
}

// sendsAll needs equal selectors, since an object that stops matching one is sent as deleted.
func sendsAll(wide, narrow functions.Watch) bool {
	return wide.Kind == narrow.Kind && wide.Selector == narrow.Selector && (wide.WithObject || !narrow.WithObject) &&
		includes(wide.Namespaces, narrow.Namespaces) && includes(wide.Names, narrow.Names) && includes(wide.Only, narrow.Only)
}

// includes compares two filters, of which an empty one passes everything.
func includes[T comparable](wide, narrow []T) bool {
	return len(wide) == 0 || len(narrow) > 0 && sets.New(wide...).HasAll(narrow...)
}

// mayHearOfState reports whether a watch covers the functions' own ConfigMaps. Each sweep writes one, so their events
// would keep a function from ever sleeping.
func (f *Function) mayHearOfState(watch functions.Watch) bool {
	selector, err := labels.Parse(watch.Selector)
	return watch.Kind == functions.ConfigMaps && err == nil && len(watch.Names) == 0 &&
		selector.Matches(labels.Set{marks.FunctionLabel: f.Name, marks.StateLabel: "true"})
}

// InEveryNamespace reports whether a watch is on a namespaced kind, and names no namespace.
func InEveryNamespace(watch functions.Watch) bool {
	return watch.Kind.Namespaced && len(watch.Namespaces) == 0
}

// Covers reports whether a list of namespaces, where empty means all, includes the object's.
func Covers(namespaces []string, ref functions.Ref) bool {
	return !ref.Kind.Namespaced || len(namespaces) == 0 || slices.Contains(namespaces, ref.Namespace)
}

// AsksFor reports whether an event is one of a watch's, as far as can be told without the object's labels.
func AsksFor(watch functions.Watch, hint functions.Hint) bool {
	return watch.Kind == hint.Ref.Kind && Covers(watch.Namespaces, hint.Ref) &&
		(len(watch.Names) == 0 || slices.Contains(watch.Names, hint.Ref.Name)) &&
		(len(watch.Only) == 0 || slices.Contains(watch.Only, hint.Action))
}

// Sends returns a change as a watch's route gets it, and whether it does.
func Sends(watch functions.Watch, change functions.Hint) (_ functions.Hint, sent bool) {
	if !watch.WithObject {
		change.Object = nil
	}
	return change, len(watch.Only) == 0 || slices.Contains(watch.Only, change.Action)
}

// Queries returns those that together select what a watch asks for.
func Queries(watch functions.Watch) (queries []functions.Query) {
	for _, namespace := range kube.Scopes(watch.Kind, watch.Namespaces) {
		queries = append(queries, kube.ByName(functions.Query{Kind: watch.Kind, Namespace: namespace, Labels: watch.Selector}, watch.Names)...)
	}
	return queries
}
