package cases

import (
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
)

type faultKind string

// Unless it says otherwise, a fault strikes at the step's nth request, or its nth event.
const (
	crash     faultKind = "crash"
	loseReply faultKind = "lose-reply"
	answer409 faultKind = "409"
	answer429 faultKind = "429"
	answer500 faultKind = "500"

	dropEvent   faultKind = "drop"
	repeatEvent faultKind = "repeat"
	delayEvent  faultKind = "reorder"
	// remake delivers the step's first event after its object was made again under its name.
	remake faultKind = "remake"
	// killWakes loses every wake of the step.
	killWakes faultKind = "kill-wakes"

	// interleave runs two replicas request by request, with n as the seed.
	interleave faultKind = "interleave"
	// freeze stops one replica before a write until another has finished the step, or the case.
	freeze      faultKind = "freeze"
	freezeToEnd faultKind = "freeze-to-end"
)

// interleavings is how many seeds each step gets.
const interleavings = 3

// fault is one schedule: a clean run but for one fault in one step, counted from 1.
type fault struct {
	step int
	kind faultKind
	at   int
}

func (f fault) String() string { return fmt.Sprintf("%d/%s/%d", f.step, f.kind, f.at) }

// faultsOf lists the faults that a step is open to, from how it ran cleanly.
func faultsOf(step int, clean *replica, isLast bool, seed int) (all []fault) {
	add := func(at int, kinds ...faultKind) {
		for _, kind := range kinds {
			all = append(all, fault{step, kind, at})
		}
	}
	for i, verb := range clean.requests {
		if verb == functions.VerbEffect {
			add(i+1, crash, loseReply, answer500)
			continue
		}
		add(i+1, answer409, answer429, answer500)
		if isWrite(verb) {
			add(i+1, crash, loseReply, freeze)
			if !isLast {
				add(i+1, freezeToEnd)
			}
		}
	}
	for i := range clean.turns {
		add(i+1, dropEvent, repeatEvent, delayEvent)
	}
	if clean.turns > 0 {
		add(1, remake)
	}
	if len(clean.requests) > 0 {
		add(1, killWakes)
	}
	if slices.ContainsFunc(clean.requests, isWrite) {
		for i := range interleavings {
			add(seed+i, interleave)
		}
	}
	return all
}

func isWrite(verb functions.Verb) bool { return verb != verbGet && verb != verbList }
