// Package clip shortens text that is stored or sent.
package clip

import "strings"

// Text cuts text to at most limit bytes, between characters.
func Text(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("...")], "") + "..."
}
