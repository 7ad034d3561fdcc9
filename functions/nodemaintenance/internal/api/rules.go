package api

import (
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
)

// Rules are the selectors and filters of a spec, which its schema cannot check.
type Rules struct {
	Awaited, Drained labels.Selector
	filters          []*regexp.Regexp
}

// Rules compiles the spec. An error names the field.
func (spec Spec) Rules() (r Rules, err error) {
	if wait := spec.WaitForPodCompletion; wait != nil {
		if r.Awaited, err = labels.Parse(wait.PodSelector); err != nil {
			return r, fmt.Errorf("spec.waitForPodCompletion.podSelector %.200q is not a label selector: %w", wait.PodSelector, err)
		}
	}
	drain := spec.DrainSpec
	if drain == nil {
		return r, nil
	}
	if r.Drained, err = labels.Parse(drain.PodSelector); err != nil {
		return r, fmt.Errorf("spec.drainSpec.podSelector %.200q is not a label selector: %w", drain.PodSelector, err)
	}
	for i, filter := range drain.PodEvictionFilters {
		if filter.ByResourceNameRegex == nil {
			return r, fmt.Errorf("spec.drainSpec.podEvictionFilters[%d] has no byResourceNameRegex", i)
		}
		compiled, err := regexp.Compile(*filter.ByResourceNameRegex)
		if err != nil {
			return r, fmt.Errorf("spec.drainSpec.podEvictionFilters[%d]: %w", i, err)
		}
		r.filters = append(r.filters, compiled)
	}
	return r, nil
}

// Filtered reports whether the drain is confined to the pods that request certain resources.
func (r Rules) Filtered() bool { return len(r.filters) > 0 }

// Matches reports whether a filter matches the name of a resource.
func (r Rules) Matches(resource string) bool {
	return slices.ContainsFunc(r.filters, func(filter *regexp.Regexp) bool { return filter.MatchString(resource) })
}
