package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

const (
	maxProblems     = 5
	maxProblemBytes = 512
)

// Counts are the numbers of objects that a sweep or a plan looked at, and what became of them.
// They are stored, and scripts read them, so fields may only be added.
type Counts struct {
	Objects int `json:"objects"`
	Changed int `json:"changed"`
	// Held objects have a warning, but no failure.
	Held    int `json:"held"`
	Waiting int `json:"waiting"`
	Failed  int `json:"failed"`
}

// Line gives the counts as a sentence, with the given words for the changed objects.
func (c Counts) Line(changed string) string {
	return fmt.Sprintf("%d looked at: %d %s, %d held, %d waiting, %d failed.", c.Objects, c.Changed, changed, c.Held, c.Waiting, c.Failed)
}

const maxHolds = 20

// IsHeld reports whether an object with these findings and this failure, if any, counts as held.
func IsHeld(findings []functions.Finding, failure error) bool {
	return failure == nil && slices.ContainsFunc(findings, func(f functions.Finding) bool { return f.Warning })
}

// Summary is what a served sweep stores in the function's ConfigMap, so fields may only be added.
type Summary struct {
	Cause    string      `json:"cause"`
	Mode     loaded.Mode `json:"mode"`
	Started  time.Time   `json:"started"`
	Finished time.Time   `json:"finished,omitzero"`
	Counts
	// Withheld counts the objects that needed a change in report mode or during a pause.
	Withheld int `json:"withheld"`
	// Problems are the first few failures.
	Problems []string `json:"problems,omitempty"`
	// Holds are the first few held objects, each with the reason.
	Holds []string `json:"holds,omitempty"`
	// Standalone is set if the function's runtime is that.
	Standalone bool `json:"standalone,omitempty"`
	// WorkedMillis leaves out the time in which the sweep lay open, as it does when its process dies.
	WorkedMillis int64 `json:"workedMillis,omitempty"`
	// RestOwedUntil is when the function will have rested for this sweep and all earlier ones.
	RestOwedUntil time.Time `json:"restOwedUntil,omitzero"`
}

// String gives the counts that are not zero.
func (s *Summary) String() string {
	text := fmt.Sprint(s.Objects)
	for _, count := range []struct {
		number int
		what   string
	}{{s.Changed, "changed"}, {s.Withheld, "to change"}, {s.Held, "held"}, {s.Waiting, "waiting"}, {s.Failed, "failed"}} {
		if count.number > 0 {
			text += fmt.Sprintf(", %d %s", count.number, count.what)
		}
	}
	return text
}

func (s *Summary) count(key functions.Ref, ended result) {
	s.Objects++
	s.countFollowUp(key, ended)
	if ended.withheld {
		s.Withheld++
	}
	if ended.wait != nil || ended.unfinished {
		s.Waiting++
	}
	if IsHeld(ended.findings, ended.failure) {
		if s.Held++; len(s.Holds) < maxHolds {
			first := ended.findings[slices.IndexFunc(ended.findings, func(f functions.Finding) bool { return f.Warning })]
			s.Holds = append(s.Holds, Clip(fmt.Sprintf("%s (%s)", cmp.Or(first.About, key), first.Reason), maxProblemBytes))
		}
	}
}

// countFollowUp counts only changes and failures. A key from Plan.Then may be listed by the sweep
// as well, so it must not add to the other counts.
func (s *Summary) countFollowUp(key functions.Ref, ended result) {
	if ended.changed {
		s.Changed++
	}
	if err := ended.err(); err != nil {
		s.fail(fmt.Sprintf("%s: %v", key, err))
	}
}

func (s *Summary) fail(problem string) {
	if s.Failed++; len(s.Problems) < maxProblems {
		s.Problems = append(s.Problems, Clip(problem, maxProblemBytes))
	}
}
