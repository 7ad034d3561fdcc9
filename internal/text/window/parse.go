package window

import (
	"fmt"
	"regexp"
	"strings"
)

const maxWindows = 16

// form matches the first window of a text, with the comma or semicolon after it.
var form = regexp.MustCompile(`^\s*([A-Za-z][-A-Za-z, ]*\s)?([\d:]+)-([\d:]+)(?:\s+([^\s,;]+))?\s*(?:[,;]\s*|$)`)

// Written is a window as people write it, with its ranges of days spelt out.
type Written struct {
	Days             []string
	Start, End, Zone string
}

// Cut takes a window such as "Mon-Wed,Sat 07:30-20:30 Europe/Berlin" off the start of a text. Days and zone may be left out.
func Cut(text string) (_ Written, rest string, found bool) {
	parts := form.FindStringSubmatch(text)
	if parts == nil {
		return Written{}, text, false
	}
	return Written{daysIn(parts[1]), parts[2], parts[3], parts[4]}, text[len(parts[0]):], true
}

// Parse reads one or more windows.
func Parse(text string) (schedule Schedule, _ error) {
	for rest := text; rest != "" || schedule == nil; {
		next, after, found := Cut(rest)
		if !found || len(schedule) == maxWindows {
			return nil, fmt.Errorf("%.60q is no window; write up to %d, as in Mon-Fri 07:30-20:30 Europe/Berlin", text, maxWindows)
		}
		span, err := next.Span()
		if err != nil {
			return nil, err
		}
		schedule, rest = append(schedule, span), after
	}
	return schedule, nil
}

// daysIn leaves what is no range of days as it is.
func daysIn(list string) (names []string) {
	for part := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		from, to, _ := strings.Cut(part, "-")
		first, knowsFirst := parseWeekday(from)
		last, knowsLast := parseWeekday(to)
		if knowsFirst && knowsLast {
			for weekday := first; weekday != last; weekday = (weekday + 1) % 7 {
				names = append(names, weekday.String()[:3])
			}
			part = to
		}
		names = append(names, part)
	}
	return names
}
