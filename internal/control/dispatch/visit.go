package dispatch

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	// maxFollowUps is how many links of Plan.Then a sweep waits for. Later ones are queued like any other key.
	maxFollowUps = 16
	// maxPostponed bounds the keys that wait for the count. Many can share one removal, so the brake's limit does not.
	// Those beyond are left to the next sweep.
	maxPostponed = 1000

	// patience is how long a sweep waits for its last passes while none of them ends. It outlasts an outside effect.
	patience = 15 * time.Second

	maxProblems     = 5
	maxHolds        = 20
	maxProblemBytes = 512
)

// visit is a sweep's request for a pass.
type visit struct {
	reconcile.Request
	sweep *sweep
	// listed says that the summary counts the key among its objects.
	listed bool
	// depth counts the links of Plan.Then that have led to it.
	depth int
	// round is the sweep's, when the key was queued.
	round int
}

func (v *visit) readLive() { v.Page, v.Subject = nil, nil }

// visiting is the keys that a sweep has in hand.
type visiting struct {
	// visits wait for a worker. open counts those that are queued or running.
	visits []visit
	open   int
	// round goes up when the sweep stops waiting for the open ones.
	round        int
	stopPatience func()
	// followUps are the keys of the waiting visits that Plan.Then has asked for.
	followUps sets.Set[functions.Ref]
	// asked says when something else last asked for a key, as far back as the pages in hand.
	asked map[functions.Ref]time.Time
	// postponed have a removal, and so wait for the end of the count.
	postponed []visit
}

// feedFromSweep queues the sweep's next key, and reports whether it had one.
func (q *Queue) feedFromSweep() bool {
	s := q.sweep
	if s == nil || len(s.visits) == 0 {
		return false
	}
	v := s.visits[0]
	s.visits[0] = visit{} // Or the slice would keep the page.
	s.visits = s.visits[1:]
	s.followUps.Delete(v.Key)
	s.open++
	v.sweep, v.round = s, s.round
	v.Unannounced = v.listed && s.summary.Changed >= q.Announced
	key := item{Ref: v.Key}
	if q.entries[key] != nil || v.Page != nil && !s.asked[v.Key].Before(v.Page.ListedAt) {
		v.readLive() // A decision on the page's older object could undo a newer one, or end a wait that still stands.
	}
	e := q.add(key)
	e.origin, e.visits = s.origin, append(e.visits, v)
	q.advanceSweep(s)
	return true
}

// limitPatience lets a sweep go on without the passes that hang. It counts their keys as waiting.
func (q *Queue) limitPatience(s *sweep) {
	if s.stopPatience != nil {
		s.stopPatience()
		s.stopPatience = nil
	}
	if len(s.visits) > 0 || s.open == 0 {
		return
	}
	s.stopPatience = q.AfterFunc(patience, func() {
		q.locked(func() {
			s.summary.Objects += s.open
			s.summary.Waiting += s.open
			s.tally.Unsure = true
			s.open, s.round = 0, s.round+1
			q.advanceSweep(s)
		})
	})
}

// requestFor returns the one request that serves all of a key's visits.
func requestFor(visits []visit) (request reconcile.Request) {
	for _, v := range visits {
		v.Sweeping = v.Sweeping || request.Sweeping
		v.Noticed = slices.Concat(request.Noticed, v.Noticed)
		request = v.Request
	}
	return request
}

// noteVisits counts a pass for the sweep that asked for it, and reports whether the sweep takes its follow-up keys.
func (q *Queue) noteVisits(visits []visit, ended reconcile.Result) (tookFollowUps bool) {
	for _, v := range visits {
		s := v.sweep
		if v.round != s.round {
			continue
		}
		s.open--
		s.add(v, ended)
		ended.Changed = false // One pass is one change, however many visits it has served.
		if s == q.sweep && v.depth < maxFollowUps && !tookFollowUps {
			q.followUp(v, ended.Then)
			tookFollowUps = true
		}
	}
	for _, v := range visits {
		q.advanceSweep(v.sweep)
	}
	return tookFollowUps
}

func (q *Queue) followUp(from visit, keys []functions.Ref) {
	s := from.sweep
	for _, key := range keys {
		if q.works(key) && !s.followUps.Has(key) {
			s.followUps.Insert(key)
			s.visits = append(s.visits, visit{Request: reconcile.Request{Key: key}, depth: from.depth + 1})
		}
	}
}

// postpone gives a key a pass after the count, and reports whether a sweep is still counting.
func (s *sweep) postpone(key functions.Ref, visits []visit) bool {
	if s == nil || !s.counting {
		return false
	}
	listed := slices.ContainsFunc(visits, func(v visit) bool { return v.listed })
	if i := slices.IndexFunc(s.postponed, func(v visit) bool { return v.Key == key }); i >= 0 {
		s.postponed[i].listed = s.postponed[i].listed || listed
	} else if len(s.postponed) < maxPostponed {
		s.postponed = append(s.postponed, visit{Request: reconcile.Request{Key: key, Sweeping: true}, listed: listed})
	}
	return true
}

// add puts a pass into the summary. A key that was not listed adds only its changes and failures, since the sweep may
// list it as well.
func (s *sweep) add(v visit, ended reconcile.Result) {
	summary := &s.summary
	if ended.Changed && !ended.Counted {
		summary.Changed++
	}
	if ended.Braked || ended.Withheld || ended.Contested() {
		s.tally.Unsure = true
	}
	if err := ended.Err(); err != nil {
		s.fail(fmt.Sprintf("%s: %v", v.Key, err))
	}
	if !v.listed || ended.Counted {
		return
	}
	summary.Objects++
	if ended.Withheld {
		summary.Withheld++
	}
	if ended.Wait != nil || ended.Unfinished {
		summary.Waiting++
	}
	if hold, held := reconcile.Hold(ended.Findings); held && ended.Failure == nil {
		summary.Held++
		if len(summary.Holds) < maxHolds {
			summary.Holds = append(summary.Holds, clip.Text(fmt.Sprintf("%s (%s)", cmp.Or(hold.About, v.Key), hold.Reason), maxProblemBytes))
		}
	}
}

func (s *sweep) fail(problem string) {
	s.tally.Unsure = true
	s.summary.Failed++
	if len(s.summary.Problems) < maxProblems {
		s.summary.Problems = append(s.summary.Problems, clip.Text(problem, maxProblemBytes))
	}
}
