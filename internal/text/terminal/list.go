package terminal

import (
	"fmt"
	"strings"
)

// Some joins the first few names with a separator, and counts the rest.
func Some(names []string, separator string, most int) string {
	if len(names) <= most {
		return strings.Join(names, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], separator), len(names)-most)
}
