package functions

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Verb is the sort of a change.
type Verb string

// The sorts of change. Only the host makes a VerbApply, to repair a child.
const (
	VerbPatch       Verb = "patch"
	VerbPatchStatus Verb = "patch-status"
	VerbCreate      Verb = "create"
	VerbApply       Verb = "apply"
	VerbDelete      Verb = "delete"
	VerbEvict       Verb = "evict"
	VerbEffect      Verb = "effect"
)

// Change is one step of a plan. Make it with [Patch], [PatchStatus], [Create], [Delete], [Evict]
// or [Effect]; the host refuses a change that has no guard.
type Change struct {
	Verb   Verb
	Target Ref
	// Summary says for people what the change does. It is logged: keep secret values out of it.
	Summary string
	// Body is the JSON merge patch, or the new object.
	Body []byte
	// UID and ResourceVersion are the guards: what the decision saw.
	UID             types.UID
	ResourceVersion string
	// Run performs an outside effect.
	Run func(context.Context) error
	// Independent changes that are next to each other in a plan are sent in parallel, and a refusal
	// of one stops no other.
	Independent bool
	// Reason, if set, announces the change in a Kubernetes Event. A served function's sweep leaves that
	// out once it has changed ten objects, and any other sweep always does.
	Reason string
	// Findings are reported once the change has been made, and not if it is withheld or refused.
	Findings []Finding
	// Audit, if it has a reason, is the Event that [Change.Audited] asks for.
	Audit Finding
	// NotBefore is when a deletion is due, if [Change.At] has put it off.
	NotBefore time.Time
	// Routine removals are not counted by the brake. See [Change.Routinely].
	Routine bool
}

// At puts a deletion off until a time. Plan it as soon as that is known: the host waits for it, and gives an object
// that holds data its notice ahead, so that the time is kept. The rest of the plan goes on meanwhile.
func (c Change) At(due time.Time) Change {
	c.NotBefore = due
	return c
}

// Routinely keeps a removal out of the brake's count. It is for a function's own records, and for evictions that
// something else limits. No mistake in a setting or a selector may be able to make such a removal due.
func (c Change) Routinely() Change {
	c.Routine = true
	return c
}

// Audited leaves an Event on the change's target once it is made, whatever the target's kind, and in a
// sweep too. The function needs the right to create Events in the target's namespace, or else in default.
func (c Change) Audited(reason, format string, args ...any) Change {
	c.Audit = Note(reason, format, args...)
	return c
}

// Reporting adds a finding that is true only once the change has been made, such as "so it is deleted".
func (c Change) Reporting(finding Finding) Change {
	c.Findings = append(slices.Clip(c.Findings), finding)
	return c
}

// Independently marks the change as independent.
func (c Change) Independently() Change {
	c.Independent = true
	return c
}

// Empty reports whether the change would do nothing: a patch with no difference, or the deletion or
// eviction of an object that is being deleted already. The host drops such a change.
func (c Change) Empty() bool { return string(c.Body) == emptyBody }

const emptyBody = "{}"

// Announced gives the change an Event with this reason, and the summary as its message.
// The Event is on the target if a chore covers that, else on the key's object.
func (c Change) Announced(reason string) Change {
	c.Reason = reason
	return c
}

// Patch makes the difference that edit makes to a copy of object. A patch that changes nothing is
// dropped. T needs only the fields that you use, but a merge patch replaces a list whole: to edit
// a list, T must keep all that its entries hold.
func Patch[T any, P interface {
	*T
	metav1.Object
}](kind Kind, object P, summary string, edit func(P)) Change {
	before := must(json.Marshal(object))
	edited := must(Decode[T](before))
	edit(edited)
	change := guarded(VerbPatch, kind, object, summary)
	change.Body = must(jsonpatch.CreateMergePatch(before, must(json.Marshal(P(edited)))))
	return change
}

// PatchStatus is [Patch] through the status subresource.
func PatchStatus[T any, P interface {
	*T
	metav1.Object
}](kind Kind, object P, summary string, edit func(P)) Change {
	change := Patch(kind, object, summary, edit)
	change.Verb = VerbPatchStatus
	return change
}

// Create makes a new object, and fails if the name is taken; generateName is not allowed.
// For an object that should also be repaired or pruned, use [Keep].
func Create(kind Kind, object metav1.Object, summary string) Change {
	typeMeta := must(json.Marshal(metav1.TypeMeta{APIVersion: kind.APIVersion, Kind: kind.Name}))
	return Change{
		Verb: VerbCreate, Target: kind.Ref(object.GetNamespace(), object.GetName()), Summary: summary,
		Body: must(jsonpatch.MergePatch(must(json.Marshal(object)), typeMeta)),
	}
}

// Delete deletes the object if it is still as it was read. The host counts that against the function's limit,
// gives an object that holds data notice first, and evicts a pod that still runs.
func Delete(kind Kind, object metav1.Object, summary string) Change {
	return removal(VerbDelete, kind, object, summary)
}

// Evict evicts the pod with this UID, never a later one of the same name. A refusal by a disruption budget or
// by a webhook is an [Outcome], which the function should explain.
func Evict(pod metav1.Object, summary string) Change {
	change := removal(VerbEvict, Pods, pod, summary)
	change.ResourceVersion = ""
	return change
}

// Effect changes something outside the cluster, such as a "KafkaTopic". It runs
// for at most ten seconds, and must be safe to repeat. Its error is an [Outcome], which the
// function should explain. A plan or a replay shows it and takes it as done.
func Effect(sort, name, summary string, run func(context.Context) error) Change {
	return Change{Verb: VerbEffect, Target: Kind{Name: sort}.Ref("", name), Summary: summary, Run: run}
}

func removal(verb Verb, kind Kind, object metav1.Object, summary string) Change {
	change := guarded(verb, kind, object, summary)
	if object.GetDeletionTimestamp() != nil {
		change.Body = []byte(emptyBody) // It waits for a finalizer or a kubelet, and asking again would not hurry those.
	}
	return change
}

func guarded(verb Verb, kind Kind, object metav1.Object, summary string) Change {
	return Change{
		Verb: verb, Target: kind.Ref(object.GetNamespace(), object.GetName()), Summary: summary,
		UID: object.GetUID(), ResourceVersion: object.GetResourceVersion(),
	}
}

// must panics on a Go type that cannot be JSON. The host reports a decision's panic as a finding.
func must[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("cannot build a change: %w", err))
	}
	return value
}
