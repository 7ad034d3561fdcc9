package yamlfn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// function is a job whose kinds are settled.
type function struct {
	*job
	kindOf   map[*kindName]functions.Kind
	subjects functions.Kind
	// sharesEvents says that the function also gets the events that other functions have asked for.
	sharesEvents bool
	// home is the namespace in which the function is installed.
	home string
	// within are the namespaces of the subjects: the file's, as far as the settings allow. Empty means all.
	within []string
	// tenantsChoices are the namespaces of reads and children that are kept to the subject's, and to crossNamespaces.
	tenantsChoices map[*expression.Template]bool
	// named are the annotations that the file names.
	named sets.Set[string]
	// inputsOf has, for each read, the paths that hold all that expressions use of its objects.
	inputsOf map[*read][]string
	// lists are those that every subject merges by key.
	lists listKeys
	// learnsListKeys says that the keys of further lists come from each subject's managedFields. The API server writes
	// those by the CRD's x-kubernetes-list-map-keys, so a pod needs no schema.
	learnsListKeys bool
}

// Check returns the mistakes that show once the kinds are settled with these entries of [KindsVariable].
func (f *File) Check(pins []string) error {
	_, err := f.bind(pins)
	return err
}

// bind settles the kinds, and makes the checks that depend on their scope.
func (f *File) bind(pins []string) (all []*function, _ error) {
	kinds, err := f.settleKinds(pins)
	if err != nil {
		return nil, err
	}
	for _, j := range f.jobs {
		bound := &function{job: j, kindOf: kinds, subjects: kinds[j.subjectKind], within: j.namespaces}
		if err := bound.complete(); err != nil {
			return nil, err
		}
		all = append(all, bound)
	}
	return all, nil
}

func (f *function) complete() error {
	if len(f.namespaces) > 0 && !f.subjects.Namespaced {
		return f.errorf(f.entry.Then("namespaces"), "a %s is in no namespace; remove this field, and use selector or when", f.subjects.Name)
	}
	f.named = f.namedAnnotations()
	f.lists = listKeysOf(f.subjects)
	f.learnsListKeys = !slices.Contains(builtIn, f.subjects) && writesOutList(f.patch)
	f.findTenantsChoices()
	f.findInputs()
	err := f.checkLists(f.patch, "")
	for _, r := range f.reads {
		err = cmp.Or(err, f.checkScope(r.place))
	}
	for _, c := range f.children {
		err = cmp.Or(err, f.checkScope(c.place))
	}
	return cmp.Or(err, f.checkOffspring())
}

// confine keeps a function to the subjects in some namespaces, if any are given.
func confine(all []*function, namespaces []string) (confined []*function, _ error) {
	const setting = "CLUSTERFN_WATCH_NAMESPACES"
	if len(namespaces) == 0 {
		return all, nil
	}
	for _, f := range all {
		if !f.hasHome() {
			return nil, fmt.Errorf("%s cannot confine this function, since a %s is in no namespace; remove the setting, and use for.selector", setting, f.subjects.Name)
		}
		f.within = slices.DeleteFunc(slices.Clone(namespaces), func(namespace string) bool {
			return len(f.namespaces) > 0 && !slices.Contains(f.namespaces, namespace)
		})
		if len(f.within) > 0 {
			confined = append(confined, f)
		}
	}
	if confined == nil {
		return nil, fmt.Errorf("%s names none of for.namespaces, which are %s; name one of those", setting, strings.Join(all[0].namespaces, ", "))
	}
	return confined, nil
}

// hasHome reports whether each subject is in a namespace, or is one.
func (f *function) hasHome() bool { return f.subjects.Namespaced || f.subjects == functions.Namespaces }

// atHome reports whether a place is always in the subject's namespace.
func (f *function) atHome(p place) bool {
	home := "object.metadata.namespace"
	if f.subjects == functions.Namespaces {
		home = "object.metadata.name"
	}
	return f.kindOf[p.kind].Namespaced && f.hasHome() && (p.namespace == nil || p.namespace.Source() == home)
}

// namespacesOf returns all the namespaces that a place can be in, or nil for any.
func (f *function) namespacesOf(p place) []string {
	if namespace, literal := p.namespace.Literal(); literal {
		return []string{namespace}
	}
	if f.atHome(p) {
		return f.within
	}
	if p.homeless != "" {
		return []string{p.homeless}
	}
	return nil
}

// fixedNames returns all the names that a place can have, or nil for any.
func (p place) fixedNames() (names []string) {
	for _, template := range p.nameTemplates() {
		name, literal := template.Literal()
		if !literal {
			return nil
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p place) nameTemplates() []*expression.Template {
	if p.name != nil {
		return []*expression.Template{p.name}
	}
	return p.names.Items()
}

func (f *function) checkScope(p place) error {
	switch kind := f.kindOf[p.kind]; {
	case !kind.Namespaced && p.namespace != nil:
		return f.errorf(p.namespace.Path(), "a %s is in no namespace; remove this field", kind.Name)
	case kind.Namespaced && p.namespace == nil && p.homeless == "" && !f.hasHome() && (p.name != nil || p.names != nil):
		return f.errorf(p.path, "a %s is in no namespace, so that of this %s has no default; add namespace", f.subjects.Name, kind.Name)
	}
	return nil
}

// checkOffspring refuses children that could be selected in their turn, and so get children of their own, without end.
func (f *function) checkOffspring() error {
	reached := []*job{f.job}
	for i := 0; i < len(reached); i++ {
		for _, c := range reached[i].children {
			for _, next := range f.jobs {
				switch {
				case !next.maySelect(c):
				case next == f.job:
					return f.errorf(c.path, "this child is a %s that the function would work on too, and so on without end; add !%s to for.selector, in quotes",
						f.subjects.Name, marks.FunctionLabel)
				case !slices.Contains(reached, next):
					reached = append(reached, next)
				}
			}
		}
	}
	return nil
}

// selectsNoChild reports whether the function has children of the subjects' kind, and none can be a subject.
func (j *job) selectsNoChild() (hasSome bool) {
	for _, parent := range j.jobs {
		for _, c := range parent.children {
			if j.maySelect(c) {
				return false
			}
			hasSome = hasSome || c.kind == j.subjectKind
		}
	}
	return hasSome
}

func (j *job) maySelect(c *child) bool {
	namespace, literal := c.namespace.Literal()
	if c.kind != j.subjectKind || literal && len(j.namespaces) > 0 && !slices.Contains(j.namespaces, namespace) {
		return false
	}
	stated := c.body.Field("metadata", "labels")
	requirements, _ := j.selector.Requirements()
	for _, requirement := range requirements {
		key, known := requirement.Key(), labels.Set{}
		if !c.once {
			known = labels.Set{marks.FunctionLabel: j.name, marks.OwnerLabel: "any"}
		}
		if !known.Has(key) {
			value, literal := stated.Field(key).Literal()
			if literal {
				known[key] = value
			} else if stated.Source() != "" || stated.Field(key).Computed() {
				continue
			}
		}
		if !requirement.Matches(known) {
			return false
		}
	}
	return true
}
