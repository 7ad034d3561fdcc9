package functions

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Plan is the result of one decision. The zero Plan says that there is nothing to do.
type Plan struct {
	// Changes are applied in order. Then the function is asked again.
	Changes []Change
	// Children, if set, are brought about after the changes.
	Children *Children
	// Premises are objects that the plan rests on. The host reads each again before it writes or
	// reports anything, and if one has changed, it discards the plan and asks for a new one.
	Premises []Premise
	// Findings become Kubernetes Events, each once, unless a change of this plan meets a conflict.
	// They do so in a pause and in report mode too. So attach a finding that is true only after a change
	// to that change, with [Change.Reporting].
	Findings []Finding
	// Wait takes effect only if the plan has nothing left to write.
	Wait *Wait
	// Then names other keys to decide next.
	Then []Ref
	// Idle is shown by plan and explain if the key has no change, warning or wait. A served function ignores it.
	Idle Idle
}

// Idle says why there is nothing to do. Use text that exists already, so that it costs nothing when serving.
type Idle struct {
	// Reason is a short constant phrase, such as "no mapping". A plan counts objects by it.
	Reason string
	// Detail is optional, and may differ between objects, such as the name that has no mapping.
	Detail string
}

// Skip returns a plan that does nothing, and says why.
func Skip(reason, detail string) Plan { return Plan{Idle: Idle{reason, detail}} }

// Otherwise gives the reason to show if the plan turns out to have nothing to write. It keeps an earlier one.
func (p Plan) Otherwise(reason string) Plan {
	if p.Idle.Reason == "" {
		p.Idle.Reason = reason
	}
	return p
}

// Premise is an object as a decision saw it.
type Premise struct {
	Ref Ref
	// ResourceVersion is empty for an object that did not exist.
	ResourceVersion string
}

// RestingOn adds a premise. A change's guard covers only its own target, so a plan that changes one
// object because of another should rest on that other. The second read narrows the race to the
// time that a write takes; Kubernetes has no transactions that could close it.
func (p Plan) RestingOn(kind Kind, object metav1.Object) Plan {
	p.Premises = append(slices.Clip(p.Premises), Premise{kind.Ref(object.GetNamespace(), object.GetName()), object.GetResourceVersion()})
	return p
}

// Do returns a plan of changes.
func Do(changes ...Change) Plan { return Plan{Changes: changes} }

// Hold returns a plan that changes nothing, prunes nothing, and warns why.
func Hold(reason, format string, args ...any) Plan {
	return Plan{Findings: []Finding{Warn(reason, format, args...)}}
}

// Finding is something that people should know. Each different message makes a new Event, so
// leave out what changes by itself, such as the time, or use [Finding.Once].
type Finding struct {
	Warning bool
	// Reason is one CamelCase word.
	Reason string
	// Message gives the cause and the cure.
	Message string
	// About and UID name the object. If they are empty, it is the key's.
	About Ref
	UID   types.UID
	// Identity, if set, is compared in place of the message to tell whether the finding was already reported.
	Identity string
}

// Once makes one Event of all the findings on an object that have this reason and identity,
// whatever their messages. Put the cause in the identity, and no names or counts that vary.
func (f Finding) Once(identity string) Finding {
	f.Identity = identity
	return f
}

// Warn returns a finding that needs attention.
func Warn(reason, format string, args ...any) Finding {
	return Finding{Warning: true, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Note returns a finding that needs none.
func Note(reason, format string, args ...any) Finding {
	return Finding{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// On moves the finding to another object, which must be of a chore's kind.
func (f Finding) On(kind Kind, object metav1.Object) Finding {
	f.About, f.UID = kind.Ref(object.GetNamespace(), object.GetName()), object.GetUID()
	return f
}
