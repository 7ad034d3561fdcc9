package manifests

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// Source is an ApiServerSource or, if Scope is nil, the PingSource that starts sweeps.
type Source struct {
	Name     string
	Scope    *Scope
	Triggers []Trigger
}

// Scope is what watches must have in common to share an ApiServerSource. Each source runs a pod that never
// scales to zero, so watches share one wherever Knative allows it.
type Scope struct {
	// CustomAPI is the apiVersion of a custom resource, or empty for built-in kinds. A source crashes if any
	// of its APIs is not served, so each custom API gets its own.
	CustomAPI  string
	WithObject bool
	Namespaced bool
	Namespaces []string
}

// Trigger passes one watch's events, or the pings, to the function.
type Trigger struct {
	Name     string
	Kind     functions.Kind
	Selector *metav1.LabelSelector
	Types    []string
}

// Sources returns a function's sources, with the PingSource last.
func Sources(function *loaded.Function) ([]Source, error) {
	sweep := function.Name + "-sweep"
	sourceNames, triggerNames := names{sweep: true}, names{sweep: true}
	var sources []Source
	for _, watch := range function.Watches {
		trigger, err := triggerOf(watch, triggerNames.take(function.Name+"-"+watch.Kind.Resource))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", function.Name, err)
		}
		scope := scopeOf(watch)
		i := slices.IndexFunc(sources, func(s Source) bool { return s.Scope.equal(scope) })
		if i < 0 {
			i, sources = len(sources), append(sources, Source{Name: sourceNames.take(function.Name + "-" + scope.label()), Scope: scope})
		}
		sources[i].Triggers = append(sources[i].Triggers, trigger)
	}
	return append(sources, Source{Name: sweep, Triggers: []Trigger{{Name: sweep}}}), nil
}

func triggerOf(watch functions.Watch, name string) (trigger Trigger, err error) {
	trigger = Trigger{Name: name, Kind: watch.Kind}
	if guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: watch.Kind.Name}); guess.Resource != watch.Kind.Resource {
		return trigger, fmt.Errorf("an ApiServerSource cannot watch %s, since it takes the plural of %s to be %s",
			watch.Kind.Resource, watch.Kind.Name, guess.Resource)
	}
	if watch.Selector != "" {
		if trigger.Selector, err = metav1.ParseToLabelSelector(watch.Selector); err != nil {
			return trigger, fmt.Errorf("the selector on %s: %w", watch.Kind.Name, err)
		}
	}
	for _, action := range watch.Only {
		trigger.Types = append(trigger.Types, events.Type(action, watch.WithObject))
	}
	return trigger, nil
}

func scopeOf(watch functions.Watch) *Scope {
	scope := &Scope{WithObject: watch.WithObject, Namespaced: watch.Kind.Namespaced}
	if scope.Namespaced {
		scope.Namespaces = watch.Namespaces
	}
	// A CRD's group must contain a dot, so a group without one is built in.
	if group := watch.Kind.Group(); strings.Contains(group, ".") && group != rbacv1.GroupName {
		scope.CustomAPI = watch.Kind.APIVersion
	}
	return scope
}

func (s *Scope) equal(other *Scope) bool {
	return s.CustomAPI == other.CustomAPI && s.WithObject == other.WithObject && s.Namespaced == other.Namespaced &&
		slices.Equal(s.Namespaces, other.Namespaces)
}

func (s *Scope) label() string {
	label := "builtin"
	if s.CustomAPI != "" {
		label, _, _ = strings.Cut(s.CustomAPI, ".")
	}
	if s.WithObject {
		label += "-objects"
	}
	return label
}

// names is a set of taken names, from which take allocates unique DNS labels.
type names map[string]bool

func (taken names) take(wanted string) string {
	name := wanted
	for attempt := 0; taken[name] || len(name) > validation.DNS1123LabelMaxLength; attempt++ {
		name = fmt.Sprintf("%.54s-%08x", wanted, crc32.ChecksumIEEE(fmt.Append(nil, wanted, attempt)))
	}
	taken[name] = true
	return name
}
