package engine

import (
	"cmp"
	"fmt"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	maxProblems     = 5
	maxHolds        = 20
	maxProblemBytes = 512
)

// count adds the result of a key that the sweep has listed.
func (s *Sweep) count(key functions.Ref, ended reconcile.Result) {
	if ended.Counted {
		return // Its pass comes at the sweep's end.
	}
	summary := &s.Summary
	summary.Objects++
	s.countFollowUp(key, ended)
	if ended.Withheld {
		summary.Withheld++
	}
	if ended.Wait != nil || ended.Unfinished {
		summary.Waiting++
	}
	if hold, held := reconcile.Hold(ended.Findings); held && ended.Failure == nil {
		summary.Held++
		if len(summary.Holds) < maxHolds {
			summary.Holds = append(summary.Holds, clip.Text(fmt.Sprintf("%s (%s)", cmp.Or(hold.About, key), hold.Reason), maxProblemBytes))
		}
	}
}

// countFollowUp counts only changes and failures. Such a key may be listed by the sweep as well, so it must not add
// to the other counts.
func (s *Sweep) countFollowUp(key functions.Ref, ended reconcile.Result) {
	if ended.Changed {
		s.Summary.Changed++
	}
	if ended.Braked || ended.Withheld || ended.Contested() {
		s.Removals.Unsure = true
	}
	if err := ended.Err(); err != nil {
		s.fail(fmt.Sprintf("%s: %v", key, err))
	}
}

func (s *Sweep) fail(problem string) {
	s.Removals.Unsure = true
	s.Summary.Failed++
	if len(s.Summary.Problems) < maxProblems {
		s.Summary.Problems = append(s.Summary.Problems, clip.Text(problem, maxProblemBytes))
	}
}
