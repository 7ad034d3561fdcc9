package expandtemplate

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	kjson "sigs.k8s.io/json"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// maxRules is generous: each rule brings up to five sources, each of which is a pod.
const maxRules = 100

type rules []*rule

func (all rules) where(keep func(*rule) bool) rules {
	return slices.DeleteFunc(slices.Clone(all), func(r *rule) bool { return !keep(r) })
}

func (all rules) ownedBy(kind functions.Kind) rules {
	return all.where(func(r *rule) bool { return r.owner == kind })
}

// readRules reads a rule file, which has one YAML document for each rule.
func readRules(file string, text []byte) (all rules, _ error) {
	documents, err := yamlfile.Split(file, text)
	switch {
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return nil, fmt.Errorf("%s: there is no rule in it; add one, or unset CLUSTERFN_RULES for the built-in rule", file)
	case len(documents) > maxRules:
		return nil, documents[maxRules].Errorf("more than the limit of %d rules; remove some", maxRules)
	}
	for i, document := range documents {
		var written writtenRule
		if all, err = all.with(document.JSON, &written); err == nil {
			continue
		}
		if written.Name == "" {
			return nil, document.Errorf("rule %d: %w", i+1, err)
		}
		return nil, document.Errorf("rule %q: %w", written.Name, err)
	}
	return all, nil
}

// with decodes a document into written, as far as it can, and adds the rule if all is well.
func (all rules) with(document []byte, written *writtenRule) (rules, error) {
	if err := written.decode(document); err != nil {
		return nil, err
	}
	added, err := written.check()
	if err != nil {
		return nil, err
	}
	for _, other := range all {
		if err := added.clashWith(other); err != nil {
			return nil, err
		}
	}
	all = append(all, added)
	if err := all.checkVersions(added); err != nil {
		return nil, err
	}
	if loop := all.chain(added, added, map[*rule]bool{}); loop != nil {
		return nil, fmt.Errorf("child: the rules feed each other in a loop: %s; remove one of them", strings.Join(loop, ", "))
	}
	return all, nil
}

func (w *writtenRule) decode(document []byte) error {
	if document[0] != '{' {
		return errors.New("write each rule as a mapping that starts with name:, and put --- between rules")
	}
	unknown, err := kjson.UnmarshalStrict(document, w)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: a YAML %s does not belong here; see docs/functions/expand-template.md for the form of a rule", mistyped.Field, mistyped.Value)
	}
	if len(unknown) > 0 {
		return fmt.Errorf("%w; correct or remove it", unknown[0])
	}
	return err
}

func (r *rule) clashWith(other *rule) error {
	sameReference := slices.Equal(r.reference, other.reference)
	switch {
	case r.name == other.name:
		return errors.New("name: an earlier rule has it; rename one")
	case r.owner == other.owner && sameReference && r.template == other.template:
		return fmt.Errorf("template: rule %q expands the same kind for the same reference; keep one", other.name)
	case r.owner == other.owner && !sameReference && r.child == other.child:
		return fmt.Errorf("child: rule %q gives this owner a %s too, and both would have the owner's name; keep one", other.name, r.child.Name)
	}
	return nil
}

// part is a kind, and the field of a rule that names it.
type part struct {
	field string
	kind  *functions.Kind
}

// parts are the kinds that the rule has sources for.
func (r *rule) parts() []part {
	parts := []part{{"owner", &r.owner}, {"template", &r.template}, {"child", &r.child}}
	if r.parent.hasSource() {
		parts = append(parts, part{"parent", &r.parent.Kind})
	}
	if r.cluster.hasSource() {
		parts = append(parts, part{"cluster", &r.cluster.Kind})
	}
	return parts
}

// checkVersions keeps each kind to one version, so that equal kinds compare equal.
func (all rules) checkVersions(added *rule) error {
	for _, other := range all {
		for _, theirs := range other.parts() {
			for _, ours := range added.parts() {
				if *ours.kind != *theirs.kind && ours.kind.GroupKind() == theirs.kind.GroupKind() {
					return fmt.Errorf("%s.apiVersion: rule %q has %s at %s; use one version of a kind", ours.field, other.name, theirs.kind.Name, theirs.kind.APIVersion)
				}
			}
		}
	}
	return nil
}

// chain looks for a path of rules, each making the owner or template of the next, that leads from one rule
// to another. It describes the path, or returns nil.
func (all rules) chain(from, to *rule, seen map[*rule]bool) []string {
	seen[from] = true
	for _, next := range all {
		if from.child != next.owner && from.child != next.template {
			continue
		}
		link := []string{fmt.Sprintf("%q makes a %s for %q", from.name, from.child.Name, next.name)}
		if next == to {
			return link
		}
		if !seen[next] {
			if rest := all.chain(next, to, seen); rest != nil {
				return append(link, rest...)
			}
		}
	}
	return nil
}
