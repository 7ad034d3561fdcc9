package cases

import (
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
)

type faultKind string

// A fault has a kind and a number n. Users pass both to --fault, so the names must stay.
const (
	// These hit the step's nth request.
	crash     faultKind = "crash"
	loseReply faultKind = "lose-reply"
	answer409 faultKind = "409"
	answer429 faultKind = "429"
	answer500 faultKind = "500"

	// These hit the step's nth event.
	dropEvent   faultKind = "drop"
	repeatEvent faultKind = "repeat"
	delayEvent  faultKind = "reorder"

	// remake delivers the step's first event after its object was deleted and created again.
	remake faultKind = "remake"
	// restart replaces the process whenever a key waits in it.
	restart faultKind = "restart"
	// burst delivers each event at once, though its write has yet to be answered, or other work is queued.
	burst faultKind = "burst"

	// interleave runs two replicas request by request, with n as the seed of their order.
	interleave faultKind = "interleave"
	// freeze stops one replica before its nth request, until another has finished the step.
	freeze faultKind = "freeze"
	// freezeToEnd keeps it stopped until the other has finished the case.
	freezeToEnd faultKind = "freeze-to-end"

	// The rest check that no wait is missed.

	// realWait has each watch hear of a write before that is answered.
	realWait faultKind = "wait"
	// lateWatch does the step's action between the decisions and their watches. Those then start from the present if
	// n is 1, and from the decisions' lists if n is 2.
	lateWatch faultKind = "late-watch"
	// breakWatch does it while the watches are down. They come back if n is 1, and stay down if n is 2.
	breakWatch faultKind = "break-watch"
)

var requestFaults = []faultKind{answer409, answer429, answer500, crash, loseReply}

func (k faultKind) checksWaits() bool { return k == realWait || k == lateWatch || k == breakWatch }

// canHit reports whether one of the requestFaults is worth trying on a request.
func (k faultKind) canHit(verb functions.Verb) bool {
	switch k {
	case crash, loseReply:
		return isWrite(verb)
	case answer409, answer429:
		return verb != functions.VerbEffect
	default:
		return true
	}
}

func isWrite(verb functions.Verb) bool { return verb != verbGet && verb != verbList }

// interleavings is how many seeds each step gets.
const interleavings = 3

type fault struct {
	kind faultKind
	n    int
}

// schedule is a run that is clean but for one or two faults in one step, counted from 1.
type schedule struct {
	step int
	fault
	// second, if it is set, is one of the requestFaults. It may also hit the sweep that follows the step.
	second fault
}

func (s schedule) isPair() bool { return s.second != fault{} }

func (s schedule) String() string {
	text := fmt.Sprintf("%d/%s/%d", s.step, s.kind, s.n)
	if s.isPair() {
		text += fmt.Sprintf("+%s/%d", s.second.kind, s.second.n)
	}
	return text
}

// atRequest returns the fault that hits the nth request, or "".
func (s schedule) atRequest(n int) faultKind {
	switch {
	case s.n == n && slices.Contains(requestFaults, s.kind):
		return s.kind
	case s.second.n == n:
		return s.second.kind
	default:
		return ""
	}
}

// cleanStep is how a step ran without faults.
type cleanStep struct {
	number int
	isLast bool
	traffic
	// waiting says that a key waited before or after the step, and watching that one had a watch before it.
	waiting, watching bool
}

// schedules lists the single faults that can hit the step.
func (c cleanStep) schedules(seed int) (all []schedule) {
	add := func(n int, kinds ...faultKind) {
		for _, kind := range kinds {
			all = append(all, schedule{step: c.number, fault: fault{kind, n}})
		}
	}
	for i, verb := range c.requests {
		for _, kind := range requestFaults {
			if kind.canHit(verb) {
				add(i+1, kind)
			}
		}
		if isWrite(verb) && verb != functions.VerbEffect {
			add(i+1, freeze)
			if !c.isLast {
				add(i+1, freezeToEnd)
			}
		}
	}
	for i := range c.events {
		add(i+1, dropEvent, repeatEvent, delayEvent)
	}
	if c.events > 0 {
		add(1, remake)
	}
	if c.events > 1 {
		add(1, burst)
	}
	if slices.ContainsFunc(c.requests, isWrite) {
		for i := range interleavings {
			add(seed+i, interleave)
		}
	}
	if c.waiting {
		add(1, restart, realWait)
	}
	if c.watching {
		add(1, lateWatch, breakWatch)
		add(2, lateWatch, breakWatch)
	}
	return all
}
