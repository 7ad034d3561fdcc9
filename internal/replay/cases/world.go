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
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/source"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// world is a case in the middle of a run: the cluster, the clock, and the function's replicas.
// Only one replica runs at a time.
type world struct {
	*Case
	stage    stage
	elapsed  atomic.Int64
	replicas []*replica

	refusals []*armedRefusal
	races    []*step
	// delivered are the events so far, for delivering again.
	delivered []event.Event

	transcript transcript
	// broken is the first thing that went wrong inside a request, such as an invariant.
	broken error
}

type armedRefusal struct {
	*step
	used int
}

func (c *Case) newWorld(ctx context.Context, backend Backend) (_ *world, err error) {
	w := &world{Case: c}
	if w.stage, err = backend.open(ctx, c, w.now); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	for _, object := range c.start {
		if err := w.stage.Seed(ctx, object.ref, object.tree); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", c.Path, object.ref, err)
		}
	}
	w.addReplica()
	return w, nil
}

func (w *world) now() time.Time { return w.Clock.Add(time.Duration(w.elapsed.Load())) }

// play does a step, lets the function settle, and checks the result, but not the transcript.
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

// arrange does a step's action, or keeps it for the request that it must come before.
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
		w.elapsed.Add(int64(s.Advance.Duration))
	case s.Paused != nil:
		return engine.SetPaused(ctx, w.stage, w.function, *s.Paused)
	case s.Refuse != nil:
		w.refusals = append(w.refusals, &armedRefusal{step: s})
	case s.StopRefusing:
		w.refusals = nil
	}
	var problems []error
	for _, object := range s.puts {
		problems = append(problems, w.meddle(ctx, object.ref, s.Lost, func() error { return w.stage.Seed(ctx, object.ref, object.tree) }))
	}
	for _, object := range s.edits {
		problems = append(problems, w.meddle(ctx, object.ref, s.Lost, func() error { return w.edit(ctx, object) }))
	}
	for _, ref := range s.deletes {
		problems = append(problems, w.meddle(ctx, ref, s.Lost, func() error { return kube.DeleteNow(ctx, w.stage, ref) }))
	}
	for _, ref := range s.purges {
		problems = append(problems, w.meddle(ctx, ref, s.Lost, func() error { return w.stage.Purge(ctx, ref) }))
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

// meddle is another party's write.
func (w *world) meddle(ctx context.Context, ref functions.Ref, lost bool, do func() error) error {
	write, err := w.witness(ctx, ref, do)
	if err != nil {
		return fmt.Errorf("%s: %w", ref, err)
	}
	return w.spread(write, lost)
}

func (w *world) witness(ctx context.Context, ref functions.Ref, do func() error) (write functions.Write, err error) {
	write.Target = ref
	if write.Before, err = w.stage.Get(ctx, ref); err != nil {
		return write, err
	}
	if err := do(); err != nil {
		return write, err
	}
	write.After, err = w.stage.Get(ctx, ref)
	return write, err
}

// spread tells of a write those who would learn of it: the sources, and the wakes that watch.
func (w *world) spread(write functions.Write, lost bool) error {
	if slices.Equal(write.Before, write.After) {
		return nil
	}
	seen := sighting{write: write}
	for _, watch := range w.function.Routed {
		for _, namespace := range kube.Scopes(watch.Kind, watch.Namespaces) {
			if hint, ok := seen.by(functions.Query{Kind: watch.Kind, Namespace: namespace, Labels: watch.Selector}); ok && !lost {
				if e, passes := source.Event(watch, hint); passes {
					w.send(e)
				}
			}
		}
	}
	for _, r := range w.replicas {
		r.triggerWakes(&seen)
	}
	return seen.err
}

// sighting is a write as watches see it.
type sighting struct {
	write         functions.Write
	before, after *objects.Tree
	err           error
}

func (s *sighting) by(query functions.Query) (hint functions.Hint, seen bool) {
	if query.Kind != s.write.Target.Kind {
		return hint, false
	}
	if s.before == nil && s.after == nil {
		s.before, _ = objects.Parse(s.write.Before) // The cluster has stored both, so they parse.
		s.after, _ = objects.Parse(s.write.After)
	}
	matches, err := objects.Matcher(query)
	if err != nil {
		s.err = err
		return hint, false
	}
	was, is := matches(s.before), matches(s.after)
	hint = functions.Hint{Ref: s.write.Target, Action: functions.Updated, Object: s.write.After}
	if !was {
		hint.Action = functions.Added
	} else if !is {
		hint.Action, hint.Object = functions.Deleted, s.write.Before
	}
	return hint, was || is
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
