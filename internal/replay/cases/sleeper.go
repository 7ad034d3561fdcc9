package cases

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/engine"
)

// sleeper is an engine.Sleeper on a case's clock and cluster. It runs each wake as a coroutine that
// yields when it would block, so only one runs at a time, and always in the same order.
type sleeper struct {
	now   func() time.Time
	tasks []*task
	// current is the task that is running.
	current *task

	// history is every write since the sleeper was made. Watches read it at their own pace.
	history []*watchedWrite
	// positions says how long the history was when a list had a resourceVersion.
	positions map[listVersion]int
	watches   []*watch
	// holdVersions and holdWatches make those calls block, so that a write can come just before them.
	holdVersions, holdWatches bool
}

type listVersion struct {
	kind    functions.Kind
	version string
}

// task is one request to the function: an event or a wake.
type task struct {
	next   func() (struct{}, bool)
	yield  func(struct{}) bool
	cancel context.CancelFunc
	// ready reports whether what the task is blocked on has happened.
	ready func() bool
}

type watch struct {
	stopped func() error
	query   functions.Query
	events  chan<- engine.Signal
	// position is the next write in the history to look at.
	position int
	// broken makes the watch end, and ended says that it has told its wake.
	broken, ended bool
}

func newSleeper(now func() time.Time) *sleeper {
	return &sleeper{now: now, positions: map[listVersion]int{}}
}

// start runs a job until it blocks or ends.
func (s *sleeper) start(ctx context.Context, job func(context.Context)) {
	t := &task{}
	ctx, t.cancel = context.WithCancel(ctx)
	t.next, _ = iter.Pull(func(yield func(struct{}) bool) { // Every task is run to its end, so none needs stopping.
		t.yield = yield
		job(ctx)
	})
	s.tasks = append(s.tasks, t)
	s.resume(t)
}

func (s *sleeper) resume(t *task) {
	s.current = t
	if _, blocked := t.next(); !blocked {
		t.cancel()
		s.tasks = slices.DeleteFunc(s.tasks, func(other *task) bool { return other == t })
	}
}

// resumeNext runs the oldest task that can go on, and reports whether there was one.
func (s *sleeper) resumeNext() bool {
	i := slices.IndexFunc(s.tasks, func(t *task) bool { return t.ready() })
	if i >= 0 {
		s.resume(s.tasks[i])
	}
	return i >= 0
}

// stop cancels every task, and lets it end.
func (s *sleeper) stop() {
	for len(s.tasks) > 0 {
		s.tasks[0].cancel()
		s.resume(s.tasks[0])
	}
}

func (s *sleeper) blockUntil(ctx context.Context, happened func() bool) {
	t := s.current
	t.ready = func() bool { return ctx.Err() != nil || happened() }
	for !t.ready() {
		t.yield(struct{}{})
	}
}

// noteVersion ties a list's resourceVersion to the present, so that a watch can start from it later.
func (s *sleeper) noteVersion(kind functions.Kind, version string) {
	s.positions[listVersion{kind, version}] = len(s.history)
}

// Version implements engine.Sleeper.
func (s *sleeper) Version(ctx context.Context, query functions.Query) (string, error) {
	s.blockUntil(ctx, func() bool { return !s.holdVersions })
	version := "history-" + strconv.Itoa(len(s.history))
	s.noteVersion(query.Kind, version)
	return version, nil
}

// Watch implements engine.Sleeper. From a version that no list had, it sees only what is new.
func (s *sleeper) Watch(ctx context.Context, query functions.Query, version string, events chan<- engine.Signal) {
	s.blockUntil(ctx, func() bool { return !s.holdWatches })
	position, known := s.positions[listVersion{query.Kind, version}]
	if !known {
		position = len(s.history)
	}
	s.watches = append(s.watches, &watch{stopped: ctx.Err, query: query, events: events, position: position})
}

func (s *sleeper) breakWatches() {
	for _, w := range s.watches {
		w.broken = true
	}
}

// feedWatches sends each watch's pending changes, as far as its channel has room.
func (s *sleeper) feedWatches() {
	s.watches = slices.DeleteFunc(s.watches, func(w *watch) bool { return w.ended || w.stopped() != nil })
	for _, w := range s.watches {
		for !w.ended && len(w.events) < cap(w.events) && (w.broken || w.position < len(s.history)) {
			if w.broken {
				w.ended = true
				w.events <- engine.Signal{Type: engine.WatchEnded}
			} else if change, seen := s.history[w.position].seenBy(w.query); seen {
				w.events <- engine.Signal{Type: engine.ObjectChanged, Change: change}
			}
			w.position++
		}
	}
}

// Sleep implements engine.Sleeper. If several things have happened, it reports them in a fixed order.
func (s *sleeper) Sleep(ctx context.Context, until time.Time, requeued <-chan struct{}, events <-chan engine.Signal) engine.Signal {
	s.blockUntil(ctx, func() bool {
		s.feedWatches()
		return len(requeued) > 0 || len(events) > 0 || !s.now().Before(until)
	})
	switch {
	case ctx.Err() != nil:
		return engine.Signal{Type: engine.Canceled}
	case len(requeued) > 0:
		<-requeued
		return engine.Signal{Type: engine.Requeued}
	case len(events) > 0:
		return <-events
	default:
		return engine.Signal{Type: engine.TimeUp}
	}
}
