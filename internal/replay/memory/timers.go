package memory

import (
	"context"
	"slices"
	"time"
)

// Timers are a clock.Clock on a simulated time. One fires only when FireNext is called. They are not for concurrent use.
type Timers struct {
	now func() time.Time
	set []*timer
}

type timer struct {
	due  time.Time
	fire func()
}

// NewTimers returns timers of which none is set.
func NewTimers(now func() time.Time) *Timers { return &Timers{now: now} }

// Now implements clock.Clock.
func (t *Timers) Now() time.Time { return t.now() }

// AfterFunc implements clock.Clock.
func (t *Timers) AfterFunc(delay time.Duration, fire func()) (stop func()) {
	added := &timer{t.now().Add(delay), fire}
	t.set = append(t.set, added)
	return func() { t.set = slices.DeleteFunc(t.set, func(other *timer) bool { return other == added }) }
}

// WithTimeout implements clock.Clock. It sets none, so that no result depends on the speed of the machine.
func (*Timers) WithTimeout(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	return ctx, func() {}
}

// FireNext fires the oldest timer that is due, and reports whether there was one.
func (t *Timers) FireNext() bool {
	i := slices.IndexFunc(t.set, func(set *timer) bool { return !set.due.After(t.now()) })
	if i < 0 {
		return false
	}
	due := t.set[i]
	t.set = slices.Delete(t.set, i, i+1)
	due.fire()
	return true
}
