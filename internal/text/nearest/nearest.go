// Package nearest finds the name that a misspelt one was meant to be.
package nearest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// Name returns the known name that is most like the one written, unless even that is far from it.
func Name(written string, known []string) (meant string, found bool) {
	written = strings.ToLower(written)
	// Two swapped letters count as two mistakes. A longer name may have more.
	least := max(2, len(written)/3) + 1
	for _, name := range slices.Sorted(slices.Values(known)) {
		if len(written)-len(name) >= least {
			continue
		}
		distance := levenshtein.ComputeDistance(written, strings.ToLower(name))
		if distance < least {
			meant, least = name, distance
		}
	}
	return meant, meant != ""
}

// maxListed is how many names a cure lists.
const maxListed = 20

// Cure ends a message about an unknown name.
func Cure(written string, known []string) string {
	if meant, found := Name(written, known); found {
		return "did you mean " + meant + "?"
	}
	return "use one of " + terminal.Some(known, ", ", maxListed)
}
