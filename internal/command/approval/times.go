package approval

import (
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

// slack allows for times that are cut or rounded up to a second.
const slack = 2 * time.Second

// span is when a preview or a run read the clock.
type span struct{ from, to time.Time }

func (s span) has(text string) bool {
	at, _ := time.Parse(time.RFC3339, text)
	return at.After(s.from.Add(-slack)) && at.Before(s.to.Add(slack))
}

// drift is how far a time that the clock supplies may have moved between two runs.
type drift struct{ least, most time.Duration }

func between(earlier, later span) drift {
	return drift{later.from.Sub(earlier.to) - slack, later.to.Sub(earlier.from) + slack}
}

// explains reports whether each of the later times is the earlier one, or has moved with the clock.
func (d drift) explains(earlier, later []string) bool {
	return slices.EqualFunc(earlier, later, func(a, b string) bool {
		then, errThen := time.Parse(time.RFC3339, a)
		now, errNow := time.Parse(time.RFC3339, b)
		moved := now.Sub(then)
		return a == b || errThen == nil && errNow == nil && moved >= d.least && moved <= d.most
	})
}

// sameText reports whether two texts differ only in times that have moved with the clock.
func (d drift) sameText(earlier, later string) bool {
	return timeless.Text(earlier) == timeless.Text(later) && d.explains(timeless.Times(earlier), timeless.Times(later))
}
