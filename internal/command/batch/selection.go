package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// Selection is some of a function's objects. Nil stands for all.
type Selection []functions.Ref

// Select finds the objects that have one of the names, if there are any, and match the label selector.
// It is an error if a name or the selector matches nothing.
func Select(ctx context.Context, f *loaded.Function, cluster kube.Client, names []string, selector string) (Selection, error) {
	if len(names) == 0 && selector == "" {
		return nil, nil
	}
	if parsed, err := labels.Parse(selector); err != nil || selector != "" && parsed.Empty() {
		return nil, fmt.Errorf("the selector %q: %w", selector, cmp.Or(err, errBlankSelector))
	}
	if len(names) == 0 {
		names = []string{""}
	} else if slices.Contains(names, "") {
		return nil, errEmptyName
	}
	selected := map[functions.Ref]bool{}
	for _, name := range names {
		matched := false
		for _, chore := range f.Chores {
			for _, query := range Lookups(chore, chore.Namespaces, name) {
				query.Labels = strings.Trim(chore.Selector+","+selector, ",")
				found, err := functions.Keys(ctx, reconcile.NewView(cluster, time.Now), query)
				if err != nil {
					return nil, fmt.Errorf("cannot list the objects to select from: %w", err)
				}
				for _, key := range found {
					if keys.InChore(&chore, key) {
						selected[key], matched = true, true
					}
				}
			}
		}
		if !matched {
			return nil, NoMatch(f, name, selector)
		}
	}
	return Sorted(selected), nil
}

var (
	errBlankSelector = errors.New("it is blank; write it as kubectl does, such as zone=a")
	errEmptyName     = errors.New("a name is empty; to work on all objects, give none")
)

// NoMatch is the error for a name or a selector that none of a function's objects has.
func NoMatch(f *loaded.Function, name, selector string) error {
	var kinds []string
	for _, chore := range f.Chores {
		kinds = append(kinds, chore.Kind.Name)
	}
	text := fmt.Sprintf("%s has no %s", f.Name, strings.Join(kinds, " or "))
	if name != "" {
		text += fmt.Sprintf(" named %q", name)
	}
	if selector != "" {
		text += fmt.Sprintf(" with the labels %q", selector)
	}
	return errors.New(text)
}

// Lookups returns the queries that find a chore's objects by [KIND/][NAMESPACE/]NAME, or by "" all of them.
// Without a namespace they look in the given ones, of which none means all.
func Lookups(chore functions.Chore, namespaces []string, text string) (queries []functions.Query) {
	parts := strings.Split(text, "/")
	// A namespace's name is in lower case, and a kind's is not.
	if kind := parts[0]; len(parts) > 1 && kind != strings.ToLower(kind) {
		if kind != chore.Kind.Name {
			return nil
		}
		parts = parts[1:]
	}
	switch {
	case len(parts) > 2 || text != "" && slices.Contains(parts, ""):
		return nil
	case len(parts) == 2 && chore.Kind.Namespaced:
		namespaces = parts[:1]
	case len(parts) == 2:
		return nil
	}
	for _, namespace := range kube.Scopes(chore.Kind, namespaces) {
		query := functions.Query{Kind: chore.Kind, Namespace: namespace}
		if text != "" {
			query.Fields = fields.OneTermEqualSelector("metadata.name", parts[len(parts)-1]).String()
		}
		queries = append(queries, query)
	}
	return queries
}

// Work runs the selection. Its objects may lead to keys of other kinds, such as their queue. Other objects
// of their own kinds are never changed, even by those.
func (b *Batch) Work(ctx context.Context, selection Selection) error {
	if selection == nil {
		return b.Sweep(ctx)
	}
	selected, kinds := sets.New(selection...), sets.New[functions.Kind]()
	for _, key := range selection {
		kinds.Insert(key.Kind)
	}
	outside := func(ref functions.Ref) bool { return kinds.Has(ref.Kind) && !selected.Has(ref) }
	b.Limit = func(key functions.Ref, change functions.Change, _ bool) string {
		if !selected.Has(key) && (outside(key) || outside(change.Target)) {
			return "it is not selected"
		}
		return ""
	}
	return b.Visit(ctx, selection)
}
