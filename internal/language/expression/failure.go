package expression

import (
	"errors"
	"fmt"
	"strings"

	"github.com/google/cel-go/common/ast"
)

// FieldError is a mistake in a field, or its failure on one object. Its words have nothing that was computed from a Secret's data.
type FieldError struct {
	// Path is the field of the file that has the expression.
	Path  Path
	Cause error
}

func (f *FieldError) Error() string { return fmt.Sprintf("%s: %v", f.Path, f.Cause) }

func (f *FieldError) Unwrap() error { return f.Cause }

// safeError has words that repeat no value.
type safeError string

func (e safeError) Error() string { return string(e) }

// mismatch is a call with arguments of the wrong types.
type mismatch struct {
	function string
	types    []string
}

func (m mismatch) Error() string {
	return fmt.Sprintf("%s cannot be applied to %s", m.function, strings.Join(m.types, " and "))
}

// failed words an error of one expression. CEL's errors repeat the value that they are about.
func (p *program) failed(err error, secret bool) error {
	_, safe := errors.AsType[safeError](err)
	_, mismatched := errors.AsType[mismatch](err)
	key, missing := strings.CutPrefix(err.Error(), "no such key: ")
	switch {
	case errors.Is(err, ErrTooCostly):
		return fmt.Errorf("%s %w", quote(p.source), err)
	case secret && !safe && !mismatched && (!missing || !p.names(key)):
		return fmt.Errorf("%s fails, in words that may have a Secret's data", quote(p.source))
	}
	return fmt.Errorf("%s fails: %s", quote(p.source), clip(err.Error()))
}

// names reports whether the expression has a key in its own text.
func (p *program) names(key string) (found bool) {
	ast.PostOrderVisit(p.parsed, ast.NewExprVisitor(func(e ast.Expr) {
		found = found || e.Kind() == ast.SelectKind && e.AsSelect().FieldName() == key || e.Kind() == ast.LiteralKind && textOf(e.AsLiteral()) == key
	}))
	return found
}

// Path is a field of a file: its keys, and for an item of a list the index as an int.
type Path []any

// Then returns the path of a key or an index below this one.
func (p Path) Then(step any) Path { return append(p[:len(p):len(p)], step) }

// Below returns the path that several keys lead to.
func (p Path) Below(keys ...string) Path {
	for _, key := range keys {
		p = p.Then(key)
	}
	return p
}

func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch key, isKey := step.(string); {
		case !isKey:
			fmt.Fprintf(&text, "[%d]", step)
		case !identifier.MatchString(key):
			fmt.Fprintf(&text, "[%q]", clip(key))
		default:
			text.WriteString("." + clip(key))
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
