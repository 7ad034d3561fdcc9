package cases

import (
	"cmp"
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// recordWrite does a write, and returns its target as it was before and after.
func (w *world) recordWrite(ctx context.Context, ref functions.Ref, do func() error) (write functions.Write, err error) {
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

// publish sends the events that the sources would send for a write, unless they are lost, and shows
// it to the waits that are watching.
func (w *world) publish(write functions.Write, lost bool) error {
	if slices.Equal(write.Before, write.After) {
		return nil
	}
	seen := watchedWrite{Write: write}
	for _, watch := range w.function.Routed {
		for _, query := range loaded.Queries(watch) {
			if hint, ok := seen.seenBy(query); ok && !lost {
				if e, passes := source.Event(watch, hint); passes {
					w.send(e)
				}
			}
		}
	}
	for _, r := range w.replicas {
		r.watches.history = append(r.watches.history, &seen)
		r.hearAtOnce()
	}
	return seen.err
}

// watchedWrite is a write that is matched against watches. It is parsed once, and only if a watch is on its kind.
type watchedWrite struct {
	functions.Write
	before, after *objects.Tree
	err           error
}

// seenBy returns the event that a watch would get. An object that starts or stops matching is added or deleted.
func (s *watchedWrite) seenBy(query functions.Query) (hint functions.Hint, seen bool) {
	if query.Kind != s.Target.Kind {
		return hint, false
	}
	if s.before == nil && s.after == nil {
		s.before, _ = objects.Parse(s.Before) // The cluster has stored both, so they parse.
		s.after, _ = objects.Parse(s.After)
	}
	matches, err := objects.Matcher(query)
	if err != nil {
		s.err = err
		return hint, false
	}
	was, is := matches(s.before), matches(s.after)
	hint = functions.Hint{Ref: s.Target, Action: functions.Updated, Object: s.After}
	if !was {
		hint.Action = functions.Added
	} else if !is {
		hint.Action, hint.Object = functions.Deleted, s.Before
	}
	return hint, was || is
}

// endsWait reports whether a wait watches a write, and finds that it matters. A filter that panics fails the case.
func (w *world) endsWait(seen *watchedWrite, wait *functions.Wait) bool {
	return slices.ContainsFunc(wait.Watch, func(query functions.Query) bool {
		hint, watched := seen.seenBy(query)
		if !watched {
			return false
		}
		matters, err := dispatch.Matters(wait, hint)
		w.broken = cmp.Or(w.broken, err)
		return matters
	})
}
