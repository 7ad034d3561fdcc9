// Package envvalue finds the habits of shell and dotenv files in a setting's value. kustomize knows neither quotes
// nor trailing comments, and passes them on to the function.
package envvalue

import (
	"errors"
	"regexp"
	"strings"
)

var (
	quoted  = regexp.MustCompile(`^("([^"]|\\")*"|'[^']*'|“[^”]*”|‘[^’]*’)$`)
	comment = regexp.MustCompile(`[ \t]#`)
)

// Check returns an error for a value that is wholly in quotes, or has a comment. It never shows the value.
func Check(value string) error {
	switch {
	case quoted.MatchString(strings.TrimSpace(value)):
		return errors.New("the quotes become part of the value; remove them")
	case comment.MatchString(value):
		return errors.New("the # and what follows become part of the value; put the comment on a line of its own")
	}
	return nil
}
