// Package expandtemplate gives every owner its own copy of the template that it names, in the
// manner of Cluster API. Rules say which kinds take part.
package expandtemplate

import (
	"context"
	_ "embed" // For settings.env and the built-in rule.
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

var (
	//go:embed settings.env
	shippedSettings string
	//go:embed byoh.yaml
	builtInRules []byte
)

// Function returns expand-template.
func Function() functions.Function {
	return functions.Function{
		Name:     "expand-template",
		Summary:  "Gives every owner its own copy of a template",
		Image:    "ko://github.com/clusterfn/clusterfn/cmd/expand-template",
		Settings: shippedSettings,
		Declare:  declare,
	}
}

func declare(from config.Settings) (functions.Declaration, error) {
	all, err := rulesFrom(from)
	if err != nil {
		return functions.Declaration{}, err
	}
	d := functions.Declaration{
		Invariant:    all.checkWrite,
		Checks:       []functions.Check{{Name: "no owner is stuck without its child", Run: all.findStuck}},
		OlderSchemas: true,
	}
	if kinds := all.withoutSource(); kinds != nil {
		d.Checks = append(d.Checks, functions.Check{Name: "each kind with several versions is served at one", Run: kinds.findUnserved})
	}
	for _, r := range all {
		if owned := all.ownedBy(r.owner); owned[0] == r {
			d.Chores = append(d.Chores, functions.Chore{Kind: r.owner, Decide: owned.decide, Children: owned.childKinds()})
		}
		d.Permissions = append(d.Permissions, r.permissions()...)
		for _, watch := range r.watches() {
			d.Watches = withWatch(d.Watches, watch)
		}
	}
	return d, nil
}

func rulesFrom(from config.Settings) (rules, error) {
	var settings struct {
		Rules string `roles:"fixed" desc:"A rule file, which replaces the built-in rule for BYOH. Render again after a change"`
	}
	if err := from.Decode(&settings); err != nil {
		return nil, err
	}
	if settings.Rules == "" {
		return readRules("the built-in rule", builtInRules)
	}
	text, err := from.ReadFile(settings.Rules)
	if err != nil {
		return nil, fmt.Errorf("CLUSTERFN_RULES: %w", err)
	}
	return readRules(settings.Rules, text)
}

func (all rules) childKinds() (kinds []functions.ChildKind) {
	for i, r := range all {
		if !slices.ContainsFunc(all[:i], func(earlier *rule) bool { return earlier.child == r.child }) {
			kinds = append(kinds, functions.ChildKind{Kind: r.child, CreateOnly: true})
		}
	}
	return kinds
}

func (r *rule) permissions() []functions.Permission {
	permissions := []functions.Permission{r.template.Allow("get"), r.child.Allow("list")}
	for _, kind := range r.relatives() {
		permissions = append(permissions, kind.permission())
	}
	return permissions
}

// withWatch merges watches on the same kind, so that a kind needs one source however many rules name it.
func withWatch(watches []functions.Watch, added functions.Watch) []functions.Watch {
	i := slices.IndexFunc(watches, func(watch functions.Watch) bool { return watch.Kind == added.Kind })
	if i < 0 {
		return append(watches, added)
	}
	earlier := watches[i]
	watches[i].WithObject = earlier.WithObject || added.WithObject
	watches[i].NoSource = earlier.NoSource && added.NoSource
	watches[i].Only = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Only, added.Only))))
	watches[i].Route = func(ctx context.Context, view functions.View, hint functions.Hint) (keys []functions.Ref, _ error) {
		for _, watch := range []functions.Watch{earlier, added} {
			if slices.Contains(watch.Only, hint.Action) {
				routed, err := watch.Route(ctx, view, hint)
				if err != nil {
					return nil, err
				}
				keys = append(keys, routed...)
			}
		}
		return keys, nil
	}
	return watches
}
