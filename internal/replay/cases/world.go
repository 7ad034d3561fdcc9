package cases

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// world is a case in the middle of a run: the cluster, the clock, and the function's replicas.
// Only one replica runs at a time.
type world struct {
	*Case
	stage    stage
	elapsed  atomic.Int64
	replicas []*replica

	refusals []*armedRefusal
	// races are the steps whose action waits for a request, as their before says.
	races []*step
	// delivered are all events so far. They are delivered again at the end of the case.
	delivered []event.Event

	removals   removalLog
	transcript transcript
	// broken is the first failure of the case that was found inside a request, such as a broken invariant.
	broken error
}

type armedRefusal struct {
	*step
	used int
}

func (c *Case) newWorld(ctx context.Context, backend Backend) (_ *world, err error) {
	w := &world{Case: c, removals: newRemovalLog()}
	if w.stage, err = backend.open(ctx, c, w.now); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	for _, object := range c.start {
		if err := w.stage.Seed(ctx, object.ref, object.tree); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", c.Path, object.ref, err)
		}
	}
	w.addReplica(nil)
	return w, nil
}

func (w *world) now() time.Time { return w.Clock.Add(time.Duration(w.elapsed.Load())) }

// play does a step, lets the function settle, and verifies check and absent. The caller verifies expect.
func (w *world) play(ctx context.Context, s *step) error {
	err := w.begin(ctx, s)
	if err == nil {
		err = w.replicas[0].settle(ctx)
	}
	if err == nil {
		err = w.holds(ctx, s.checks, s.absent)
	}
	if err != nil {
		return s.document.Errorf("%w", err)
	}
	return nil
}

func (w *world) begin(ctx context.Context, s *step) error {
	w.transcript.start(w.Brief || s.Brief)
	return w.arrange(ctx, s)
}

// arrange does a step's action now or, if the step has a before, saves it for that request.
func (w *world) arrange(ctx context.Context, s *step) error {
	if s.Before != "" {
		w.races = append(w.races, s)
		return nil
	}
	return w.act(ctx, s)
}

func (w *world) act(ctx context.Context, s *step) error {
	switch {
	case s.ping:
		w.send(events.Ping(source.Name))
	case s.event != nil:
		w.send(*s.event)
	case s.hint != nil:
		return w.announce(ctx, *s.hint)
	case s.Advance != nil:
		return w.advance(ctx, s.Advance.Duration)
	case s.Paused != nil:
		return w.function.Store(w.stage).SetPaused(ctx, *s.Paused)
	case s.Approve != nil:
		return w.approve(ctx, s.approved)
	case s.Refuse != nil:
		w.refusals = append(w.refusals, &armedRefusal{step: s})
	case s.StopRefusing:
		w.refusals = nil
	}
	var problems []error
	for _, object := range s.puts {
		problems = append(problems, w.writeAsOther(ctx, object.ref, s.Lost, func() error { return w.stage.Seed(ctx, object.ref, object.tree) }))
	}
	for _, object := range s.edits {
		problems = append(problems, w.writeAsOther(ctx, object.ref, s.Lost, func() error { return w.edit(ctx, object) }))
	}
	for _, ref := range s.deletes {
		problems = append(problems, w.writeAsOther(ctx, ref, s.Lost, func() error { return kube.DeleteNow(ctx, w.stage, ref) }))
	}
	for _, ref := range s.purges {
		problems = append(problems, w.writeAsOther(ctx, ref, s.Lost, func() error { return w.stage.Purge(ctx, ref) }))
	}
	return errors.Join(problems...)
}

func (w *world) edit(ctx context.Context, object item) error {
	stored, err := w.stage.Write(ctx, kube.Request{Verb: functions.VerbPatch, Target: object.ref, Body: objects.JSON(object.tree), FieldManager: "editor"})
	if err != nil {
		return err
	}
	return objects.SetStatus(ctx, w.stage, object.ref, stored, object.tree.Object["status"])
}

// writeAsOther is a write by someone other than the function.
func (w *world) writeAsOther(ctx context.Context, ref functions.Ref, lost bool, do func() error) error {
	write, err := w.recordWrite(ctx, ref, do)
	if err != nil {
		return fmt.Errorf("%s: %w", ref, err)
	}
	return w.publish(write, lost)
}

// announce sends an event about an object as it is now, in the mode of the function's source.
func (w *world) announce(ctx context.Context, hint functions.Hint) (err error) {
	if slices.ContainsFunc(w.function.Routed, func(watch functions.Watch) bool { return watch.Kind == hint.Ref.Kind && watch.WithObject }) {
		hint.Object, err = w.stage.Get(ctx, hint.Ref)
	}
	w.send(events.FromHint(source.Name, hint))
	return err
}

func (w *world) send(e event.Event) {
	w.delivered = append(w.delivered, e)
	for _, r := range w.replicas {
		r.inbox = append(r.inbox, e)
	}
}

// holds returns an error unless the cluster has all the parts of objects, and none of the absent ones.
func (w *world) holds(ctx context.Context, parts []item, absent []functions.Ref) error {
	for _, part := range parts {
		stored, err := objects.Fetch(ctx, w.stage, part.ref)
		if err != nil {
			return err
		}
		if stored == nil {
			return fmt.Errorf("check: %s does not exist", part.ref)
		}
		if difference := objects.Lacks(stored.Object, part.tree.Object, ""); difference != "" {
			return fmt.Errorf("check: %s: %s", part.ref, difference)
		}
	}
	for _, ref := range absent {
		if stored, err := w.stage.Get(ctx, ref); err != nil {
			return err
		} else if stored != nil {
			return fmt.Errorf("absent: %s exists", ref)
		}
	}
	return nil
}
