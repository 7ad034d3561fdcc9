package yamlfn

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/internal/language/expression"
)

const (
	// maxNameLength leaves room for the suffixes of what is named after a function. A CronJob's name has at most 52.
	maxNameLength = 40
	// maxEntries limits each of read, let, hold and children.
	maxEntries = 64
)

// Parse checks and compiles a file's text. An error names the path, the line and the cure.
func Parse(path string, text []byte) (*File, error) {
	l := &loader{File: &File{source: source{path: path, text: text}, lets: map[string]*expression.Template{}}}
	decoded, err := l.decode()
	if err != nil {
		return nil, err
	}
	l.readAll(field{l, nil, decoded})
	if l.err == nil {
		l.trace()
	}
	if l.err == nil {
		l.checkSecrets()
	}
	if l.err == nil && len(l.UnknownKinds(nil)) == 0 {
		l.err = l.Check(nil)
	}
	if l.err != nil {
		return nil, l.err
	}
	return l.File, nil
}

// CheckName returns an error if a function cannot have a name.
func CheckName(name string) error {
	switch {
	case len(validation.IsDNS1035Label(name)) > 0 || len(name) > maxNameLength:
		return fmt.Errorf("%.80q cannot name a function; use up to %d lower-case letters, digits and dashes, with a letter first and no dash last", name, maxNameLength)
	case slices.Contains([]string{"chart", "crds", "doctor", "monitoring", "shared"}, name):
		return fmt.Errorf("the manifests have a folder %s of their own; choose another name", name)
	}
	return nil
}

// NameIsTaken is the error for a file that has the name of a function in Go.
func (f *File) NameIsTaken() error {
	return f.errorf(expression.Path{"function"}, "%s is a function of this program, which deploying the file would replace; choose another name", f.name)
}

func (l *loader) readAll(top field) {
	if top.at("kind").value != nil && top.at("function").value == nil {
		top.refuse("this is a Kubernetes object, not a function; give the file that starts with function: NAME")
	}
	top.only("function", "summary", "for", "read", "let", "when", "hold", "patch", "children", "delete", "mode", "maxRemovals", "holdsData", "crossNamespaces")
	l.name = top.at("function").required("my-function").text()
	if err := CheckName(l.name); err != nil {
		top.at("function").refuse("%w", err)
	}
	l.summary = strings.Join(strings.Fields(top.at("summary").text()), " ")
	l.declareVariables(top.at("read"), top.at("let"))
	l.readSubjects(top.at("for").required("{apiVersion: v1, kind: ConfigMap}"))
	l.readVariables(top.at("read"), top.at("let"))
	l.when = top.at("when").condition()
	for _, entry := range top.at("hold").entries() {
		l.holds = append(l.holds, l.readHold(entry))
	}
	l.readPatch(top.at("patch"))
	for _, entry := range top.at("children").entries() {
		l.readChild(entry)
	}
	if deletion := top.at("delete").only("at"); deletion.value != nil {
		l.readDeletion(deletion.at("at").required("${timestamp(object.metadata.creationTimestamp) + duration('24h')}"))
	}
	l.readCrossNamespaces(top.at("crossNamespaces"))
	l.readMode(top.at("mode"))
	l.readMaxRemovals(top.at("maxRemovals"))
	l.readHoldsData(top.at("holdsData"))
	if l.patch == nil && l.children == nil && l.deleteAt == nil {
		top.refuse("the function does nothing; add patch, children or delete")
	}
}

func (f field) entries() []field {
	items := f.items()
	if len(items) > maxEntries {
		f.refuse("there are more than %d entries; split the function", maxEntries)
	}
	return items
}

func (l *loader) readSubjects(subjects field) {
	subjects.only("apiVersion", "kind", "resource", "namespaced", "selector", "namespaces")
	l.subjectKind = l.readKind(subjects)
	for _, item := range subjects.at("namespaces").items() {
		if namespace := item.text(); len(validation.IsDNS1123Label(namespace)) > 0 {
			item.refuse("%q is not the name of a namespace; write each name out, with no pattern", namespace)
		} else if !slices.Contains(l.namespaces, namespace) {
			l.namespaces = append(l.namespaces, namespace)
		}
	}
	l.selector = labels.Everything()
	if selector := subjects.at("selector").template(); selector.Computed() {
		subjects.at("selector").refuse("this field cannot have an expression; put the condition in when")
	} else if selector != nil {
		l.selector = l.fixedSelector(selector)
	}
}

// constants is a scope for the templates that have no expression.
func constants() *expression.Scope {
	return expression.NewScope(context.Background(), expression.NewGate(), nil)
}

func (l *loader) fixedSelector(template *expression.Template) labels.Selector {
	selector, err := selectorOf(constants(), template)
	if l.fail(err); err == nil && strings.ContainsAny(selector.String(), "<>") {
		l.failf(template.Path(), "an ApiServerSource cannot select by < or >; compare in an expression")
	}
	return selector
}

// declareVariables makes the compiler, which must know every name before the first expression.
func (l *loader) declareVariables(reads, lets field) {
	var names []string
	for _, section := range []field{reads, lets} {
		keys := section.keys("names, each with its value below it")
		if len(keys) > maxEntries {
			section.refuse("there are more than %d entries; split the function", maxEntries)
			return
		}
		for _, name := range keys {
			if err := expression.CheckName(name); err != nil {
				section.at(name).refuse("%w", err)
			} else if name == subjectVariable || slices.Contains(names, name) {
				section.at(name).refuse("this name is taken; choose another")
			}
			names = append(names, name)
		}
	}
	if l.err == nil {
		l.compiler, l.err = expression.NewCompiler(append(names, subjectVariable))
	}
}

func (l *loader) readVariables(reads, lets field) {
	if l.err != nil {
		return
	}
	for _, name := range reads.keys("") {
		l.reads = append(l.reads, l.readRead(name, reads.at(name)))
	}
	for _, name := range lets.keys("") {
		l.lets[name] = lets.at(name).required("${object.metadata.name}").template()
	}
}

func (l *loader) readRead(variable string, entry field) *read {
	entry.only("apiVersion", "kind", "resource", "namespaced", "namespace", "name", "names", "selector", "optional")
	r := &read{variable: variable, place: place{path: entry.path, kind: l.readKind(entry)}}
	r.namespace, r.name, r.names = entry.at("namespace").template(), entry.at("name").template(), entry.at("names").template()
	r.selector, r.optional = entry.at("selector").template(), entry.at("optional").flag()
	switch ways := slices.DeleteFunc([]*expression.Template{r.name, r.names, r.selector}, func(t *expression.Template) bool { return t == nil }); {
	case len(ways) != 1:
		entry.refuse("say which objects to read by exactly one of name, names and selector")
	case r.names != nil && r.names.Items() == nil && (r.names.Source() == "" || !r.names.Gives(cel.ListType(cel.DynType))):
		entry.at("names").refuse("this must be a list, or one expression that gives a list; for one object, use name")
	case r.selector != nil && r.optional:
		entry.at("optional").refuse("a selector may always find nothing; remove this field")
	case r.selector != nil && !r.selector.Computed():
		r.fixedSelector = l.fixedSelector(r.selector)
	}
	l.checkPlace(r.place)
	return r
}

func (l *loader) checkPlace(p place) {
	if namespace, literal := l.checkText(p.namespace).Literal(); literal {
		l.fail(checkNamespace(p.namespace.Path(), namespace))
	}
	for _, template := range append([]*expression.Template{p.name}, p.names.Items()...) {
		if name, literal := l.checkText(template).Literal(); literal {
			l.fail(checkObjectName(template.Path(), name))
		}
	}
}
