package engine

import (
	"context"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/state"
)

// A source sends one event at a time and waits for each answer, while a sweep works on many objects
// at once. So a burst of changes is left to sweeps, and its remaining events find nothing to do.

const (
	// A burst is burstSize events within burstWindow that each led to a change. Forged events lead to none.
	burstSize   = 10
	burstWindow = 2 * time.Second
	// burstPause lets new work gather between sweeps, so that a burst that goes on is told from one that is over.
	burstPause = 500 * time.Millisecond
)

// burstMeter holds the times of the latest events that led to a change.
type burstMeter struct {
	mutex sync.Mutex
	times []time.Time
}

// add reports whether one more event makes a burst, and then starts counting anew.
func (m *burstMeter) add(now time.Time) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for len(m.times) > 0 && now.Sub(m.times[0]) > burstWindow {
		m.times = m.times[1:]
	}
	if m.times = append(m.times, now); len(m.times) < burstSize {
		return false
	}
	m.times = nil
	return true
}

func (e *Engine) sweepIfBurst(ctx context.Context) {
	if e.Served && e.burst.add(e.Now()) {
		e.Post(ctx, Wake{Sweep: e.NewSweep(CauseBurst)}, nil)
	}
}

// burstGoesOn reports whether a sweep found so much that more may have come behind it. The events for
// that are queued behind those that the sweep has made needless, so they would come late.
func burstGoesOn(sweep *state.Summary) bool {
	return (sweep.Cause == CauseBurst || sweep.Cause == CauseBacklog) && sweep.Changed >= burstSize
}
