package yamlfn

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/config"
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
	return parse(path, text, nil, config.Settings{}.Namespace())
}

func parse(path string, text []byte, given map[string]string, installedIn string) (*File, error) {
	l := &loader{File: &File{source: source{path: path, text: text}, given: given, installedIn: installedIn}}
	l.lets, l.identified = map[string]*expression.Template{}, map[string]*child{}
	decoded, err := l.decode()
	if err != nil {
		return nil, err
	}
	l.readAll(field{l, nil, decoded})
	if l.err == nil {
		l.trace()
	}
	for _, entry := range l.entriesOfFor {
		if l.err == nil {
			l.addJob(entry)
		}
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
	top.only("function", "summary", "params", "for", "read", "let", "lastChange", "when", "hold", "patch", "children", "delete",
		"mode", "maxRemovals", "holdsData", "crossNamespaces")
	l.name = top.at("function").required("my-function").text()
	if err := CheckName(l.name); err != nil {
		top.at("function").refuse("%w", err)
	}
	l.summary = strings.Join(strings.Fields(top.at("summary").text()), " ")
	l.readParams(top.at("params"))
	l.declareVariables(top)
	l.readFor(top.at("for").required("{apiVersion: v1, kind: ConfigMap}"))
	l.readVariables(top.at("read"), top.at("let"))
	l.when = top.at("when").condition()
	for _, entry := range top.at("hold").entries() {
		l.holds = append(l.holds, l.readHold(entry))
	}
	l.readPatch(top.at("patch"))
	for _, entry := range top.at("children").entries() {
		l.readChild(entry)
	}
	l.readLastChange(top.at("lastChange"))
	if deletion := top.at("delete").only("at"); deletion.value != nil {
		l.readDeletion(deletion.at("at").required("${timestamp(object.metadata.creationTimestamp) + duration('24h')}"))
	}
	l.readCrossNamespaces(top.at("crossNamespaces").settled(ofNamespaces))
	l.readMode(top.at("mode"))
	l.readMaxRemovals(top.at("maxRemovals"))
	l.readHoldsData(top.at("holdsData"))
	if l.patch == nil && top.at("children").value == nil && l.deleteAt == nil {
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

func (l *loader) readFor(stated field) {
	entries := []field{stated}
	if _, isList := stated.value.([]any); isList {
		entries = stated.entries()
	}
	for _, entry := range entries {
		next := l.readSubjects(entry)
		if slices.ContainsFunc(l.entriesOfFor, func(earlier subjects) bool { return earlier.subjectKind == next.subjectKind }) {
			entry.refuse("an earlier entry is for %s too; make one of the two, and put what differs in when", next.subjectKind.Name)
		}
		l.entriesOfFor = append(l.entriesOfFor, next)
	}
}

func (l *loader) readSubjects(entry field) subjects {
	entry.only("apiVersion", "kind", "resource", "namespaced", "selector", "namespaces", "onlyNew")
	s := subjects{entry: entry.path, subjectKind: l.readKind(entry), selector: labels.Everything(), onlyNew: entry.at("onlyNew").flag()}
	for _, item := range entry.at("namespaces").settled(ofNamespaces).items() {
		if namespace := item.text(); len(validation.IsDNS1123Label(namespace)) > 0 {
			item.refuse("%q is not the name of a namespace; write each name out, with no pattern", namespace)
		} else if !slices.Contains(s.namespaces, namespace) {
			s.namespaces = append(s.namespaces, namespace)
		}
	}
	if selector := entry.at("selector").settled(ofSelector).template(); selector.Computed() {
		entry.at("selector").refuse("this field cannot have an expression, but for params; put the condition in when")
	} else if selector != nil {
		s.selector = l.fixedSelector(selector)
	}
	return s
}

// constants is a scope for the templates that have no expression, or only some over params.
func (f *File) constants() *expression.Scope {
	return expression.NewScope(context.Background(), expression.NewGate(), f.paramValue)
}

func (l *loader) fixedSelector(template *expression.Template) labels.Selector {
	selector, err := selectorOf(l.constants(), template)
	if l.fail(err); err == nil && strings.ContainsAny(selector.String(), "<>") {
		l.failf(template.Path(), "an ApiServerSource cannot select by < or >; compare in an expression")
	}
	return selector
}

// declareVariables makes the compiler, which must know every name before the first expression.
func (l *loader) declareVariables(top field) {
	l.names = []string{subjectVariable}
	for _, p := range l.params {
		l.names = append(l.names, paramsPrefix+p.Name)
	}
	for _, name := range top.at("lastChange").names() {
		l.names = append(l.names, lastChangePrefix+name)
	}
	for _, entry := range top.at("children").entries() {
		if id := entry.at("id"); id.value != nil {
			l.declare(id, childrenPrefix, id.text())
		}
	}
	for _, section := range []field{top.at("read"), top.at("let")} {
		for _, name := range section.names() {
			l.declare(section.at(name), "", name)
		}
	}
	if l.err == nil {
		l.compiler, l.err = expression.NewCompiler(l.names)
	}
}

func (l *loader) declare(at field, prefix, name string) {
	l.checkUnused(at, prefix, name)
	l.names = append(l.names, prefix+name)
}

// checkUnused leaves params, children and lastChange free as names in a file that has no such variables.
func (l *loader) checkUnused(at field, prefix, name string) {
	if err := expression.CheckName(name, prefix != ""); err != nil {
		at.refuse("%w", err)
	} else if slices.ContainsFunc(l.names, func(taken string) bool { return strings.HasPrefix(taken+".", prefix+name+".") }) {
		at.refuse("this name is taken; choose another")
	}
}

// names returns the keys of a map of variables.
func (f field) names() []string {
	keys := f.keys("names, each with its value below it")
	if len(keys) > maxEntries {
		f.refuse("there are more than %d entries; split the function", maxEntries)
		return nil
	}
	for _, name := range keys {
		if err := expression.CheckName(name, true); err != nil {
			f.at(name).refuse("%w", err)
		}
	}
	return keys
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
	r.namespace = entry.at("namespace").settled(ofNamespace).template()
	r.name = entry.at("name").settled(ofName).template()
	r.names = entry.at("names").settled(ofOther).template()
	r.selector = entry.at("selector").settled(ofSelector).template()
	r.optional = entry.at("optional").flag()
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
