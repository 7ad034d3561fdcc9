package state

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// Counts are the numbers of objects that a sweep or a plan looked at, and what became of them. Scripts read them.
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

// Summary is what a served sweep stores.
type Summary struct {
	Cause    string    `json:"cause"`
	Mode     string    `json:"mode"`
	Started  time.Time `json:"started"`
	Finished time.Time `json:"finished,omitzero"`
	Counts
	// Withheld counts the objects that needed a change in report mode or during a pause.
	Withheld int `json:"withheld"`
	// Problems are the first few failures.
	Problems []string `json:"problems,omitempty"`
	// Holds are the first few held objects, each with the reason.
	Holds []string `json:"holds,omitempty"`
	// Standalone is set if the function's runtime is that.
	Standalone bool `json:"standalone,omitempty"`
	// AlwaysSigned says that this installation has put its name on every child that it ever made.
	AlwaysSigned bool `json:"alwaysSigned,omitempty"`
	// Group is the one in which the function runs, if any.
	Group string `json:"group,omitempty"`
	// MetNotice says that an object was under the function's notice.
	MetNotice bool `json:"metNotice,omitempty"`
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

// LastSummary returns the last sweep's summary. Text that a person has broken counts as none.
func (s State) LastSummary() (last Summary, found bool) {
	if json.Unmarshal([]byte(s.LastSweep), &last) != nil {
		return Summary{}, false
	}
	return last, true
}

// MadeUnsigned reports whether this installation has run a release that put no installation's name on its children.
func (s State) MadeUnsigned() bool {
	last, swept := s.LastSummary()
	return swept && !last.AlwaysSigned
}

// MayHaveNotices reports whether a sweep must look for objects under notice. With no earlier sweep nothing rules them out.
func (s State) MayHaveNotices() bool {
	last, swept := s.LastSummary()
	return !swept || last.MetNotice || !s.Ledger().NoticesUntil.IsZero()
}

// SaveSummary replaces the last sweep's summary.
func (s Store) SaveSummary(ctx context.Context, summary *Summary) error {
	encoded, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	return s.Apply(ctx, "clusterfn-sweep", State{LastSweep: string(encoded)})
}
