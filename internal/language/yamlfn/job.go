package yamlfn

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// job is what a file does to the objects of one kind.
type job struct {
	*File
	subjects
	body
	// copied are the patch's fields that come from a Secret, and concealed those of each child.
	copied    copies
	concealed map[*child][]string
}

// subjects is one entry of for.
type subjects struct {
	entry       expression.Path
	subjectKind *kindName
	selector    labels.Selector
	namespaces  []string
	onlyNew     bool
}

// body is the part of a file that has expressions.
type body struct {
	// names are those of all variables.
	names []string
	reads []*read
	lets  map[string]*expression.Template
	// tracked is the map of lastChange, and record the child that holds what was seen of it.
	tracked *expression.Template
	record  *child

	when             *expression.Template
	holds            []hold
	patch, patchWhen *expression.Template
	// patched are the patch's fields.
	patched  []expression.Written
	children []*child
	// identified are the children that have an id, by their variable.
	identified map[string]*child
	deleteAt   *expression.Template
}

// hold is a condition under which an object is left alone.
type hold struct {
	condition, message *expression.Template
	reason             string
}

// place says where a subject's reads or children are. A nil namespace is the subject's.
type place struct {
	path                   expression.Path
	kind                   *kindName
	namespace, name, names *expression.Template
	// homeless, if set, is the namespace for a subject that is in none.
	homeless string
}

// read is a variable that stands for other objects. It has one of name, names and selector.
type read struct {
	place
	variable string
	selector *expression.Template
	// fixedSelector is set if the selector has no expression.
	fixedSelector labels.Selector
	optional      bool
}

type child struct {
	place
	body *expression.Template
	// written are the body's fields.
	written []expression.Written
	// item is the variable of forEach.
	item                 string
	forEach, when, adopt *expression.Template
	once                 bool
	// exact are the paths below which what others add is removed.
	exact []string
}

// addJob leaves out the patch and the children that are for other kinds, so that they bring this one no rights.
func (l *loader) addJob(entry subjects) {
	j := &job{File: l.File, subjects: entry, body: l.body, concealed: map[*child][]string{}}
	if j.rulesOut(j.patchWhen) {
		j.patch, j.patched = nil, nil
	}
	j.children = slices.DeleteFunc(slices.Clone(j.children), func(c *child) bool { return len(l.entriesOfFor) > 1 && j.rulesOut(c.when) })
	if len(j.children) == 0 {
		j.children = nil
	}
	l.checkSecrets(j)
	l.jobs = append(l.jobs, j)
}

// rulesOut reports whether a condition asks only for the subject's kind, and is false for this one.
func (j *job) rulesOut(condition *expression.Template) bool {
	beyondKind := func(input expression.Input) bool { return input.Path != "kind" }
	if !slices.Equal(condition.Variables(), []string{subjectVariable}) || slices.ContainsFunc(condition.Inputs(), beyondKind) {
		return false
	}
	scope := expression.NewScope(context.Background(), expression.NewGate(), func(string) (expression.Value, error) {
		return expression.Data(map[string]any{"kind": j.subjectKind.Name}), nil
	})
	holds, err := conditionOf(scope, condition)
	return err == nil && !holds
}

func (b *body) readOf(variable string) *read {
	if i := slices.IndexFunc(b.reads, func(r *read) bool { return r.variable == variable }); i >= 0 {
		return b.reads[i]
	}
	return nil
}

// kindIn returns the kind of the objects that a variable stands for.
func (j *job) kindIn(variable string) *kindName {
	if r := j.readOf(variable); r != nil {
		return r.kind
	}
	if c := j.identified[variable]; c != nil {
		return c.kind
	}
	return j.subjectKind
}

// templates returns those that say what is read. Some are nil.
func (r *read) templates() []*expression.Template {
	return []*expression.Template{r.namespace, r.name, r.names, r.selector}
}

// templates returns all of a child's. Some are nil.
func (c *child) templates() []*expression.Template {
	return []*expression.Template{c.forEach, c.when, c.adopt, c.body}
}

// feeds reports whether a child is computed from what is read.
func (r *read) feeds(c *child) bool {
	return slices.ContainsFunc(c.templates(), func(template *expression.Template) bool {
		return slices.ContainsFunc(template.Inputs(), func(input expression.Input) bool { return input.Variable == r.variable })
	})
}

// templates returns all of a body's.
func (b *body) templates() (all []*expression.Template) {
	for _, r := range b.reads {
		all = append(all, r.templates()...)
	}
	for _, name := range slices.Sorted(maps.Keys(b.lets)) {
		all = append(all, b.lets[name])
	}
	all = append(all, b.tracked, b.when)
	for _, h := range b.holds {
		all = append(all, h.condition, h.message)
	}
	all = append(all, b.patchWhen, b.patch, b.deleteAt)
	for _, c := range b.children {
		all = append(all, c.templates()...)
	}
	return slices.DeleteFunc(all, func(template *expression.Template) bool { return template == nil })
}
