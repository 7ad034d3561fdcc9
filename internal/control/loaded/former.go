package loaded

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// FormerVariable is the setting that holds a Former as JSON. The command line writes it.
const FormerVariable = "CLUSTERFN_FORMER"

// Former lists where an earlier version of a function kept children, or gave notice, and this one does not.
type Former []Place

// Place is some objects of one kind. No namespaces, or no names, means all.
type Place struct {
	APIVersion string   `json:"apiVersion"`
	KindName   string   `json:"kind"`
	Resource   string   `json:"resource"`
	Namespaced bool     `json:"namespaced,omitempty"`
	Namespaces []string `json:"namespaces,omitempty"`
	Names      []string `json:"names,omitempty"`
	// HoldsData says that the earlier version gave these objects notice.
	HoldsData bool `json:"holdsData,omitempty"`
	// NoticesOnly says that they were no children, so there are only notices to withdraw.
	NoticesOnly bool `json:"noticesOnly,omitempty"`
}

// PlaceOf returns the place that has all objects of a kind.
func PlaceOf(kind functions.Kind) Place {
	return Place{APIVersion: kind.APIVersion, KindName: kind.Name, Resource: kind.Resource, Namespaced: kind.Namespaced}
}

// Kind is that of the place's objects.
func (p Place) Kind() functions.Kind {
	return functions.Kind{APIVersion: p.APIVersion, Name: p.KindName, Resource: p.Resource, Namespaced: p.Namespaced}
}

// Decode implements envconfig.Decoder.
func (f *Former) Decode(value string) error {
	if value != "" && json.Unmarshal([]byte(value), f) != nil {
		return errors.New("clusterfn manifests writes this setting; undo the edit, or remove the line")
	}
	return nil
}

func (f Former) String() string {
	if len(f) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(f) // It holds only text.
	return string(encoded)
}

// With adds a place, unless it is there.
func (f Former) With(place Place) Former {
	if slices.ContainsFunc(f, func(known Place) bool { return reflect.DeepEqual(known, place) }) {
		return f
	}
	return append(slices.Clip(f), place)
}

// rights let the function clear its former places, and make nothing there.
func (f Former) rights() (rights []functions.Permission) {
	for _, place := range f {
		verbs := []string{"get", "list", "delete"}
		if place.NoticesOnly {
			verbs = []string{"get", "list", "patch"}
		}
		rights = append(rights, place.Kind().Allow(verbs...).In(place.Namespaces...).Named(place.Names...), eventRights(place.Kind(), place.Namespaces))
	}
	return rights
}

// StrayQueries returns the lists of the function's children in its former places.
func (f *Function) StrayQueries() (queries []functions.Query) {
	for _, place := range f.Former {
		if !place.NoticesOnly {
			queries = append(queries, kube.Labelled(place.Kind(), place.Namespaces, place.Names, labels.Set{marks.FunctionLabel: f.Name})...)
		}
	}
	return queries
}

// FormerSince returns what an earlier version could leave behind that this one would not look for.
func (f *Function) FormerSince(earlier *Function) (former Former) {
	current := f.places()
	for _, place := range slices.Concat(f.Former, earlier.Former, earlier.places()) {
		if !slices.ContainsFunc(current, place.within) {
			former = former.With(place)
		}
	}
	// A child that has moved into its subject's namespace may have stayed within the role, and yet out of sight.
	for _, chore := range earlier.Chores {
		for _, kind := range chore.Children {
			if now := f.Chore(chore.Kind); now == nil || kind.Elsewhere && !isElsewhere(now, kind.Kind) {
				former = former.With(earlier.childPlace(&chore, kind))
			}
		}
	}
	return former
}

func isElsewhere(chore *functions.Chore, kind functions.Kind) bool {
	declared := children.KindOf(chore, kind)
	return declared != nil && declared.Elsewhere
}

// places returns where the function keeps children or gives notice.
func (f *Function) places() (places []Place) {
	for _, chore := range f.Chores {
		for _, kind := range chore.Children {
			if !kind.CreateOnly {
				places = append(places, f.childPlace(&chore, kind))
			}
		}
	}
	for _, granted := range f.Permissions {
		if deletes(granted) && f.NeedsNotice(granted.Kind) {
			place := PlaceOf(granted.Kind)
			place.Namespaces, place.Names, place.NoticesOnly = granted.Namespaces, granted.Names, true
			places = append(places, place)
		}
	}
	return places
}

func (f *Function) childPlace(chore *functions.Chore, kind functions.ChildKind) Place {
	place := PlaceOf(kind.Kind)
	place.Namespaces, place.Names, place.HoldsData = childNamespaces(chore, kind), kind.Names, f.NeedsNotice(kind.Kind)
	return place
}

func (p Place) within(other Place) bool {
	subset := func(some, all []string) bool {
		return len(all) == 0 || len(some) > 0 && !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
	}
	return p.Kind().GroupKind() == other.Kind().GroupKind() && p.NoticesOnly == other.NoticesOnly &&
		subset(p.Namespaces, other.Namespaces) && subset(p.Names, other.Names)
}
