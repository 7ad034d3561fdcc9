package rollout

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Status is how far a rollout has come.
type Status struct {
	// ObservedGeneration is the generation that the status is for.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Conditions has Complete, whose reason is the rollout's state, and Blocked while that is the state.
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Progress is the nodes that are done or skipped, out of all.
	Progress string `json:"progress,omitempty"`
	// Zones count the selected nodes, in the order in which they go.
	Zones []Zone `json:"zones,omitempty"`
	// ControlPlane names the control-plane nodes that are not finished. No other node starts before they are.
	ControlPlane []string `json:"controlPlane,omitempty"`
	// Nodes are those that it works on, or that have failed.
	Nodes []NodeStatus `json:"nodes,omitempty"`
	// LastFailure stays when its node is retried or skipped.
	LastFailure *Failure `json:"lastFailure,omitempty"`
	// DueBefore is for spec.repeat: a node that was last prepared before this time is prepared again.
	DueBefore metav1.Time `json:"dueBefore,omitempty,omitzero"`

	Round `json:",inline"`
}

// Round is one way through the fleet. A new version begins another, and so does spec.repeat.
type Round struct {
	// Version is the one that the round is for.
	Version string `json:"version,omitempty"`
	// RoundStart is when the version last changed, or the rollout was last Complete. Only the nodes that were done since
	// are looked at again.
	RoundStart metav1.Time `json:"roundStart,omitempty,omitzero"`
	// Rolled counts the nodes that have had their Job, and were healthy after it.
	Rolled int `json:"rolled,omitempty"`
	// Wave is the number of the present wave, from 1.
	Wave int `json:"wave,omitempty"`
	// RolledBeforeWave of the rolled nodes belong to earlier waves.
	RolledBeforeWave int `json:"rolledBeforeWave,omitempty"`
	// SoakStart is when the wave's last node was done, during its soak.
	SoakStart metav1.Time `json:"soakStart,omitempty,omitzero"`
	// Vanished names a node that went during its Job for no known reason, until another node is done.
	Vanished string `json:"vanished,omitempty"`
	// Postponed are the nodes whose drain has timed out. They go last.
	Postponed []Postponement `json:"postponed,omitempty"`
}

// Postponement is a node that was given back undrained.
type Postponement struct {
	// Name is the node's.
	Name string `json:"name"`
	// Until is the earliest time for another try.
	Until metav1.Time `json:"until"`
	// Cause is what held the drain up.
	Cause string `json:"cause,omitempty"`
}

// Failure is why a node has failed.
type Failure struct {
	// Node is its name.
	Node string `json:"node"`
	// Version is the one that it was being brought to.
	Version string `json:"version"`
	// Message is the cause.
	Message string `json:"message"`
	// Log is the end of the Job's, if that is to blame.
	Log string `json:"log,omitempty"`
}

// Zone counts the selected nodes of one zone.
type Zone struct {
	// Name is empty for the nodes that have no zone.
	Name string `json:"name,omitempty"`
	// Nodes is how many there are.
	Nodes int `json:"nodes"`
	// Done of them are at the version.
	Done int `json:"done"`
	// Skipped of them were given up after a failure.
	Skipped int `json:"skipped,omitempty"`
}

// The types of a rollout's conditions.
const (
	// ConditionComplete is True while every selected node is done or skipped.
	ConditionComplete = "Complete"
	// ConditionBlocked is there while the rollout cannot go on. Its reason is the cause.
	ConditionBlocked = "Blocked"
)

// NoNodes is the reason of the condition Blocked for a selector that matches nothing.
const NoNodes = "NoNodes"

// State is the reason of the condition Complete.
type State string

// The states of a rollout.
const (
	Rolling           State = "Rolling"
	Soaking           State = "Soaking"
	WaitingForWindow  State = "WaitingForWindow"
	WaitingForNodes   State = "WaitingForNodes"
	WaitingForRollout State = "WaitingForRollout"
	Blocked           State = "Blocked"
	Suspended         State = "Suspended"
	Halted            State = "Halted"
	InvalidSpec       State = "InvalidSpec"
	Deleting          State = "Deleting"
	Complete          State = "Complete"
)

// Stuck reports whether a rollout in this state cannot go on by itself.
func (s State) Stuck() bool { return s == Blocked || s == Halted || s == InvalidSpec }

// Totals adds the zones up.
func (s Status) Totals() (sum Zone) {
	for _, zone := range s.Zones {
		sum.Nodes += zone.Nodes
		sum.Done += zone.Done
		sum.Skipped += zone.Skipped
	}
	return sum
}

// Finished counts the nodes that are done or skipped.
func (z Zone) Finished() int { return z.Done + z.Skipped }
