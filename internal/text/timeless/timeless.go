// Package timeless lets texts be compared that were made at different times.
package timeless

import "regexp"

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)`)

// Text replaces each RFC 3339 time with the word TIME. Saved plans hold such texts.
func Text(text string) string { return timestamp.ReplaceAllLiteralString(text, "TIME") }
