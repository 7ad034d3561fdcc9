package window

import (
	"fmt"
	"regexp"
	"strings"
)

const maxWindows = 16

// written matches the first window of a text, with the comma or semicolon after it.
var written = regexp.MustCompile(`^\s*([A-Za-z][-A-Za-z, ]*\s)?(\d+:\d+)\s*-\s*(\d+:\d+)\s+([^\s,;]+)\s*(?:[,;]|$)`)

// Parse reads windows such as "Mon-Fri 07:30-20:30 Europe/Berlin, Sat 09:00-12:00 UTC". Only the days may be left out.
func Parse(text string) (schedule Schedule, _ error) {
	for rest := text; rest != "" || schedule == nil; {
		parts := written.FindStringSubmatch(rest)
		if parts == nil || len(schedule) == maxWindows {
			return nil, fmt.Errorf("%.60q is no window; write up to %d, as in Mon-Fri 07:30-20:30 Europe/Berlin", text, maxWindows)
		}
		days, err := daysIn(parts[1])
		if err != nil {
			return nil, err
		}
		span, err := New(days, parts[2], parts[3], parts[4])
		if err != nil {
			return nil, err
		}
		schedule, rest = append(schedule, span), strings.TrimSpace(rest[len(parts[0]):])
	}
	return schedule, nil
}

// daysIn spells out a list such as "Mon-Wed,Sat".
func daysIn(list string) (names []string, _ error) {
	for _, part := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, knowsFirst := parseWeekday(from)
		last, knowsLast := parseWeekday(to)
		if !knowsFirst || !knowsLast {
			return nil, noDay(part)
		}
		for weekday := first; weekday != last; weekday = (weekday + 1) % 7 {
			names = append(names, weekday.String())
		}
		names = append(names, last.String())
	}
	return names, nil
}
