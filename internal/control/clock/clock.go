// Package clock is all that the queue and a pass know of time, so that a replay can run them on a clock of its own.
package clock

import (
	"context"
	"time"
)

// Clock tells the time, and acts when some of it has passed.
type Clock interface {
	Now() time.Time
	// AfterFunc calls fire once the delay is over, unless stop comes first. It never calls fire before it returns.
	AfterFunc(delay time.Duration, fire func()) (stop func())
	// WithTimeout is for a request that may hang.
	WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc)
}

// Real is the machine's clock.
type Real struct{}

// Now implements Clock.
func (Real) Now() time.Time { return time.Now() }

// AfterFunc implements Clock.
func (Real) AfterFunc(delay time.Duration, fire func()) (stop func()) {
	timer := time.AfterFunc(delay, fire)
	return func() { timer.Stop() }
}

// WithTimeout implements Clock.
func (Real) WithTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, limit)
}
