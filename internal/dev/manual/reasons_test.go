package manual_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

var (
	camelCase = regexp.MustCompile(`^[A-Z][A-Za-z]+$`)
	// firstCell is the start of a table's row, which can have several reasons.
	firstCell     = regexp.MustCompile("(?m)^\\| `[^|]+")
	warningInCase = regexp.MustCompile(`(?m)^\s*warning \S+ (\w+):`)
	holdInFile    = regexp.MustCompile(`(?m)^\s+reason: (\w+)$`)
)

// A reason can reach a Warning by way of a variable or a condition. So it is looked for in the code, and also in what
// the cases expect.
func TestTroubleshootingHasEveryWarningsReason(t *testing.T) {
	reasons := reasonsInCode(t)
	for suffix, pattern := range map[string]*regexp.Regexp{".case.yaml": warningInCase, ".fn.yaml": holdInFile} {
		for name, text := range filesEndingIn(t, suffix) {
			if !strings.HasPrefix(name, "functions/") && !strings.HasPrefix(name, "catalog/") {
				continue // Examples and tests have reasons of their own.
			}
			for _, found := range pattern.FindAllStringSubmatch(text, -1) {
				reasons[found[1]] = name
			}
		}
	}
	for _, known := range []string{"Braked", "DriverMissing", "ExpressionFailed", "BadTargets"} {
		if reasons[known] == "" {
			t.Errorf("the search has missed %s", known)
		}
	}
	listed := strings.Join(firstCell.FindAllString(filesEndingIn(t, ".md")["docs/troubleshooting.md"], -1), " ")
	for reason, file := range reasons {
		if !strings.Contains(listed, "`"+reason+"`") {
			t.Errorf("docs/troubleshooting.md has no row for %s, of %s", reason, file)
		}
	}
}

// emitsEvents is false for the checks of doctor and remove, whose findings are only printed.
func emitsEvents(file string) bool {
	printedOnly := slices.Contains([]string{"doctor.go", "checks.go", "removal.go"}, path.Base(file))
	inPod := strings.HasPrefix(file, "functions/") || strings.HasPrefix(file, "internal/control/") || strings.HasPrefix(file, "internal/language/")
	return inPod && !printedOnly && !strings.HasSuffix(file, "_test.go")
}

// reasonsInCode returns the constants that are passed as the reason to Warn, or to any function that passes its
// parameter "reason" on to Warn. Each comes with a file that has it.
func reasonsInCode(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]*ast.File{}
	constants := map[string]string{}
	for name, text := range filesEndingIn(t, ".go") {
		if !emitsEvents(name) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		testbed.Must(t, err)
		files[name] = file
		for node := range ast.Preorder(file) {
			if spec, isValue := node.(*ast.ValueSpec); isValue && len(spec.Values) == len(spec.Names) {
				for i, constant := range spec.Names {
					constants[file.Name.Name+"."+constant.Name] = textOf(spec.Values[i], "", nil)
				}
			}
		}
	}
	warners := findWarners(files)
	reasons := map[string]string{}
	for name, file := range files {
		for _, argument := range warners.argumentsIn(file) {
			if reason := textOf(argument, file.Name.Name, constants); camelCase.MatchString(reason) {
				reasons[reason] = name
			}
		}
	}
	return reasons
}

// warners has the position of the reason among the arguments of each function that warns, by the function's name.
type warners map[string]int

func findWarners(files map[string]*ast.File) warners {
	found := warners{"Warn": 0}
	for known := 0; known < len(found); {
		known = len(found)
		for _, file := range files {
			for _, declaration := range file.Decls {
				if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
					found.addIfItWarns(function)
				}
			}
		}
	}
	return found
}

func (w warners) addIfItWarns(function *ast.FuncDecl) {
	var parameters []string
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			parameters = append(parameters, name.Name)
		}
	}
	position := slices.Index(parameters, "reason")
	if position >= 0 && slices.ContainsFunc(w.argumentsIn(function), func(argument ast.Expr) bool { return lastName(argument) == "reason" }) {
		w[function.Name.Name] = position
	}
}

func (w warners) argumentsIn(root ast.Node) (reasons []ast.Expr) {
	for node := range ast.Preorder(root) {
		if call, isCall := node.(*ast.CallExpr); isCall {
			if position, warns := w[lastName(call.Fun)]; warns && position < len(call.Args) {
				reasons = append(reasons, call.Args[position])
			}
		}
	}
	return reasons
}

func lastName(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// textOf returns the value of a string that is a literal, a constant, or a conversion of one.
func textOf(expression ast.Expr, inPackage string, constants map[string]string) string {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.Ident:
		return constants[inPackage+"."+e.Name]
	case *ast.SelectorExpr:
		return constants[lastName(e.X)+"."+e.Sel.Name]
	case *ast.CallExpr:
		if lastName(e.Fun) == "string" {
			return textOf(e.Args[0], inPackage, constants)
		}
	}
	return ""
}
