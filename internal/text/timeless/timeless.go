// Package timeless lets texts be compared that were made at different times.
package timeless

import (
	"regexp"
	"time"
)

// Timestamp matches a time in RFC 3339.
var Timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)`)

// Text replaces each time with the word TIME. Saved plans of format 1 hold such texts.
func Text(text string) string { return Timestamp.ReplaceAllLiteralString(text, "TIME") }

// Times returns those in a text.
func Times(text string) []string { return Timestamp.FindAllString(text, -1) }

// Dates replaces each time with its date.
func Dates(text string) string {
	return Timestamp.ReplaceAllStringFunc(text, func(at string) string { return at[:len(time.DateOnly)] })
}
