// Package window reads weekly windows of time, and says when they are open.
package window

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // An image need not have the time zone database.
)

const (
	day = 24 * time.Hour
	// lookAhead reaches a weekly window even if daylight saving skips it once.
	lookAhead = 15 * day
)

// Schedule is some windows. An empty one is always open.
//
// A window is open whenever the local clock shows a time in it. So on the night that the clocks go forward it
// loses the skipped hour, and on the night that they go back it has the repeated hour twice.
type Schedule []Span

// Span is one window.
type Span struct {
	days [7]bool
	// start and end are clock readings, as the time since 00:00.
	start, end time.Duration
	location   *time.Location
}

// Span checks a window. With no days it opens on all, and with no zone it is in UTC.
func (w Written) Span() (s Span, err error) {
	for _, name := range w.Days {
		weekday, known := parseWeekday(name)
		if !known {
			return s, fmt.Errorf("%.40q is no day; write one such as Sat or Saturday", name)
		}
		s.days[weekday] = true
	}
	if len(w.Days) == 0 {
		s.days = [7]bool{true, true, true, true, true, true, true}
	}
	// Local would be whatever zone the function's pod happens to have.
	if s.location, err = time.LoadLocation(w.Zone); err != nil || s.location == time.Local {
		return s, fmt.Errorf("%.80q is no time zone; write one such as Europe/Berlin or UTC", w.Zone)
	}
	var startErr, endErr error
	s.start, startErr = parseClock(w.Start)
	s.end, endErr = parseClock(strings.Replace(w.End, "24:00", "00:00", 1))
	return s, errors.Join(startErr, endErr)
}

func parseWeekday(name string) (_ time.Weekday, known bool) {
	for weekday := range time.Saturday + 1 {
		if strings.EqualFold(name, weekday.String()) || strings.EqualFold(name, weekday.String()[:3]) {
			return weekday, true
		}
	}
	return 0, false
}

func parseClock(text string) (time.Duration, error) {
	at, err := time.Parse("15:04", text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is no time of day; write one such as 22:00", text)
	}
	return clockReading(at), nil
}

func clockReading(at time.Time) time.Duration {
	hour, minute, _ := at.Clock()
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute
}

func (s Span) contains(at time.Time) bool {
	at = at.In(s.location)
	clock, today := clockReading(at), at.Weekday()
	if s.start < s.end {
		return s.days[today] && s.start <= clock && clock < s.end
	}
	yesterday := (today + 6) % 7
	return s.days[today] && s.start <= clock || s.days[yesterday] && clock < s.end
}

func (s Schedule) contains(at time.Time) bool {
	return slices.ContainsFunc(s, func(window Span) bool { return window.contains(at) })
}

// At reports whether a window is open, and until when that stays so. That time is zero if it always does.
func (s Schedule) At(now time.Time) (open bool, until time.Time) {
	if len(s) == 0 {
		return true, time.Time{}
	}
	open = s.contains(now)
	// Trying each minute is quick enough, and needs no reasoning about times that daylight saving skips or repeats.
	for at := now.UTC().Truncate(time.Minute); at.Sub(now) < lookAhead; at = at.Add(time.Minute) {
		if s.contains(at) != open {
			return open, at
		}
	}
	return open, time.Time{}
}
