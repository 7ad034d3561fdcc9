package cases

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/replay/source"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// reference is the outcome of a step without its fault, with which a schedule's outcome is compared.
type reference struct {
	state string
	// braked is set if the brake stopped the work. Which objects went before that depends on the order of events
	// and retries, so a fault must only leave the brake on, and the limit kept.
	braked bool
	err    error
}

// try runs one schedule and checks its outcome. A schedule that does not apply to the case counts as not run.
func (x *explorer) try(ctx context.Context, s schedule) (ran bool, _ error) {
	if s.kind.checksWaits() {
		return x.tryWaits(ctx, s)
	}
	want := x.reference(ctx, s)
	if want.err != nil && (s.kind == remake || s.kind == freezeToEnd) {
		return false, nil // The case's own steps fail in that order, with or without the fault.
	}
	if want.err != nil {
		return true, fmt.Errorf("even without the fault, after a sweep: %w", want.err)
	}
	w, err := x.before(ctx, s.step)
	if err != nil {
		return true, err
	}
	got, err := w.outcome(ctx, s)
	last := x.steps[s.step-1]
	if s.kind == freezeToEnd {
		last = x.steps[len(x.steps)-1]
	}
	differs := err == nil && got != want.state
	if differs && (want.braked || s.kind == freezeToEnd) { // A create that comes late can be one removal too many.
		var braked bool
		braked, err = w.isBraked(ctx)
		differs = err == nil && !braked
	}
	if differs && (last.allowed == nil || w.holds(ctx, last.allowed, nil) != nil) {
		err = fmt.Errorf("the cluster ends up otherwise:\n%s", strings.TrimRight(udiff.Unified("clean", "disturbed", want.state, got), "\n"))
	}
	return true, w.withTranscript(err)
}

func (w *world) withTranscript(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nwhat happened:\n%s", err, strings.TrimRight(terminal.Indent("  ", w.transcript.text.String()), "\n"))
}

// reference runs a schedule's step without its faults. Two kinds also change what the case does to
// the cluster, so the reference keeps them, with n = 0: that does the same to the cluster, but harms nothing.
func (x *explorer) reference(ctx context.Context, s schedule) *reference {
	harmless := schedule{step: s.step}
	if s.kind == remake || s.kind == freezeToEnd {
		harmless.kind = s.kind
	}
	if x.references[harmless] == nil {
		result := &reference{}
		w, err := x.before(ctx, s.step)
		if err == nil {
			result.state, err = w.outcome(ctx, harmless)
		}
		if err == nil {
			result.braked, err = w.isBraked(ctx)
		}
		result.err = err
		x.references[harmless] = result
	}
	return x.references[harmless]
}

// outcome plays a schedule, lets sweeps repair what it broke, and returns the state of the cluster.
func (w *world) outcome(ctx context.Context, s schedule) (string, error) {
	if err := w.playFaults(ctx, s); err != nil {
		return "", err
	}
	if s.isPair() {
		w.replicas[0].schedule = schedule{}
		if err := w.sweep(ctx); err != nil {
			return "", err
		}
	}
	changes := w.transcript.changes
	if err := w.sweep(ctx); err != nil {
		return "", err
	}
	if w.transcript.changes > changes {
		return "", errors.New("one more sweep still changed something")
	}
	return w.state(ctx)
}

// playFaults plays all that a schedule's faults can hit: its step, and the first sweep after it.
func (w *world) playFaults(ctx context.Context, s schedule) error {
	if s.kind.checksWaits() {
		return w.playWaits(ctx, s)
	}
	if err := w.begin(ctx, w.steps[s.step-1]); err != nil {
		return err
	}
	w.transcript.brief = true
	if err := w.disturb(ctx, s); err != nil {
		return err
	}
	return w.repair(ctx)
}

// repair ends the first fault, and sweeps. A refusal with a count is a transient error too, so it also ends.
func (w *world) repair(ctx context.Context) error {
	w.replicas[0].schedule.fault = fault{}
	w.refusals = slices.DeleteFunc(w.refusals, func(r *armedRefusal) bool { return r.Refuse.Times > 0 })
	return w.sweep(ctx)
}

func (w *world) sweep(ctx context.Context) error {
	r := w.replicas[0]
	r.inbox = append(r.inbox, events.Ping(source.Name))
	return r.settle(ctx)
}
