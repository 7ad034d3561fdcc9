package rollout

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// NodeStatus is the work on one node.
type NodeStatus struct {
	// Name is the node's.
	Name string `json:"name"`
	// UID is the node's.
	UID types.UID `json:"uid,omitempty"`
	// Zone is the node's.
	Zone string `json:"zone,omitempty"`
	// Version is the one that the node is being brought to.
	Version string `json:"version"`
	// Entered is when the work began.
	Entered metav1.Time `json:"entered,omitempty,omitzero"`
	// Step is the one that the node is at: Prepare, Drain, Job, Check, Verify, Uncordon, Recover or Release.
	Step Step `json:"step,omitempty"`
	// Phase is what happens in that step, in a word.
	Phase Phase `json:"phase"`
	// Since is when the phase began.
	Since metav1.Time `json:"since"`
	// Reason is the cause of a failure in one word.
	Reason string `json:"reason,omitempty"`
	// Blocked is, in one word, what keeps the step from going on.
	Blocked string `json:"blocked,omitempty"`
	// Message says what the node waits for, or why it has failed and what to do.
	Message string `json:"message,omitempty"`
	// Log is the end of the log of a Job that has failed.
	Log string `json:"log,omitempty"`
	// Retries counts the earlier attempts.
	Retries int `json:"retries,omitempty"`
	// ChangedBy names the last Job that has started to change the node. Such a node is given back only once it is healthy.
	ChangedBy string `json:"changedBy,omitempty"`
	// Leaving says that an autoscaler has begun to remove the node.
	Leaving bool `json:"leaving,omitempty"`
	// ReleasedEarly says that the request was deleted before the node failed, so that this was no decision to skip it.
	ReleasedEarly bool `json:"releasedEarly,omitempty"`
	// Baseline is what was healthy before the drain.
	Baseline *Baseline `json:"baseline,omitempty"`
	// Healthy is there while the node serves its minReadySeconds.
	Healthy *Streak `json:"healthy,omitempty"`

	Run `json:",inline"`
}

// Run is the Job of a node's present step.
type Run struct {
	// Job names it, from just before it is started.
	Job string `json:"job,omitempty"`
	// JobUID is that Job's.
	JobUID types.UID `json:"jobUID,omitempty"`
	// Ran says that its containers have been seen to run.
	Ran bool `json:"ran,omitempty"`
	// Result is Succeeded or CutOff, once it has ended so.
	Result Result `json:"result,omitempty"`
	// BootID is the node's before the Job, if that is to reboot it.
	BootID string `json:"bootID,omitempty"`
	// EarlyReboot is when a reboot was seen while the Job's pod was still Pending. It may have been the Job's or not.
	EarlyReboot metav1.Time `json:"earlyReboot,omitempty,omitzero"`
	// EarlyBootID is the one that this reboot gave.
	EarlyBootID string `json:"earlyBootID,omitempty"`
}

// Result is an end of a Job that is no failure.
type Result string

// The results of a Job.
const (
	Succeeded Result = "Succeeded"
	// CutOff is a Job that was killed as a reboot would kill it. It has failed if no reboot follows.
	CutOff Result = "CutOff"
)

// Step is one part of the work on a node.
type Step string

// The steps of a node, in order. One that is given back, skipped or gone goes straight to Release.
const (
	StepPrepare  Step = "Prepare"
	StepDrain    Step = "Drain"
	StepJob      Step = "Job"
	StepCheck    Step = "Check"
	StepVerify   Step = "Verify"
	StepUncordon Step = "Uncordon"
	StepRecover  Step = "Recover"
	StepRelease  Step = "Release"
)

// Phase is what happens to a node.
type Phase string

// The phases of a node.
const (
	Queued     Phase = "Queued"
	Waiting    Phase = "Waiting"
	Preparing  Phase = "Preparing"
	Draining   Phase = "Draining"
	Starting   Phase = "Starting"
	Running    Phase = "Running"
	Returning  Phase = "Returning"
	Checking   Phase = "Checking"
	Verifying  Phase = "Verifying"
	Releasing  Phase = "Releasing"
	Recovering Phase = "Recovering"
	// Failing lasts until the failure is on the node's request.
	Failing Phase = "Failing"
	Failed  Phase = "Failed"
)

// Dormant reports whether a node may stay in this phase for days, with nothing that need be watched.
func (p Phase) Dormant() bool { return p == Queued || p == Waiting || p == Failed }

// Baseline is what a node must have again to be healthy.
type Baseline struct {
	// Time is when it was taken.
	Time metav1.Time `json:"time,omitempty,omitzero"`
	// Residents are the DaemonSets that had a ready pod on the node, and its ready static pods.
	Residents []Owner `json:"residents,omitempty"`
	// Workloads had other pods on the node.
	Workloads []Workload `json:"workloads,omitempty"`
}

// Owner names what pods belong to, as Kind/namespace/name.
type Owner string

// OwnerOf joins the parts of an Owner.
func OwnerOf(kind, namespace, name string) Owner { return Owner(kind + "/" + namespace + "/" + name) }

// Split returns the parts of an Owner.
func (o Owner) Split() (kind, namespace, name string) {
	kind, rest, _ := strings.Cut(string(o), "/")
	namespace, name, _ = strings.Cut(rest, "/")
	return kind, namespace, name
}

// Workload is a controller whose pods a drain moves.
type Workload struct {
	// Owner is the controller.
	Owner Owner `json:"owner"`
	// Ready is how many ready pods it had in the cluster.
	Ready int `json:"ready"`
	// Here is how many of its pods were on the node.
	Here int `json:"here,omitempty"`
}

// Streak is a time for which a node has been healthy.
type Streak struct {
	// Since is when it began.
	Since metav1.Time `json:"since"`
	// LastLook is when the pods were last read.
	LastLook metav1.Time `json:"lastLook"`
	// Fingerprint changes if the node or a resident pod has been down, even between two looks.
	Fingerprint string `json:"fingerprint"`
}
