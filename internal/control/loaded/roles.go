package loaded

import (
	"path"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// Role is every right of the function's account: the declared ones, and those the host needs.
func (f *Function) Role() []functions.Permission {
	role := slices.Clone(f.Permissions)
	for _, chore := range f.Chores {
		role = append(role, chore.Kind.Allow("get", "list").In(chore.Namespaces...), eventRights(chore.Kind, chore.Namespaces))
		role = append(role, childRights(&chore)...)
	}
	role = append(role, f.Former.rights()...)
	role = append(role, f.removalRights(role)...)
	if f.Runtime == Standalone {
		for _, watch := range f.Watches {
			role = append(role, watch.Kind.Allow("list", "watch").In(watch.Namespaces...).Named(watch.Names...))
		}
		role = append(role, functions.ConfigMaps.Allow("list", "watch").In(f.Namespace).Named(f.State().Name))
	}
	// A server-side apply names its object, so even create can be confined to the one ConfigMap.
	return append(role, functions.ConfigMaps.Allow("get", "create", "patch").In(f.Namespace).Named(f.State().Name))
}

// childRights are those that the host needs to keep a chore's children.
func childRights(chore *functions.Chore) (rights []functions.Permission) {
	for _, kind := range chore.Children {
		verbs := []string{"get"}
		if children.HostLists(kind) {
			verbs = append(verbs, "list")
		}
		if !kind.CreateOnly {
			verbs = append(verbs, "patch", "delete")
		}
		namespaces := childNamespaces(chore, kind)
		rights = append(rights, kind.Kind.Allow(verbs...).In(namespaces...).Named(kind.Names...), kind.Kind.Allow("create").In(namespaces...))
	}
	if len(rights) > 0 {
		// OwnerReferencesPermissionEnforcement asks for this before it admits blockOwnerDeletion.
		rights = append(rights, chore.Kind.Allow("update").On("finalizers").In(chore.Namespaces...))
	}
	return rights
}

// childNamespaces returns none for all.
func childNamespaces(chore *functions.Chore, kind functions.ChildKind) []string {
	if scopes := children.Scopes(chore, kind); !slices.Contains(scopes, "") {
		return scopes
	}
	return nil
}

// RepairedKinds lists the kinds of child that the host applies, and whose managedFields therefore matter.
func (f *Function) RepairedKinds() (kinds []functions.Kind) {
	for _, chore := range f.Chores {
		for _, kind := range chore.Children {
			if !kind.CreateOnly {
				kinds = append(kinds, kind.Kind)
			}
		}
	}
	return kinds
}

// ManagedCustomKinds lists the kinds whose managedFields a decision reads.
func (f *Function) ManagedCustomKinds() (kinds []functions.Kind) {
	for _, chore := range f.Chores {
		if slices.Contains(f.Reserved.ReadsManagedFields, chore.Kind.GroupKind()) {
			kinds = append(kinds, chore.Kind)
		}
	}
	return kinds
}

// Access is one request as RBAC sees it. An empty Namespace means all.
type Access struct {
	Verb, Group, Resource, Subresource, Namespace, Name string
}

// Accesses spells a role out as the single requests that it allows.
func Accesses(role []functions.Permission) []Access {
	var all []Access
	for _, permission := range role {
		names := permission.Names
		if len(names) == 0 {
			names = []string{""}
		}
		for _, namespace := range kube.Scopes(permission.Kind, permission.Namespaces) {
			for _, name := range names {
				for _, verb := range permission.Verbs {
					access := Access{verb, permission.Kind.Group(), permission.Kind.Resource, permission.Subresource, namespace, name}
					if !slices.Contains(all, access) {
						all = append(all, access)
					}
				}
			}
		}
	}
	return all
}

// Allows reports whether the right covers a request.
func (a Access) Allows(request Access) bool {
	if a.Namespace == "" {
		request.Namespace = ""
	}
	if a.Name == "" {
		request.Name = ""
	}
	return a == request
}

func (a Access) String() string {
	text := a.Verb + " " + path.Join(strings.TrimSuffix(a.Resource+"."+a.Group, "."), a.Subresource)
	if a.Name != "" {
		text += " named " + a.Name
	}
	if a.Namespace != "" {
		text += " in " + a.Namespace
	}
	return text
}

// UserName is how the API server knows a ServiceAccount.
func UserName(namespace, account string) string {
	return "system:serviceaccount:" + namespace + ":" + account
}
