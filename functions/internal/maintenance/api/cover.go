package api

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// Shortfall returns a way in which the request may do less than wanted asks for, or "" if it is sure to do all
// of that.
func (r *NodeMaintenance) Shortfall(wanted *NodeMaintenance) string {
	has, wants := r.Spec.WaitForPodCompletion, wanted.Spec.WaitForPodCompletion
	switch {
	case wanted.Cordons() && !r.Cordons():
		return "does not cordon"
	case wants != nil && (has == nil || !selectsAll(has.PodSelector, wants.PodSelector)):
		return fmt.Sprintf("does not wait for the pods that match %q", wants.PodSelector)
	case wants != nil && has.TimeoutSeconds > 0 && (wants.TimeoutSeconds == 0 || wants.TimeoutSeconds > has.TimeoutSeconds):
		return fmt.Sprintf("waits for pods for only %d s", has.TimeoutSeconds)
	default:
		return r.Spec.DrainSpec.shortfall(wanted.Spec.DrainSpec)
	}
}

// Widened reports whether the drainSpec asks for more than it did when the request became Ready.
// known is false if there is no record of that.
func (r *NodeMaintenance) Widened() (widened, known bool) {
	var drained *DrainSpec
	if json.Unmarshal([]byte(r.Annotations[DrainedFor]), &drained) != nil {
		return false, false
	}
	return drained.shortfall(r.Spec.DrainSpec) != "", true
}

// shortfall is Shortfall for a drainSpec. It errs towards reporting one: two filter patterns count as equal
// only if their text is.
func (d *DrainSpec) shortfall(wanted *DrainSpec) string {
	lacks := func(filter EvictionFilter) bool {
		return !slices.ContainsFunc(d.PodEvictionFilters, func(own EvictionFilter) bool { return reflect.DeepEqual(own, filter) })
	}
	switch {
	case wanted == nil:
		return ""
	case d == nil:
		return "does not drain"
	case !selectsAll(d.PodSelector, wanted.PodSelector):
		return fmt.Sprintf("evicts only the pods that match %.200q", d.PodSelector)
	case len(d.PodEvictionFilters) > 0 && (len(wanted.PodEvictionFilters) == 0 || slices.ContainsFunc(wanted.PodEvictionFilters, lacks)):
		return "evicts only the pods that request certain resources"
	case wanted.Force && !d.Force:
		return "does not evict pods that have no controller"
	case wanted.DeleteEmptyDir && !d.DeleteEmptyDir:
		return "does not evict pods that have emptyDir volumes"
	default:
		return ""
	}
}

// selectsAll reports whether wide is sure to select every pod that narrow does.
func selectsAll(wide, narrow string) bool {
	if wide == "" || wide == narrow {
		return true
	}
	wideSelector, wideErr := parseSelector(wide)
	narrowSelector, narrowErr := parseSelector(narrow)
	if wideErr != nil || narrowErr != nil {
		return false
	}
	needed, _ := wideSelector.Requirements()
	given, _ := narrowSelector.Requirements()
	return !slices.ContainsFunc(needed, func(need labels.Requirement) bool {
		return !slices.ContainsFunc(given, func(have labels.Requirement) bool { return implies(have, need) })
	})
}

func implies(given, needed labels.Requirement) bool {
	if given.Key() != needed.Key() {
		return false
	}
	switch given.Operator() {
	case selection.Equals, selection.DoubleEquals, selection.In:
		return !slices.ContainsFunc(given.ValuesUnsorted(), func(value string) bool { return !needed.Matches(labels.Set{given.Key(): value}) })
	case selection.DoesNotExist:
		return needed.Matches(labels.Set{})
	case selection.NotEquals, selection.NotIn:
		return (needed.Operator() == selection.NotEquals || needed.Operator() == selection.NotIn) && given.Values().IsSuperset(needed.Values())
	default:
		return given.Equal(needed)
	}
}
