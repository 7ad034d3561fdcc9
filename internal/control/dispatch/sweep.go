package dispatch

import (
	"cmp"
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

// The causes of a sweep, besides the name of an object whose event asked for one.
const (
	CausePing    = "ping"
	CauseCommand = "command"
	CauseBacklog = "backlog"
	CauseWatch   = "watch"
	CauseRestart = "restart"
)

// admissionPoll is how soon a sweep asks again while other functions' sweeps are running.
const admissionPoll = 50 * time.Millisecond

// sweep is a pass over every key. It moves in steps, each of which reads one page, and it holds at most two.
type sweep struct {
	origin    context.Context //nolint:containedctx // It is only read for its values.
	notBefore time.Time

	// These belong to the step that is running.
	walk
	leave, stopCounting func()

	// The queue's mutex guards the rest.
	begun, counting bool
	// stepping says that the next step is queued, running or parked.
	stepping bool
	// again is the cause of a sweep that was asked for after this one began.
	again string
	visiting
	summary state.Summary
	tally   policy.Tally
}

func newSweep(origin context.Context, cause string, notBefore time.Time) *sweep {
	s := &sweep{origin: origin, notBefore: notBefore, stepping: true, summary: state.Summary{Cause: clip.Text(cause, maxProblemBytes)}}
	s.asked, s.followUps = map[functions.Ref]time.Time{}, sets.New[functions.Ref]()
	return s
}

// Sweep asks for a sweep that starts after now.
func (q *Queue) Sweep(origin context.Context, cause string) {
	q.locked(func() { q.askForSweep(origin, cause) })
}

func (q *Queue) askForSweep(origin context.Context, cause string) {
	s, now := q.sweep, q.Now()
	if s == nil {
		q.sweep = newSweep(origin, cause, now.Add(q.sweepLimit.ReserveN(now, 1).DelayFrom(now)))
		q.add(item{}).origin = origin
		return
	}
	s.again = cmp.Or(s.again, cause) // It may have passed what this request is about.
	if e := q.entries[item{}]; e != nil && !e.running && !now.Before(s.notBefore) {
		q.unpark(item{}) // It need not sit out a backoff.
	}
}

// stepSweep takes the sweep one step further.
func (q *Queue) stepSweep(ctx context.Context) *Parked {
	var s *sweep
	q.locked(func() { s = q.sweep })
	if !s.begun && q.Now().Before(s.notBefore) {
		return &Parked{Due: s.notBefore}
	}
	if s.leave == nil {
		s.leave = q.dispatcher.admitSweep()
	}
	var err error
	finished := false
	switch {
	case s.leave == nil:
		return &Parked{Due: q.Now().Add(admissionPoll)}
	case !s.begun:
		err = q.beginSweep(ctx, s)
	case len(s.lists) > 0:
		q.count(s, true)
		err = q.readPage(ctx, s)
	case s.counting:
		q.count(s, false)
		// If the count was over the limit, the brake is on by now, and these keys go on without their removals.
		q.locked(func() { s.visits, s.postponed = append(s.visits, s.postponed...), nil })
	default:
		err = q.concludeSweep(ctx, s)
		finished = err == nil
	}
	if err != nil {
		return q.retrySweep(ctx, s, err)
	}
	q.backoff.Forget(item{})
	q.locked(func() {
		s.stepping = false
		if finished {
			q.endSweep(s)
		} else {
			q.advanceSweep(s)
		}
	})
	return nil
}

func (q *Queue) retrySweep(ctx context.Context, s *sweep, cause error) *Parked {
	if !errors.Is(ctx.Err(), context.Canceled) {
		q.trouble(ctx, functions.Everything(), cause)
	}
	if len(s.lists) > 0 {
		q.count(s, false) // Removals that events bring must not wait out the backoff.
	}
	parked := q.retry(item{})
	if parked == nil {
		q.locked(func() { q.endSweep(s) })
	}
	return parked
}

func (q *Queue) endSweep(s *sweep) {
	s.leave()
	q.sweep = nil
	if s.again != "" {
		q.askForSweep(s.origin, s.again)
	}
}

// advanceSweep queues the next step once it is due. The next page is read while the last keys of this one are worked
// on, so that the writes do not stop for it. Any sooner would only make that page older.
func (q *Queue) advanceSweep(s *sweep) {
	if s != q.sweep || s.stepping {
		return
	}
	q.limitPatience(s)
	if len(s.visits)+s.open == 0 || s.readsAhead && len(s.visits) <= 2*q.Function.Parallelism {
		s.stepping = true
		q.add(item{}).origin = s.origin
	}
}

// count starts or stops putting off every plan with a removal, so that the brake sees them all before one is made.
func (q *Queue) count(s *sweep, counting bool) {
	if counting == s.counting {
		return
	}
	if counting {
		q.locked(func() { s.counting = true })
		s.stopCounting = q.Policies.CountInto(&s.tally)
		return
	}
	s.stopCounting()
	q.locked(func() { s.counting = false })
}

func (q *Queue) beginSweep(ctx context.Context, s *sweep) error {
	q.locked(func() { s.again = "" }) // It reads everything after now, so it serves every request so far.
	started := q.Now()
	stored, err := q.Sweeps.Read(ctx) // Each object that needs a change reports a lack of rights, as it reads the pause.
	if kube.Transient(err) {
		return err
	}
	if err == nil && q.Function.ModeIsStated {
		if err := q.Sweeps.NoteMode(ctx, stored, string(q.Function.Mode)); err != nil {
			q.trouble(ctx, functions.Everything(), err)
		}
	}
	s.walk = newWalk(q.lists, stored)
	q.locked(func() {
		s.begun = true
		s.tally = policy.NewTally(stored.Ledger())
		s.summary.Started = started.UTC().Truncate(time.Second)
		s.summary.Mode, s.summary.AlwaysSigned = string(q.Function.ModeGiven(stored)), !stored.MadeUnsigned()
		s.summary.Standalone, s.summary.Group = q.Function.Runtime == loaded.Standalone, q.Function.Group
	})
	return nil
}

// concludeSweep stores and reports the summary. A lack of rights is reported too, but does not fail the sweep.
func (q *Queue) concludeSweep(ctx context.Context, s *sweep) error {
	s.summary.Finished, s.summary.MetNotice = q.Now().UTC().Truncate(time.Second), s.tally.MetNotice
	err := errors.Join(s.tally.Conclude(ctx, q.Sweeps, q.Now()), q.Sweeps.SaveSummary(ctx, &s.summary))
	if kube.Transient(err) {
		return err
	}
	if err != nil {
		q.trouble(ctx, functions.Everything(), err)
	}
	q.Observe(ctx, activity.Record{Type: activity.Swept, Summary: &s.summary})
	return nil
}
