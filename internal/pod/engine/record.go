package engine

import "github.com/clusterfn/clusterfn/functions"

// RecordType says what a Record tells of.
type RecordType int

const (
	// Changed says that Change was made.
	Changed RecordType = iota
	// Withheld says that Change was not made, in report mode or in a pause.
	Withheld
	// Refused says that Change was refused with Err.
	Refused
	// Conflicted says that the target of Change was no longer as the decision saw it.
	Conflicted
	// Found says that a pass has Finding. New says that it had not been reported before.
	Found
	// Visited says that a pass over Key has ended, waiting for Wait or failing with Err if these are set.
	// Exists says that the pass saw the key's object.
	Visited
	// Swept says that a sweep has ended with Summary.
	Swept
	// Trouble says that Err hindered the host, and no object's work failed for it.
	Trouble
)

// Record is one thing that happened. Logs, metrics, plans and replays are all made of these.
type Record struct {
	Type    RecordType
	Key     functions.Ref
	Change  functions.Change
	Finding functions.Finding
	New     bool
	Exists  bool
	Wait    *functions.Wait
	Summary *Summary
	Err     error
}
