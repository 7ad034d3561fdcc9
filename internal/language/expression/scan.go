package expression

import (
	"errors"
	"strings"
)

// part is a piece of a text: an expression if program is set, else plain text.
type part struct {
	text    string
	program *program
}

// parts splits a text at its expressions, and compiles them. $${ stands for a plain ${.
func (c *Compiler) parts(text string) (parts []part, _ error) {
	var plain strings.Builder
	flush := func() {
		if plain.Len() > 0 {
			parts = append(parts, part{text: plain.String()})
			plain.Reset()
		}
	}
	for {
		before, after, found := strings.Cut(text, "${")
		if !found {
			plain.WriteString(before)
			flush()
			return parts, nil
		}
		if before, escaped := strings.CutSuffix(before, "$"); escaped {
			plain.WriteString(before + "${")
			text = after
			continue
		}
		plain.WriteString(before)
		flush()
		end := closingBrace(after)
		if end < 0 {
			return nil, errors.New("a ${ is never closed; add the } or the quote that it lacks, or write $${ for a plain ${")
		}
		compiled, err := c.program(strings.TrimSpace(after[:end]))
		if err != nil {
			return nil, err
		}
		parts, text = append(parts, part{program: compiled}), after[end+1:]
	}
}

// closingBrace returns where an expression ends, or -1. Braces in CEL's maps and strings do not end it.
func closingBrace(source string) int {
	for i, depth := 0, 0; i < len(source); i++ {
		switch source[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return i
			}
		case '\'', '"':
			i = lastOfString(source, i)
		}
	}
	return -1
}

// lastOfString returns the index of the last quote of the CEL string whose first is at start.
func lastOfString(source string, start int) int {
	quotes := source[start : start+1]
	if triple := strings.Repeat(quotes, 3); strings.HasPrefix(source[start:], triple) {
		quotes = triple
	}
	raw := start > 0 && (source[start-1] == 'r' || source[start-1] == 'R')
	for i := start + len(quotes); i < len(source); i++ {
		if source[i] == '\\' && !raw {
			i++
		} else if strings.HasPrefix(source[i:], quotes) {
			return i + len(quotes) - 1
		}
	}
	return len(source)
}
