package expression

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"k8s.io/utils/lru"
)

const (
	maxPatternBytes = 256
	// A pattern with repeats can have thousands of instructions. One that has more than this is compiled for each scope.
	maxKeptInstructions = 500
	// stepsPerInstruction pays for compiling.
	stepsPerInstruction = 8
)

// keptPatterns spares the time of compiling. A scope pays for that all the same, so that a decision is repeatable.
var keptPatterns = lru.New(128)

type pattern struct {
	*regexp.Regexp
	instructions int
}

func compilePattern(text string) (pattern, error) {
	if kept, found := keptPatterns.Get(text); found {
		compiled, _ := kept.(pattern)
		return compiled, nil
	}
	if len(text) > maxPatternBytes {
		return pattern{}, fmt.Errorf("a pattern may have %d bytes; shorten it", maxPatternBytes)
	}
	parsed, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return pattern{}, fmt.Errorf("%w; correct the pattern, which is RE2", err)
	}
	machine, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return pattern{}, err
	}
	compiled := pattern{instructions: len(machine.Inst)}
	if compiled.Regexp, err = regexp.Compile(text); err == nil && compiled.instructions <= maxKeptInstructions {
		keptPatterns.Add(text, compiled)
	}
	return compiled, err
}

func checkPattern(text string) error {
	_, err := compilePattern(text)
	return err
}

// searching pays for one scan of a text for a pattern, which are the first two arguments, and passes that price on.
func (s *Scope) searching(args []ref.Val, search func(p pattern, text string, scan int) ref.Val) ref.Val {
	text, source := textOf(args[0]), textOf(args[1])
	compiled, known := s.patterns[source]
	if !known {
		s.work(min(len(source), maxPatternBytes) * stepsPerInstruction)
		var err error
		if compiled, err = compilePattern(source); err != nil {
			return types.WrapErr(err)
		}
		s.work(compiled.instructions * stepsPerInstruction)
		if s.patterns == nil {
			s.patterns = map[string]pattern{}
		}
		s.patterns[source] = compiled
	}
	scan := (len(text) + 1) * compiled.instructions / matchesPerStep
	s.work(scan)
	return search(compiled, text, scan+1)
}

func (s *Scope) matches(args []ref.Val) ref.Val {
	return s.searching(args, func(p pattern, text string, _ int) ref.Val { return types.Bool(p.MatchString(text)) })
}

func (s *Scope) find(args []ref.Val) ref.Val {
	return s.searching(args, func(p pattern, text string, _ int) ref.Val { return types.String(p.FindString(text)) })
}

// allMatches pays a scan for each, since finding one may take the rest of the text. A negative limit means none.
func (s *Scope) allMatches(p pattern, text string, scan, limit int) []string {
	if affordable := (maxSteps-s.steps)/scan + 1; limit < 0 || limit > affordable {
		limit = affordable
	}
	found := p.FindAllString(text, limit)
	s.work(len(found) * scan)
	return found
}

func (s *Scope) findAll(args []ref.Val) ref.Val {
	limit := -1
	if len(args) > 2 {
		limit = whole(args[2])
	}
	return s.searching(args, func(p pattern, text string, scan int) ref.Val {
		return types.NewStringList(types.DefaultTypeAdapter, s.allMatches(p, text, scan, limit))
	})
}

func (s *Scope) replaceMatches(args []ref.Val) ref.Val {
	return s.searching(args, func(p pattern, text string, scan int) ref.Val {
		replacement := textOf(args[2])
		s.roomForText(len(s.allMatches(p, text, scan, -1))*len(replacement) + len(text)*(1+strings.Count(replacement, "$")))
		return types.String(p.ReplaceAllString(text, replacement))
	})
}
