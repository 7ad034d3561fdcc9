package batch

import (
	"cmp"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Report is a Result for people and scripts. Scripts read it as JSON, so fields may only be added.
type Report struct {
	Changed  []Changed    `json:"changed"`
	Findings []Remark     `json:"findings"`
	Waits    []Remark     `json:"waits"`
	Failures []Remark     `json:"failures"`
	Summary  state.Counts `json:"summary"`
	Totals   []Total      `json:"totals"`
	Objects  []Fate       `json:"objects"`
}

// Changed is the changes to one object.
type Changed struct {
	Ref     functions.Ref `json:"-"`
	Object  string        `json:"object"`
	Changes []Change      `json:"changes"`
	Diff    string        `json:"diff,omitempty"`
}

// Change is one step.
type Change struct {
	Verb    functions.Verb `json:"verb"`
	Summary string         `json:"summary"`
}

// Remark is a finding, a wait or a failure.
type Remark struct {
	Ref     functions.Ref `json:"-"`
	Object  string        `json:"object"`
	Warning bool          `json:"warning,omitempty"`
	Reason  string        `json:"reason,omitempty"`
	Message string        `json:"message"`
}

// Report lists the result in order. diff, if it is given, shows what became of an object.
func (r Result) Report(diff func(functions.Ref) string) Report {
	report := Report{
		Changed: []Changed{}, Findings: []Remark{}, Waits: []Remark{}, Failures: []Remark{},
		Summary: state.Counts{Objects: len(r.Visited), Changed: len(r.Changes), Waiting: len(r.Waits), Failed: len(r.Failures)},
	}
	for _, ref := range Sorted(r.Changes) {
		changed := Changed{Ref: ref, Object: ref.String()}
		for _, change := range r.Changes[ref] {
			changed.Changes = append(changed.Changes, Change{change.Verb, change.Summary})
		}
		if diff != nil {
			changed.Diff = diff(ref)
		}
		report.Changed = append(report.Changed, changed)
	}
	for _, ref := range Sorted(r.Findings) {
		for _, finding := range r.Findings[ref] {
			report.Findings = append(report.Findings, Remark{ref, ref.String(), finding.Warning, finding.Reason, finding.Message})
		}
		if _, held := reconcile.Hold(r.Findings[ref]); held && r.Failures[ref] == nil {
			report.Summary.Held++
		}
	}
	for _, ref := range Sorted(r.Waits) {
		report.Waits = append(report.Waits, Remark{Ref: ref, Object: ref.String(), Message: r.Waits[ref]})
	}
	for _, ref := range Sorted(r.Failures) {
		report.Failures = append(report.Failures, Remark{Ref: ref, Object: cmp.Or(ref.String(), "the sweep"), Message: r.Failures[ref].Error()})
	}
	report.Objects = r.fates()
	report.Totals = r.totals(report.Objects)
	return report
}
