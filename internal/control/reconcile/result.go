package reconcile

import (
	"cmp"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/policy"
)

// Result is how a pass ended.
type Result struct {
	Changed bool
	// Withheld says that a change was due in report mode or during a pause, and Braked that the brake stopped one.
	Withheld, Braked bool
	// Counted says that the plan was put off until a sweep has counted all removals. The key needs a pass after that.
	Counted  bool
	Findings []functions.Finding
	Then     []functions.Ref
	Wait     *functions.Wait
	// UnderNotice says that an object carries a notice for the key, by which a sweep can find the key.
	UnderNotice bool
	Idle        functions.Idle
	// Versions has the resourceVersion of each list that the last decision made, from which a watch misses nothing.
	Versions map[functions.Query]string
	// Unfinished says that another pass must continue the work, no earlier than NotBefore.
	Unfinished bool
	NotBefore  time.Time
	// Fault is transient, and worth a retry. Failure is not.
	Fault, Failure error
	// Denied is set if a webhook has refused a change for now, which is worth a retry too.
	Denied bool
	// Subject is the key's object as last seen.
	Subject functions.Object
	// Written are the writes whose results the key has taken into account. After a refusal or an error the last is
	// left out, so that its event brings one more pass, which may get further.
	Written []Write
}

// Write is a version of an object that a pass has stored.
type Write struct {
	Target functions.Ref
	// Version is empty if the write has removed a deleted object's last finalizer.
	Version string
	// Child says that the host has written it as one of the key's children.
	Child bool
}

// Gone reports whether the write has ended its object.
func (w Write) Gone() bool { return w.Version == "" }

// Err is the failure, else the fault.
func (r Result) Err() error { return cmp.Or(r.Failure, r.Fault) }

// Contested reports whether the key is in a loop.
func (r Result) Contested() bool {
	return slices.ContainsFunc(r.Findings, func(f functions.Finding) bool { return f.Reason == policy.ContestedReason })
}

// Hold returns the first Warning among an object's findings that needs a person to act, if there is one.
func Hold(findings []functions.Finding) (_ functions.Finding, held bool) {
	for _, finding := range findings {
		if finding.Warning && finding.Reason != policy.NoticeReason {
			return finding, true
		}
	}
	return functions.Finding{}, false
}
