package expression

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/clusterfn/clusterfn/internal/text/window"
)

// windowSteps pays for finding a window's next turn, which may try each minute of two weeks.
const windowSteps = 50_000

const errNoClock = safeError("there is no clock here")

func checkWindow(text string) error {
	_, err := window.Parse(text)
	return err
}

func (s *Scope) within(args []ref.Val) ref.Val {
	text := textOf(args[0])
	if s.Now.IsZero() {
		return types.WrapErr(errNoClock)
	}
	if open, known := s.windows[text]; known {
		return types.Bool(open)
	}
	s.work(windowSteps)
	schedule, err := window.Parse(text)
	if err != nil {
		return types.WrapErr(err)
	}
	open, until := schedule.At(s.Now)
	s.turnsAt(until)
	if s.windows == nil {
		s.windows = map[string]bool{}
	}
	s.windows[text] = open
	return types.Bool(open)
}

func (s *Scope) after(args []ref.Val) ref.Val {
	at, _ := args[0].(types.Timestamp)
	if s.Now.IsZero() {
		return types.WrapErr(errNoClock)
	}
	s.turnsAt(at.Time)
	return types.Bool(!s.Now.Before(at.Time))
}

func (s *Scope) turnsAt(at time.Time) {
	if at.After(s.Now) && (s.Turn.IsZero() || at.Before(s.Turn)) {
		s.Turn = at
	}
}

// longDuration matches one that starts with weeks or days. Go's own units may follow.
var longDuration = regexp.MustCompile(`^([-+]?)(?:([\d.]+)w)?(?:([\d.]+)d)?((?:[\d.].*)?)$`)

// parseDuration takes a day as 24 hours.
func parseDuration(text string) (time.Duration, error) {
	total, err := time.ParseDuration(text)
	if parts := longDuration.FindStringSubmatch(text); err != nil && parts != nil && parts[2]+parts[3] != "" {
		total, err = sumOf(parts[1], parts[2], parts[3], parts[4])
	}
	if err != nil {
		return 0, fmt.Errorf("%.40q is no duration; write one such as 90m, 12h, 7d or 2w, of under 290 years", text)
	}
	return total, nil
}

func sumOf(sign, weeks, days, rest string) (time.Duration, error) {
	inWeeks, badWeeks := strconv.ParseFloat(cmp.Or(weeks, "0"), 64)
	inDays, badDays := strconv.ParseFloat(cmp.Or(days, "0"), 64)
	if err := cmp.Or(badWeeks, badDays); err != nil {
		return 0, err
	}
	hours := (inWeeks*7 + inDays) * 24
	return time.ParseDuration(fmt.Sprintf("%s%fh%s", sign, hours, rest)) // It refuses a sum that is too large.
}

// durationOperation leaves all but text to CEL's own conversion.
func durationOperation(otherwise operation) operation {
	return func(s *Scope, args []ref.Val) ref.Val {
		if args[0].Type() != types.StringType {
			return otherwise(s, args)
		}
		s.work(len(textOf(args[0])))
		parsed, err := parseDuration(textOf(args[0]))
		if err != nil {
			return types.WrapErr(err)
		}
		return types.Duration{Duration: parsed}
	}
}
