package reconcile

import (
	"context"
	"fmt"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/recent"
)

const (
	// maxPlanAge is how long after its oldest read a plan may still be sent. A process that was frozen
	// or starved in the middle of a decision then decides again, and does not act on what it read before.
	maxPlanAge = 5 * time.Second
	// paceMemory is how long a slow decision counts as evidence that the next will be slow too.
	paceMemory = 2 * LongestPass
)

// paceLog remembers the keys whose last plan took long to make, so that a slow API server or a large
// decision still gets written. It lasts from one pass to the next, since two such decisions may not
// fit in one. Losing it costs one more decision.
type paceLog struct {
	recent.Cache[functions.Ref, slowPlan]
}

type slowPlan struct {
	took  time.Duration
	ended time.Time
}

// expiry returns the time from which a plan whose oldest read was at readAt is too old to send.
func (l *paceLog) expiry(key functions.Ref, readAt time.Time) time.Time {
	allowed := maxPlanAge
	if last := l.Get(key); readAt.Sub(last.ended) < paceMemory {
		allowed = min(max(2*last.took, maxPlanAge), LongestPass)
	}
	return readAt.Add(allowed)
}

func (l *paceLog) note(key functions.Ref, started, ended time.Time) {
	if took := ended.Sub(started); 2*took > maxPlanAge || l.Get(key).took > 0 {
		l.Put(key, slowPlan{took, ended})
	}
}

// notePace records how long it took from the start of a decision until its first change could go out.
func (p *pass) notePace(ctx context.Context, started time.Time, r *round) {
	if r.sent > 0 {
		p.pace.note(p.Key, started, r.began)
	} else if r.expired {
		p.pace.note(p.Key, started, p.Now())
		p.Observe(ctx, activity.Record{Type: activity.Trouble, Key: p.Key, Err: fmt.Errorf("the plan was too old to send after %s, so it is decided again", p.Now().Sub(started).Round(time.Millisecond))})
	}
}

// noteCutOff handles a decision that its context has ended. If it had the longest pass to itself,
// trying again will not help, so people must hear of it.
func (p *pass) noteCutOff(ctx context.Context, started time.Time) {
	took := p.Now().Sub(started)
	if ctx.Err() == nil {
		return
	}
	if took > p.pace.Get(p.Key).took {
		p.pace.note(p.Key, started, p.Now())
	}
	if took >= LongestPass-time.Second {
		p.find(functions.Warn("TooSlow", "One decision did not finish within %s, so nothing is written. It is tried again. "+
			"Look for a slow or throttled API server, or give the function less to read for this object", LongestPass))
	}
}
