package cases

import (
	"context"
	"slices"
	"time"
)

// timers are a process's share of the case's clock. One fires only when the process has nothing else to do.
type timers struct {
	now func() time.Time
	set []*timer
}

type timer struct {
	due  time.Time
	fire func()
}

// Now implements clock.Clock.
func (t *timers) Now() time.Time { return t.now() }

// AfterFunc implements clock.Clock.
func (t *timers) AfterFunc(delay time.Duration, fire func()) (stop func()) {
	added := &timer{t.now().Add(delay), fire}
	t.set = append(t.set, added)
	return func() { t.set = slices.DeleteFunc(t.set, func(other *timer) bool { return other == added }) }
}

// WithTimeout implements clock.Clock. The clock stands still during a request, so none times out.
func (*timers) WithTimeout(ctx context.Context, _ time.Duration) (context.Context, context.CancelFunc) {
	return ctx, func() {}
}

// fireNext fires the oldest timer that is due, and reports whether there was one.
func (t *timers) fireNext() bool {
	i := slices.IndexFunc(t.set, func(set *timer) bool { return !set.due.After(t.now()) })
	if i < 0 {
		return false
	}
	due := t.set[i]
	t.set = slices.Delete(t.set, i, i+1)
	due.fire()
	return true
}
