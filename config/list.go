package config

import (
	"slices"
	"strings"
)

// List is a comma-separated setting. Space around an entry, empty entries and repeats are dropped.
type List []string

// Decode implements envconfig.Decoder.
func (l *List) Decode(value string) error {
	*l = nil
	for entry := range strings.SplitSeq(value, ",") {
		if entry = strings.TrimSpace(entry); entry != "" && !slices.Contains(*l, entry) {
			*l = append(*l, entry)
		}
	}
	return nil
}
