package cases

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// removalLog checks the brake and the notice against the writes that really reach the cluster. It reads nothing of
// the brake's own count.
type removalLog struct {
	// counted has the time of each removal or notice that neither a person nor the function has let pass uncounted.
	counted map[types.UID]time.Time
	free    sets.Set[types.UID]
	// noticeStarts has the time from which each deletion that is known ahead needs its notice.
	noticeStarts map[functions.Ref]time.Time
}

func (l *removalLog) clone() removalLog {
	return removalLog{maps.Clone(l.counted), maps.Clone(l.free), maps.Clone(l.noticeStarts)}
}

func newRemovalLog() removalLog {
	return removalLog{map[types.UID]time.Time{}, sets.New[types.UID](), map[functions.Ref]time.Time{}}
}

// noteRoutine is a policy that lets everything pass.
func (l *removalLog) noteRoutine(_ *policy.Proposal, change policy.Change) bool {
	if change.Routine || change.Planned == functions.VerbDelete && !change.Brakeable() {
		l.free.Insert(change.UID)
	}
	return true
}

func (w *world) noteNoticeStart(record activity.Record) {
	if record.Cause == policy.Early && w.function.DeleteNotice > 0 && w.function.NeedsNotice(record.Change.Target.Kind) {
		w.removals.noticeStarts[record.Change.Target] = policy.Notice{Function: w.function}.Start(record.Change.NotBefore)
	}
}

// advance moves the clock. It stops on the way for each notice that is to be given ahead, or no deadline would be
// kept. Those stops are out of the faults' reach: a notice that a fault delays rightly puts its deletion off.
func (w *world) advance(ctx context.Context, length time.Duration) error {
	r, end := w.replicas[0], w.now().Add(length)
	defer func(before traffic) { r.traffic = before }(r.traffic)
	for {
		next := end
		for _, start := range w.removals.noticeStarts {
			if start.After(w.now()) && start.Before(next) {
				next = start
			}
		}
		w.elapsed.Add(int64(next.Sub(w.now())))
		if next.Equal(end) {
			return nil
		}
		if err := r.settle(ctx); err != nil {
			return err
		}
	}
}

func (w *world) approve(ctx context.Context, refs []functions.Ref) error {
	var ids []state.ObjectID
	for _, ref := range refs {
		object, err := w.stage.Get(ctx, ref)
		if object == nil {
			return cmp.Or(err, fmt.Errorf("approve: %s does not exist", ref))
		}
		uid := kube.MetaOf(object).UID
		w.removals.free.Insert(uid)
		ids = append(ids, state.IDOf(uid))
	}
	_, err := w.function.Store(w.stage).UpdateLedger(ctx, func(ledger *state.Ledger) {
		ledger.Approve(ids, "the case", w.now())
		ledger.Lift()
	})
	return err
}

// checkRemoval returns an error for a write that passes the limit, or that deletes data without notice.
func (w *world) checkRemoval(request kube.Request, write functions.Write, sentAt time.Time) error {
	removes := request.Verb == functions.VerbDelete || request.Verb == functions.VerbEvict
	if write.Before == nil || !removes && !marks.MayHaveNotice(write.After) {
		return nil
	}
	before, _ := functions.Decode[metav1.PartialObjectMetadata](write.Before) // The cluster has stored it.
	notice := marks.ReadNotice(before)
	noticed := notice.UID == before.UID
	if removes && w.function.DeleteNotice > 0 && w.function.NeedsNotice(request.Target.Kind) && (!noticed || notice.Ends.After(sentAt)) {
		return fmt.Errorf("%s was deleted without its notice, which is a bug in clusterfn", request.Target)
	}
	if noticed || w.removals.free.Has(before.UID) || w.function.MaxRemovals == functions.Unlimited {
		return nil
	}
	if after, _ := functions.Decode[metav1.PartialObjectMetadata](write.After); !removes && marks.ReadNotice(after).UID != before.UID {
		return nil
	}
	w.removals.counted[before.UID] = sentAt
	recent := 0
	for _, at := range w.removals.counted {
		if !at.After(sentAt) && sentAt.Sub(at) < state.Window {
			recent++
		}
	}
	if recent > int(w.function.MaxRemovals) {
		return fmt.Errorf("%s is removal %d in ten minutes, past the limit of %s, which is a bug in clusterfn", request.Target, recent, w.function.MaxRemovals)
	}
	return nil
}

func (w *world) isBraked(ctx context.Context) (bool, error) {
	stored, err := w.function.Store(w.stage).Read(ctx)
	return stored.Ledger().Braked(), err
}
