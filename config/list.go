package config

import "strings"

// List is a comma-separated setting. Space around an entry, empty entries and repeats are dropped.
type List []string

// Decode implements envconfig.Decoder.
func (l *List) Decode(value string) error {
	*l = nil
	seen := map[string]bool{"": true}
	for entry := range strings.SplitSeq(value, ",") {
		if entry = strings.TrimSpace(entry); !seen[entry] {
			*l, seen[entry] = append(*l, entry), true
		}
	}
	return nil
}
