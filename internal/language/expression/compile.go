// Package expression compiles and evaluates the ${…} expressions of a function in YAML. They are CEL.
//
// An evaluation is repeatable, and cannot hang or exhaust the process. cel-go's own cost limit does not give
// that: it counts a call after making it, and takes the comparison of two large objects to be cheap.
package expression

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/ext"
	"k8s.io/apiserver/pkg/cel/library"
)

const (
	maxExpressionBytes = 4 << 10
	// maxSourceBytes bounds the time that one file takes to compile.
	maxSourceBytes = 32 << 10
	maxNesting     = 64
	// maxCopyingMacros is low because each such macro doubles the expression before it.
	maxCopyingMacros = 6
)

var copyingMacro = regexp.MustCompile(`\bopt(Flat)?Map\b`)

// language pins each library's version, so that no upgrade adds a function whose cost is not known.
var language = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.OptionalTypes(cel.OptionalTypesVersion(2)), cel.CrossTypeNumericComparisons(true), cel.DefaultUTCTimeZone(true),
		ext.Strings(ext.StringsVersion(4), ext.StringsMaxPrecision(100)), ext.Lists(ext.ListsVersion(2)), ext.Sets(ext.SetsVersion(0)),
		ext.Encoders(ext.EncodersVersion(0)), ext.TwoVarComprehensions(ext.TwoVarComprehensionsVersion(0)), library.Lists(library.ListsVersion(0)),
		library.Quantity(), library.URLs(), library.IP(), library.CIDR(), library.SemverLib(library.SemverVersion(1)),
		cel.ParserRecursionLimit(maxNesting), cel.ParserErrorRecoveryLimit(1), cel.ASTValidators(cel.ValidateTimestampLiterals()),
		declareOwnFunctions,
		cel.Function(stepFunction, cel.Overload("step_int", []*cel.Type{cel.IntType}, cel.BoolType)),
		cel.Function(rangeFunction, cel.Overload("range_dyn", []*cel.Type{cel.DynType}, cel.DynType)),
		cel.Function(keyFunction, cel.Overload("key_dyn", []*cel.Type{cel.DynType}, cel.DynType)),
	)
})

// Compiler compiles the expressions of one file.
type Compiler struct {
	env       *cel.Env
	variables []string
	compiled  map[string]*program
	bytes     *int
}

// NewCompiler returns a compiler for expressions that may use these variables. A name may have one dot, as params.size has.
func NewCompiler(variables []string) (*Compiler, error) {
	env, err := language()
	if err != nil {
		return nil, err
	}
	return (&Compiler{env: env, bytes: new(int)}).With(variables...)
}

// With returns a compiler for a part of the same file, which has further variables.
func (c *Compiler) With(variables ...string) (*Compiler, error) {
	var declared []cel.EnvOption
	for _, name := range variables {
		declared = append(declared, cel.Variable(name, cel.DynType))
	}
	env, err := c.env.Extend(declared...)
	return &Compiler{env: env, variables: slices.Concat(c.variables, variables), compiled: map[string]*program{}, bytes: c.bytes}, err
}

// program is one compiled expression.
type program struct {
	cel.Program
	source string
	// parsed is the expression as it was written, with its macros expanded.
	parsed ast.Expr
	result *cel.Type
	// variables are those that it names.
	variables []string
	// trace is set by a [Tracer].
	trace
}

func (c *Compiler) program(source string) (*program, error) {
	if known := c.compiled[source]; known != nil {
		return known, nil
	}
	*c.bytes += len(source) + len("${}")
	switch {
	case source == "":
		return nil, errors.New("${} is empty; put an expression in it, or write $${ for a plain ${")
	case len(source) > maxExpressionBytes:
		return nil, fmt.Errorf("an expression is longer than the limit of %d KiB; move parts of it to let", maxExpressionBytes>>10)
	case *c.bytes > maxSourceBytes:
		return nil, fmt.Errorf("the expressions together pass the limit of %d KiB; split the function", maxSourceBytes>>10)
	case len(copyingMacro.FindAllString(source, maxCopyingMacros+1)) > maxCopyingMacros:
		return nil, fmt.Errorf("an expression has more than %d of optMap and optFlatMap; move parts of it to let", maxCopyingMacros)
	}
	tree, issues := c.env.Parse(source)
	if issues.Err() != nil {
		return nil, c.explain(source, issues)
	}
	compiled := &program{source: source, parsed: ast.NewExprFactory().CopyExpr(tree.NativeRep().Expr())}
	instrument(tree.NativeRep())
	if tree, issues = c.env.Check(tree); issues.Err() != nil {
		return nil, c.explain(source, issues)
	}
	var err error
	if compiled.Program, err = c.env.Program(tree, cel.CustomDecoratorV2(metered)); err != nil {
		return nil, fmt.Errorf("%s: %w", quote(source), err)
	}
	for _, reference := range tree.NativeRep().ReferenceMap() {
		if slices.Contains(c.variables, reference.Name) {
			compiled.variables = append(compiled.variables, reference.Name)
		}
	}
	compiled.result, c.compiled[source] = tree.OutputType(), compiled
	return compiled, nil
}

func quote(source string) string { return "${" + clip(strings.Join(strings.Fields(source), " ")) + "}" }

func clip(text string) string {
	const most = 160
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

var (
	identifier = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)
	// libraries are the prefixes of functions.
	libraries = strings.Fields(`base64 cel google lists optional sets strings`)
	keywords  = strings.Fields(`true false null in`)
	// reserved are CEL's further words, and its types.
	reserved = strings.Fields(`as break const continue else for function if import let loop package namespace
		return var void while bool bytes double dyn int list map null_type string type uint optional_type`)
)

// CheckName returns an error if an expression could not refer to a variable of this name. Fewer names are taken after a dot.
func CheckName(name string, afterDot bool) error {
	switch {
	case !identifier.MatchString(name):
		return errors.New("an expression could not refer to this name; use a letter, and then letters, digits and _")
	case slices.Contains(keywords, name), !afterDot && (slices.Contains(reserved, name) || slices.Contains(libraries, name)):
		return errors.New("this name means something else in CEL; choose another")
	}
	return nil
}
