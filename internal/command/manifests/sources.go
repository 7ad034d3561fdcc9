package manifests

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// Source is an ApiServerSource. Each runs a pod that never scales to zero, so watches share one
// wherever that is safe.
type Source struct {
	Name string
	// Namespaced is false if all its kinds are cluster-scoped. Then it gets no namespaceSelector, and never rolls.
	Namespaced bool
	Namespaces []string
	// WithObject is set if any of its watches asks for the object. The others then get theirs too.
	WithObject bool
	Resources  []Resource

	// customAPI is the apiVersion of its custom resources. A source crashes if any of its APIs is not served.
	customAPI string
	// confidential is set if its objects may hold values from a Secret, and so must stay out of events.
	confidential bool
}

// Resource is one kind that a source watches.
type Resource struct {
	Kind     functions.Kind
	Selector *metav1.LabelSelector
	// Only and Names narrow the Trigger to these actions and objects. Empty means all.
	Only  []functions.Action
	Names []string
}

// Sources returns a group's ApiServerSources, and what its Trigger passes.
func Sources(group loaded.Group) (sources []Source, matches []Match, _ error) {
	for _, f := range group.Members {
		own, err := sourcesOf(f)
		if err != nil {
			return nil, nil, err
		}
		sources = append(sources, own...)
	}
	for _, source := range sources {
		for _, match := range source.matches(group.Shared()) {
			if !slices.Contains(matches, match) {
				matches = append(matches, match)
			}
		}
	}
	if group.Shared() {
		sources = pooled(group.Name, sources)
	}
	return sources, append(matches, Match{Type: events.TypePing}), nil
}

// sourcesOf returns those that a function has alone. The first has its name.
func sourcesOf(function *loaded.Function) (sources []Source, _ error) {
	// Custom and namespaced kinds come first, since they decide which sources there are.
	watches := slices.Clone(function.Watches)
	slices.SortStableFunc(watches, func(a, b functions.Watch) int { return cmp.Compare(rank(a.Kind), rank(b.Kind)) })
	for _, watch := range watches {
		alone, err := sourceOf(function, watch)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", function.Name, err)
		}
		if i := slices.IndexFunc(sources, func(s Source) bool { return s.canTake(function, alone) }); i >= 0 {
			sources[i].take(alone)
		} else {
			sources = append(sources, alone)
		}
	}
	taken := names{}
	for i := range sources {
		s := &sources[i]
		s.Name = function.Name
		if i > 0 {
			s.Name += "-" + s.Resources[0].Kind.Resource
		}
		s.Name = taken.take(s.Name)
		// Every source that rolls reports namespaces, since any other may be down for lack of its API.
		if watch := knative.NamespaceWatch(); s.rolls() {
			s.take(Source{Resources: []Resource{{Kind: watch.Kind, Only: watch.Only}}})
		}
	}
	return sources, nil
}

// rolls reports whether the source watches all namespaces, so that Knative replaces its pod for each new one.
func (s *Source) rolls() bool { return s.Namespaced && len(s.Namespaces) == 0 }

func rank(kind functions.Kind) (rank int) {
	if customAPI(kind) == "" {
		rank += 2
	}
	if !kind.Namespaced {
		rank++
	}
	return rank
}

// customAPI is empty for a kind that every cluster serves: one that is built in, at a stable version.
func customAPI(kind functions.Kind) string {
	if scheme.Scheme.IsGroupRegistered(kind.Group()) && !strings.Contains(kind.APIVersion, "alpha") && !strings.Contains(kind.APIVersion, "beta") {
		return ""
	}
	return kind.APIVersion
}

func sourceOf(function *loaded.Function, watch functions.Watch) (source Source, err error) {
	if guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: watch.Kind.Name}); guess.Resource != watch.Kind.Resource {
		return source, fmt.Errorf("an ApiServerSource cannot watch %s, since it takes the plural of %s to be %s",
			watch.Kind.Resource, watch.Kind.Name, guess.Resource)
	}
	resource := Resource{Kind: watch.Kind, Only: watch.Only, Names: watch.Names}
	if watch.Selector != "" {
		if resource.Selector, err = LabelSelector(watch.Selector); err != nil {
			return source, fmt.Errorf("the selector on %s: %w", watch.Kind.Name, err)
		}
	}
	source = Source{Namespaced: watch.Kind.Namespaced, WithObject: watch.WithObject, Resources: []Resource{resource}, customAPI: customAPI(watch.Kind)}
	if source.Namespaced {
		source.Namespaces = slices.Compact(slices.Sorted(slices.Values(watch.Namespaces)))
	}
	concealed := slices.ContainsFunc(function.Concealed, func(field functions.Field) bool { return field.Kind.GroupKind() == watch.Kind.GroupKind() })
	source.confidential = !watch.WithObject && (concealed || watch.Kind.GroupKind() == functions.Secrets.GroupKind())
	return source, nil
}

// LabelSelector parses a selector. It writes key!=value as key notin (value), since the type has no other way to say it.
func LabelSelector(text string) (*metav1.LabelSelector, error) {
	requirements, err := labels.ParseToRequirements(text)
	if err != nil {
		return nil, err
	}
	terms := make([]string, len(requirements))
	for i, requirement := range requirements {
		terms[i] = requirement.String()
		if requirement.Operator() == selection.NotEquals {
			terms[i] = fmt.Sprintf("%s notin (%s)", requirement.Key(), requirement.ValuesUnsorted()[0])
		}
	}
	return metav1.ParseToLabelSelector(strings.Join(terms, ","))
}

func (s *Source) canTake(function *loaded.Function, other Source) bool {
	// A source needs its rights for every kind in every one of its namespaces, so other namespaces would widen a role.
	samePlace := !other.Namespaced || s.Namespaced && slices.Equal(s.Namespaces, other.Namespaces)
	leaks := s.WithObject && other.confidential || s.confidential && other.WithObject
	// Built-in kinds may fail along with the API of a chore: without that, the function is not working anyway.
	needed := slices.ContainsFunc(function.Chores, func(chore functions.Chore) bool { return chore.Kind.APIVersion == s.customAPI })
	return samePlace && !leaks && (s.customAPI == other.customAPI || other.customAPI == "" && needed)
}

func (s *Source) take(other Source) {
	s.WithObject, s.confidential = s.WithObject || other.WithObject, s.confidential || other.confidential
	for _, added := range other.Resources {
		s.add(added)
	}
}

func (s *Source) add(added Resource) {
	i := slices.IndexFunc(s.Resources, func(r Resource) bool { return r.Kind == added.Kind && reflect.DeepEqual(r.Selector, added.Selector) })
	if i < 0 {
		s.Resources = append(s.Resources, added)
		return
	}
	shared := &s.Resources[i]
	shared.Only, shared.Names = either(shared.Only, added.Only), either(shared.Names, added.Names)
}

// either joins two filters, of which an empty one passes everything.
func either[T ~string](a, b []T) []T {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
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
