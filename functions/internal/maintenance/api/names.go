package api

import (
	"fmt"
	"strings"
)

// MaxNamed bounds the names in one message.
const MaxNamed = 5

// Some joins the first few names, and counts the rest.
func Some(names []string) string {
	if len(names) <= MaxNamed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:MaxNamed], ", "), len(names)-MaxNamed)
}
