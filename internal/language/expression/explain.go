package expression

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"

	"github.com/clusterfn/clusterfn/internal/text/nearest"
)

var (
	undeclared = regexp.MustCompile(`^undeclared reference to '([^']*)'`)
	// unquotedKey matches the key of a label or the like after a dot, where CEL reads its - or / as arithmetic.
	unquotedKey = regexp.MustCompile(`\b(labels|annotations|data|matchLabels|nodeSelector)\.\??([\w.]+[-/][\w./-]*\w)`)
	// unquotedField is the same for any map.
	unquotedField = regexp.MustCompile(`(\w+)\.\??(\w+(-\w+)+)`)
)

// explain adds a cure to the first of CEL's complaints.
func (c *Compiler) explain(source string, issues *cel.Issues) error {
	first := issues.Errors()[0]
	var name string
	if match := undeclared.FindStringSubmatch(first.Message); match != nil {
		name = match[1]
	}
	key := unquotedKey.FindStringSubmatch(source)
	if key == nil && name != "" {
		key = unquotedField.FindStringSubmatch(source)
	}
	switch {
	case name != "" && regexp.MustCompile(`\b`+regexp.QuoteMeta(name)+`\s*\(`).MatchString(source):
		return fmt.Errorf("%s: there is no function %s; %s", quote(source), name, c.functionCure(name))
	case key != nil && strings.Contains(first.Message, "has()"):
		return fmt.Errorf("%s: has cannot take the key %s; write '%[2]s' in %s", quote(source), key[2], key[1])
	case key != nil && name != "" && strings.Contains(key[2], name):
		return fmt.Errorf("%s: CEL reads %s as arithmetic; write %s['%[2]s']", quote(source), key[2], key[1])
	case name != "" && c.fieldsOf(name) != nil && strings.Contains(source, name+".?"):
		return fmt.Errorf("%s: each of %s is always there, though it may be null; leave out the ? after %[2]s", quote(source), name)
	case name != "" && c.fieldsOf(name) != nil:
		return fmt.Errorf("%s: of %s, the file has only %s; use one of those", quote(source), name, strings.Join(c.fieldsOf(name), ", "))
	case name != "":
		return fmt.Errorf("%s: the name %s is unknown; use %s, add it to read or let, or write $${ for a plain ${",
			quote(source), name, strings.Join(slices.Sorted(slices.Values(c.variables)), ", "))
	case strings.HasPrefix(source, "{") && strings.HasSuffix(source, "}") && !strings.Contains(source, ":"):
		return fmt.Errorf("%s: an expression has one pair of braces; write %s", quote(source), quote(strings.Trim(source, "{}")))
	}
	complaint, _, _ := strings.Cut(first.Message, " expecting {") // The tokens that follow are in the grammar's own words.
	if column := first.Location.Column(); column >= 0 && first.Location.Line() == 1 {
		complaint += fmt.Sprintf(", at character %d", column+1)
	}
	return fmt.Errorf("%s: %s; correct the expression, which is CEL", quote(source), clip(complaint))
}

// fieldsOf returns the variables that start with a name and a dot.
func (c *Compiler) fieldsOf(name string) (variables []string) {
	for _, variable := range c.variables {
		if strings.HasPrefix(variable, name+".") {
			variables = append(variables, variable)
		}
	}
	return variables
}

func (c *Compiler) functionCure(name string) string {
	if name == "now" {
		return "an expression cannot read the time, so ask after(time) or within(window), or give the time to delete.at"
	}
	known := slices.Collect(maps.Keys(c.env.Functions()))
	for _, macro := range c.env.Macros() {
		known = append(known, macro.Function())
	}
	if meant, found := nearest.Name(name, known); found {
		return "did you mean " + meant + "?"
	}
	return "use one of CEL's own, or one that docs/write/expressions.md lists"
}
