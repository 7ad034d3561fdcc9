package api

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
)

// Size limits on a request's spec, which the CRD's schema does not enforce.
const (
	maxJoiners       = 256
	maxSelectorBytes = 4096
	maxFilters       = 64
	maxPatternBytes  = 512
	// maxPatternSize bounds a compiled pattern's instructions and character ranges, and so its
	// memory. A short pattern can be large, as a{1000} is.
	maxPatternSize = 4096
)

// Rules are a spec's compiled selectors and filters.
type Rules struct {
	Awaited, Drained labels.Selector
	filters          []*regexp.Regexp
}

// Rules validates and compiles the spec. An error names the field that makes the request invalid.
func (r *NodeMaintenance) Rules() (rules Rules, err error) {
	if err := r.unreadable(); err != nil {
		return rules, err
	}
	if _, err := r.Lifetime(); err != nil {
		return rules, err
	}
	if count := len(r.Spec.AdditionalRequestors); count > maxJoiners {
		return rules, fmt.Errorf("spec.additionalRequestors has %d entries, and the limit is %d", count, maxJoiners)
	}
	if wait := r.Spec.WaitForPodCompletion; wait != nil {
		if rules.Awaited, err = parseSelector(wait.PodSelector); err != nil {
			return rules, fmt.Errorf("spec.waitForPodCompletion.podSelector %w", err)
		}
	}
	drain := r.Spec.DrainSpec
	if drain == nil {
		return rules, nil
	}
	if rules.Drained, err = parseSelector(drain.PodSelector); err != nil {
		return rules, fmt.Errorf("spec.drainSpec.podSelector %w", err)
	}
	if count := len(drain.PodEvictionFilters); count > maxFilters {
		return rules, fmt.Errorf("spec.drainSpec.podEvictionFilters has %d entries, and the limit is %d", count, maxFilters)
	}
	for i, filter := range drain.PodEvictionFilters {
		if filter.ByResourceNameRegex == nil {
			return rules, fmt.Errorf("spec.drainSpec.podEvictionFilters[%d] has no byResourceNameRegex", i)
		}
		compiled, err := compilePattern(*filter.ByResourceNameRegex)
		if err != nil {
			return rules, fmt.Errorf("spec.drainSpec.podEvictionFilters[%d]: %w", i, err)
		}
		rules.filters = append(rules.filters, compiled)
	}
	return rules, nil
}

func parseSelector(text string) (labels.Selector, error) {
	if len(text) > maxSelectorBytes {
		return nil, fmt.Errorf("has %d bytes, and the limit is %d", len(text), maxSelectorBytes)
	}
	selector, err := labels.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%.200q is not a label selector: %w", text, err)
	}
	return selector, nil
}

func compilePattern(pattern string) (*regexp.Regexp, error) {
	if len(pattern) > maxPatternBytes {
		return nil, fmt.Errorf("the pattern has %d bytes, and the limit is %d", len(pattern), maxPatternBytes)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if size := expandedSize(parsed); size > maxPatternSize {
		return nil, fmt.Errorf("the pattern expands to %d parts, and the limit is %d; use fewer repeat counts such as {100}", size, maxPatternSize)
	}
	return regexp.Compile(pattern)
}

// expandedSize cannot overflow: the parser refuses repeat counts whose product is over 1,000.
func expandedSize(pattern *syntax.Regexp) int {
	size := 1 + len(pattern.Rune)
	for _, part := range pattern.Sub {
		size += expandedSize(part)
	}
	return size * max(1, pattern.Min, pattern.Max)
}

// Filtered reports whether the drain is confined to the pods that request certain resources.
func (r Rules) Filtered() bool { return len(r.filters) > 0 }

// Matches reports whether a filter matches the name of a resource.
func (r Rules) Matches(resource string) bool {
	return slices.ContainsFunc(r.filters, func(filter *regexp.Regexp) bool { return filter.MatchString(resource) })
}
