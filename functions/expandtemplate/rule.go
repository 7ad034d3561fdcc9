package expandtemplate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
)

// writtenRule is one YAML document of a rule file, before validation. Users' saved files must keep working, so
// fields may only be added.
type writtenRule struct {
	Name        string                  `json:"name"`
	Owner       *writtenKind            `json:"owner"`
	Reference   string                  `json:"reference"`
	Template    *writtenKind            `json:"template"`
	Child       *writtenKind            `json:"child"`
	Parent      *writtenRelative        `json:"parent"`
	Cluster     *writtenRelative        `json:"cluster"`
	Labels      map[string]writtenValue `json:"labels"`
	Annotations map[string]writtenValue `json:"annotations"`

	RequireTemplate bool `json:"requireTemplate"`
}

type writtenKind struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
}

type writtenValue struct {
	From     string `json:"from"`
	CutAt    string `json:"cutAt"`
	Optional bool   `json:"optional"`
}

// rule is a validated writtenRule.
type rule struct {
	name                   string
	owner, template, child functions.Kind
	// parent (the owner's owner) and cluster are nil if the rule omits them.
	parent, cluster *relative
	reference       fieldPath
	values          []value
	// requireTemplate refuses a template that has no spec.template at all.
	requireTemplate bool
}

// value is a label or an annotation that the child takes from its owner or the parent.
type value struct {
	// section is labels or annotations.
	section, key string
	ofParent     bool
	field        fieldPath
	cutAt        string
	optional     bool
}

// fieldPath is the keys from an object's root to one field.
type fieldPath []string

func (p fieldPath) String() string { return strings.Join(p, ".") }

var (
	kindName  = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,59}$`)
	fieldName = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
)

func (w writtenRule) check() (*rule, error) {
	if len(validation.IsDNS1123Label(w.Name)) > 0 {
		return nil, errors.New("name: give the rule a name of up to 63 lower-case letters, digits and inner dashes")
	}
	r := &rule{name: w.Name, requireTemplate: w.RequireTemplate}
	var parentErr, clusterErr error
	r.parent, parentErr = w.Parent.check("parent")
	r.cluster, clusterErr = w.Cluster.check("cluster")
	if err := cmp.Or(
		w.Owner.check("owner", &r.owner), w.Template.check("template", &r.template), w.Child.check("child", &r.child),
		parentErr, clusterErr,
	); err != nil {
		return nil, err
	}
	var ok bool
	if r.reference, ok = parsePath(w.Reference); !ok || r.reference[0] == "metadata" {
		return nil, fmt.Errorf("reference: %q is not the path of a reference in the owner; write one such as spec.configRef", w.Reference)
	}
	if err := cmp.Or(r.addValues("labels", w.Labels), r.addValues("annotations", w.Annotations)); err != nil {
		return nil, err
	}
	if r.parent != nil && !slices.ContainsFunc(r.values, func(v value) bool { return v.ofParent }) {
		return nil, errors.New("parent: no label or annotation comes from it; add one, or remove parent")
	}
	return r, nil
}

// relatives returns the rule's parent and cluster, where it has them.
func (r *rule) relatives() []*relative {
	return slices.DeleteFunc([]*relative{r.parent, r.cluster}, func(k *relative) bool { return k == nil })
}

func (w *writtenKind) check(field string, into *functions.Kind) error {
	if w == nil {
		return fmt.Errorf("%s: missing; write {apiVersion: GROUP/VERSION, kind: KIND}", field)
	}
	version, err := schema.ParseGroupVersion(w.APIVersion)
	switch {
	case err != nil, len(validation.IsDNS1035Label(version.Version)) > 0, version.String() != w.APIVersion,
		w.APIVersion != "v1" && len(validation.IsDNS1123Subdomain(version.Group)) > 0:
		return fmt.Errorf("%s.apiVersion: write %q as GROUP/VERSION, such as cluster.x-k8s.io/v1beta1", field, w.APIVersion)
	case !kindName.MatchString(w.Kind):
		return fmt.Errorf("%s.kind: write %q as the objects do, in the singular and with a capital, such as Machine", field, w.Kind)
	case version.Group == "" && w.Kind == "Secret":
		return fmt.Errorf("%s.kind: a Secret's data would enter events and plans; use another kind", field)
	}
	// An ApiServerSource guesses the plural in the same way, and has no field to override it.
	plural, _ := meta.UnsafeGuessKindToResource(version.WithKind(w.Kind))
	*into = functions.Kind{APIVersion: w.APIVersion, Name: w.Kind, Resource: plural.Resource, Namespaced: true}
	return nil
}

func (r *rule) addValues(section string, written map[string]writtenValue) error {
	for _, key := range slices.Sorted(maps.Keys(written)) {
		if problems := validation.IsQualifiedName(key); len(problems) > 0 {
			return fmt.Errorf("%s: the key %q: %s", section, key, problems[0])
		}
		if key == clonedFromName || key == clonedFromGroupKind || section == "labels" && key == clusterName {
			return fmt.Errorf("%s.%s: every child gets this by convention; remove it", section, key)
		}
		w := written[key]
		source, path, _ := strings.Cut(w.From, ".")
		field, ok := parsePath(path)
		if !ok || source != "owner" && source != "parent" {
			return fmt.Errorf("%s.%s.from: write %q as owner.PATH or parent.PATH, such as parent.spec.version", section, key, w.From)
		}
		if source == "parent" && r.parent == nil {
			return fmt.Errorf("%s.%s.from: the rule has no parent; add parent: {apiVersion: GROUP/VERSION, kind: KIND}", section, key)
		}
		r.values = append(r.values, value{section, key, source == "parent", field, w.CutAt, w.Optional})
	}
	return nil
}

// parsePath splits at dots, except within the key of a label or an annotation.
func parsePath(text string) (_ fieldPath, ok bool) {
	for _, section := range []string{"labels", "annotations"} {
		if key, found := strings.CutPrefix(text, "metadata."+section+"."); found {
			return fieldPath{"metadata", section, key}, len(validation.IsQualifiedName(key)) == 0
		}
	}
	path := strings.Split(text, ".")
	return path, !slices.ContainsFunc(path, func(name string) bool { return !fieldName.MatchString(name) })
}
