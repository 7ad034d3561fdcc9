package knative

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// An event is answered before its work is done, so the Trigger will not send it again after a crash. Instead a process
// keeps a mark in the group's ConfigMap while it has work open, and one that starts and finds a mark sweeps.

const (
	// linger keeps the mark through a short gap in the work.
	linger   = 3 * time.Second
	busyPoll = 100 * time.Millisecond
	// renewal brings back the mark of a process that lives, which one that starts has removed.
	renewal     = 25 * time.Second
	resumeRetry = 2 * time.Second
	// takeOver is how long after a later revision's sweep an earlier one may still be woken. If it is woken after that,
	// it has been rolled back to.
	takeOver = 5 * time.Minute

	causeDeploy = "deploy"
)

type mark struct {
	stored atomic.Bool
	// mutex is held during a write, and guards the rest.
	mutex    sync.Mutex
	kept     bool
	storedAt time.Time
}

// Resume sweeps, in the background, if the revision is new, if a source may have lost events, or if another process has
// left work open. That one may still be alive, and then the sweep does no harm.
func (r *Receiver) Resume() {
	r.jobs.Go(func() {
		for r.ifTransient("cannot tell what earlier processes have left, so that is left to a ping", r.resume()) != nil && r.sleep(resumeRetry) { //nolint:revive // resume is the work.
		}
	})
}

func (r *Receiver) resume() error {
	ctx, cancel := context.WithTimeout(r.running, requestTimeout)
	defer cancel()
	start, err := r.Store.ReadStart(ctx, r.process)
	if err != nil {
		return err
	}
	if r.isReplaced(ctx, start) {
		return nil // Its sweep would undo the later revision's work.
	}
	var cause string
	switch {
	case r.Revision != "" && r.Revision != start.Deployed.Revision:
		cause = causeDeploy
	case len(start.Open) > 0:
		cause = dispatch.CauseRestart
	case r.Revision == "":
		return nil
	default:
		if sources, err := r.readSources(ctx); err != nil || sources.fingerprint() == start.Deployed.Sources {
			return err
		}
	}
	if cause != "" {
		sweepAll(context.Background(), r.Dispatcher.Queues(), cause)
	}
	if r.Revision != "" {
		r.followSources()
	}
	// This process's mark comes first, so that there is one at all times until the work is done.
	if err := r.markOpen(); err != nil || len(start.Open) == 0 {
		return err
	}
	return r.Store.Remove(ctx, slices.Collect(maps.Keys(start.Open))...)
}

// isReplaced reports whether a later revision is at work. The stamp of one that is gone is from an earlier Service of
// this name, whose revisions were counted anew.
func (r *Receiver) isReplaced(ctx context.Context, start state.Start) bool {
	return slices.ContainsFunc(append(slices.Collect(maps.Values(start.Open)), start.Deployed), func(stamp state.Stamp) bool {
		if !isEarlier(r.Revision, stamp.Revision) || time.Since(stamp.At) > takeOver {
			return false
		}
		ofRevision := labels.Set{"serving.knative.dev/revision": stamp.Revision}.String()
		found, _ := r.Store.Cluster.List(ctx, functions.Query{Kind: functions.Deployments, Namespace: r.Store.Namespace, Labels: ofRevision}, "")
		return len(found.Items) > 0 // After an error, one sweep too many is the safer choice.
	})
}

// markOpen stores the mark, and sees to it that it and the pod last as long as the work.
func (r *Receiver) markOpen() error {
	m := &r.mark
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !m.kept && r.running.Err() == nil {
		m.kept = true
		r.jobs.Go(r.keepMark)
	}
	if m.stored.Load() && time.Since(m.storedAt) < renewal {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	err := r.ifTransient("cannot note that work is open, so a crash would leave it to a ping", r.Store.NoteOpen(ctx, r.process, r.stamp("")))
	if err == nil {
		m.storedAt = time.Now()
		m.stored.Store(true)
	}
	return err
}

func (r *Receiver) keepMark() {
	marked, unmarked := context.WithCancel(r.running)
	defer unmarked()
	r.jobs.Go(func() { r.keepAlive(marked) })
	for lastBusy := time.Now(); r.sleep(busyPoll); {
		switch {
		case r.busy():
			lastBusy = time.Now()
			if r.markOpen() != nil {
				r.sleep(resumeRetry)
			}
		case time.Since(lastBusy) > linger && r.markDone():
			return
		}
	}
}

// markDone removes the mark, unless work is open. A mark that cannot be removed costs one sweep.
func (r *Receiver) markDone() bool {
	m := &r.mark
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if r.busy() {
		return false
	}
	if m.kept {
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		if err := r.Store.NoteDone(ctx, r.process); err != nil {
			r.Warn("cannot note that the work is done", err)
		}
	}
	m.kept = false
	m.stored.Store(false)
	return true
}

// Stop comes after the dispatcher's. If work is open, it leaves the mark, and wakes the next process.
func (r *Receiver) Stop(ctx context.Context) {
	r.stop()
	r.jobs.Wait()
	if r.markDone() {
		return
	}
	if err := errors.Join(r.markOpen(), r.wakeSuccessor(ctx)); err != nil {
		r.Warn("cannot hand over the open work, so it waits for the next event or ping", err)
	}
}

func (r *Receiver) stamp(sources string) state.Stamp {
	return state.Stamp{Revision: r.Revision, At: time.Now().UTC().Truncate(time.Second), Sources: sources}
}

// isEarlier compares the names of two revisions, which end in their number.
func isEarlier(revision, than string) bool {
	return revision != "" && cmp.Or(cmp.Compare(len(revision), len(than)), cmp.Compare(revision, than)) < 0
}
