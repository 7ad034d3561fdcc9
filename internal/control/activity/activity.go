// Package activity describes what a function has done. Logs, metrics, plans and replays are all made of its records.
package activity

import (
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Type says what kind of thing a Record reports.
type Type int

const (
	// Changed says that Change was made.
	Changed Type = iota
	// Withheld says that Change was not made, for the Cause that a policy gave.
	Withheld
	// Refused says that Change was refused with Err.
	Refused
	// Dropped says that Change is sent without the fields that its kind lacks in this cluster, which Err names.
	Dropped
	// Conflicted says that the target of Change had changed since the decision read it.
	Conflicted
	// Found says that a pass has Finding. New says that it had not been reported before.
	Found
	// Visited says that a pass over Key has ended. Wait and Err are set if it is waiting or has failed.
	// Exists says that the pass saw the key's object, and Idle why its last plan had nothing to do.
	Visited
	// Swept says that a sweep has ended with Summary.
	Swept
	// Trouble says that the host met Err, which is not the failure of any one object.
	Trouble
)

// Record is one thing that happened.
type Record struct {
	Type    Type
	Key     functions.Ref
	Change  functions.Change
	Cause   policy.Cause
	Finding functions.Finding
	New     bool
	Exists  bool
	Wait    *functions.Wait
	Idle    functions.Idle
	Summary *state.Summary
	Err     error
}
