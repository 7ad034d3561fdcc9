package yamlfn

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// This file keeps a tenant from borrowing the function's rights. Whoever owns a namespace controls every value in it, and
// so could point a computed namespace at anyone's Secret.

const anyNamespace = "*"

var errCrossesNamespaces = errors.New("is another namespace than the object's, and whoever may edit the object can choose it")

func (l *loader) readCrossNamespaces(namespaces field) {
	for _, item := range namespaces.items() {
		namespace := item.text()
		if namespace != anyNamespace && len(validation.IsDNS1123Label(namespace)) > 0 {
			item.refuse("%q is not the name of a namespace; write each name out, or '*' for all", namespace)
		}
		l.crossNamespaces = append(l.crossNamespaces, namespace)
	}
}

// findTenantsChoices notes the computed namespaces that the owner of the subject's namespace controls.
func (f *function) findTenantsChoices() {
	f.tenantsChoices = map[*expression.Template]bool{}
	if !f.hasHome() || slices.Contains(f.crossNamespaces, anyNamespace) {
		return
	}
	controlled := map[string]bool{}
	var controls func(template *expression.Template) bool
	controls = func(template *expression.Template) bool {
		return slices.ContainsFunc(template.Inputs(), func(input expression.Input) bool {
			if input.Variable == subjectVariable {
				// Some platforms let a tenant label and annotate its Namespace. None lets it take another's name.
				return f.subjects.Namespaced || input.Path != "metadata.name"
			}
			if _, known := controlled[input.Variable]; !known {
				r := f.readOf(input.Variable)
				controlled[input.Variable] = r == nil || f.atHome(r.place) || slices.ContainsFunc(r.templates(), controls)
			}
			return controlled[input.Variable]
		})
	}
	for _, r := range f.reads {
		f.tenantsChoices[r.namespace] = controls(r.namespace)
	}
	for _, c := range f.children {
		f.tenantsChoices[c.namespace] = controls(c.namespace)
	}
}

// readNamespaces returns all the namespaces that a read can be in, or nil for any.
func (f *function) readNamespaces(r *read) []string {
	if f.tenantsChoices[r.namespace] && !f.atHome(r.place) && len(f.within) > 0 {
		return union([][]string{slices.Concat(f.within, f.crossNamespaces)})
	}
	return f.namespacesOf(r.place)
}

func (e *evaluation) checkCrossing(template *expression.Template, namespace string) error {
	if !e.tenantsChoices[template] || namespace == keys.Home(e.key) || slices.Contains(e.crossNamespaces, namespace) {
		return nil
	}
	return &expression.FieldError{Path: template.Path(), Cause: fmt.Errorf("%s %w", e.quoted(template, namespace), errCrossesNamespaces)}
}
