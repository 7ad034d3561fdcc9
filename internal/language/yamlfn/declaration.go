package yamlfn

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/reserved"
)

// declaration derives the least rights and the narrowest watches that the file needs. Every watch is in Reference
// mode, so that no event carries a value that should be concealed.
func declaration(all []*function) functions.Declaration {
	first := all[0]
	d := functions.Declaration{Contradicts: first.contradicts, RemovalLimit: first.maxRemovals}
	d.Reserved = reserved.Declaration{StatedMode: first.mode, PrunesOutside: true, Overwritten: map[schema.GroupKind][]string{}}
	for _, name := range first.holdsData {
		d.HoldsData = append(d.HoldsData, first.kindOf[name])
	}
	for _, f := range all {
		f.addTo(&d)
	}
	return d
}

func (f *function) addTo(d *functions.Declaration) {
	chore := functions.Chore{Kind: f.subjects, Namespaces: f.within, Selector: f.selector.String(), Decide: f.decide}
	d.Watches = append(d.Watches, functions.Watch{Kind: f.subjects, Namespaces: f.within, Selector: chore.Selector, OfChildren: f.selectsNoChild()})
	d.Permissions = append(d.Permissions, f.subjectRights()...)
	for _, r := range f.reads {
		watch := functions.Watch{Kind: f.kindOf[r.kind], Namespaces: f.readNamespaces(r), Names: r.fixedNames(), Route: f.toReaders(r)}
		verb := "get"
		if r.selector != nil {
			verb = "list"
		}
		if r.fixedSelector != nil {
			watch.Selector = r.fixedSelector.String()
		}
		d.Watches = append(d.Watches, watch)
		d.Permissions = append(d.Permissions, watch.Kind.Allow(verb).In(watch.Namespaces...).Named(watch.Names...))
	}
	for _, name := range f.kinds {
		siblings := slices.DeleteFunc(slices.Clone(f.children), func(c *child) bool { return c.kind != name })
		if len(siblings) == 0 {
			continue
		}
		kind := f.childKind(siblings)
		watch := functions.Watch{Kind: kind.Kind, Namespaces: kind.Namespaces, Names: kind.Names, OfChildren: true, Route: f.toParents(siblings)}
		if kind.Names == nil { // A watch by name also hears when someone else's object makes way.
			watch.Selector = labels.Set{marks.FunctionLabel: f.name}.String()
		}
		chore.Children, d.Watches = append(chore.Children, kind), append(d.Watches, watch)
		for _, c := range siblings {
			d.Permissions = append(d.Permissions, f.bindRights(c)...)
		}
	}
	f.declareSecrecy(d)
	if f.learnsListKeys {
		d.Reserved.ReadsManagedFields = append(d.Reserved.ReadsManagedFields, f.subjects.GroupKind())
	}
	d.Chores = append(d.Chores, chore)
}

func (f *function) subjectRights() (rights []functions.Permission) {
	patch := f.subjects.Allow("patch").In(f.within...)
	if f.patch != nil && !slices.Equal(f.patch.Keys(), []string{"status"}) {
		rights = append(rights, patch)
	}
	if f.patch.Field("status") != nil {
		rights = append(rights, patch.On("status"))
	}
	if f.onlyNew {
		rights = append(rights, functions.ServiceAccounts.Allow("get").In(f.home).Named(f.name))
	}
	if f.deleteAt != nil {
		right := f.subjects.Allow("delete").In(f.within...)
		if f.subjects == functions.Namespaces {
			right = right.Named(f.within...)
		}
		rights = append(rights, right)
	}
	return rights
}

// bindRights lets a child bind the role that it names. Without that, RBAC lets an account grant only what it has.
func (f *function) bindRights(c *child) []functions.Permission {
	kind, _ := c.body.Field("roleRef", "kind").Literal()
	name, literal := c.body.Field("roleRef", "name").Literal()
	switch binding := f.kindOf[c.kind]; {
	case !literal || binding != functions.RoleBindings && binding != functions.ClusterRoleBindings:
	case kind == functions.ClusterRoles.Name:
		return []functions.Permission{functions.ClusterRoles.Allow("bind").Named(name)}
	case kind == functions.Roles.Name:
		return []functions.Permission{functions.Roles.Allow("bind").In(f.namespacesOf(c.place)...).Named(name)}
	}
	return nil
}

// childKind declares children that are all of one kind.
func (f *function) childKind(siblings []*child) functions.ChildKind {
	kind := functions.ChildKind{Kind: f.kindOf[siblings[0].kind], CreateOnly: true}
	var namespaces, names [][]string
	for _, c := range siblings {
		kind.CreateOnly = kind.CreateOnly && c.once
		kind.Exclusive = append(kind.Exclusive, c.exact...)
		kind.Elsewhere = kind.Elsewhere || f.hasHome() && !f.atHome(c.place)
		namespaces, names = append(namespaces, f.namespacesOf(c.place)), append(names, c.fixedNames())
	}
	kind.Namespaces, kind.Names = union(namespaces), union(names)
	if kind.Kind != functions.Secrets && kind.Kind != functions.ConfigMaps {
		return kind
	}
	// One expression for all the data makes a copy, and a copy has no keys of its own.
	for _, data := range []string{"data", "binaryData"} {
		if !slices.ContainsFunc(siblings, func(c *child) bool { return !c.once && c.body.Field(data).Source() == "" }) {
			kind.Exclusive = append(kind.Exclusive, data)
		}
	}
	return kind
}

// union joins lists in which nil means all.
func union(lists [][]string) []string {
	if slices.ContainsFunc(lists, func(list []string) bool { return len(list) == 0 }) {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}
