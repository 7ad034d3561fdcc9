package manifests

import (
	"maps"
	"path"
	"slices"

	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/marks"

	authorizationv1 "k8s.io/api/authorization/v1"

	corev1 "k8s.io/api/core/v1"

	rbacv1 "k8s.io/api/rbac/v1"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// Account is a ServiceAccount and its rights.
type Account struct {
	Namespace, Name string
	Role            []functions.Permission
	// labels go on all its objects, where no kustomization adds them.
	labels map[string]string
}

// FunctionAccount is the one as which a function makes its requests.
func FunctionAccount(f *loaded.Function) Account {
	account := Account{Namespace: f.Namespace, Name: f.Name, Role: memberRole(f)}
	if f.Group != "" {
		account.labels = map[string]string{marks.GroupLabel: f.Group}
	} else if f.Runtime == loaded.Knative {
		account.Role = append(account.Role, knative.PodRights(loaded.Alone(f))...)
	}
	return account
}

func memberRole(f *loaded.Function) []functions.Permission {
	if f.Runtime == loaded.Standalone {
		return f.Role()
	}
	return append(f.Role(), knative.MemberRights(f)...)
}

// GroupAccounts are those of a shared group's pod, and of the sources, which comes last.
func GroupAccounts(group loaded.Group, sources []Source) (accounts []Account) {
	add := func(name string, role []functions.Permission) {
		accounts = append(accounts, Account{group.Namespace(), name, role, map[string]string{marks.FunctionLabel: group.Name}})
	}
	switch {
	case group.Shared() && group.Standalone():
		add(group.Name, group.PodRights())
	case group.Shared():
		add(group.Name, append(group.PodRights(), knative.PodRights(group)...))
	}
	if !group.Standalone() {
		add(SourceAccount(group.Name), sourceRole(sources))
	}
	return accounts
}

// SourceAccount names the account of a group's sources.
func SourceAccount(group string) string { return group + "-source" }

// sourceRole has the three verbs that Knative checks, for each kind in each of a source's namespaces.
func sourceRole(sources []Source) (role []functions.Permission) {
	for _, source := range sources {
		for _, resource := range source.Resources {
			role = append(role, resource.Kind.Allow("get", "list", "watch").In(source.Namespaces...))
		}
	}
	return role
}

// RoleNames returns all the names that the roles and bindings of a function, or of a group, can have.
func RoleNames(home, name string) (names []string) {
	for _, account := range []string{name, SourceAccount(name), DoctorName(name)} {
		names = append(names, roleName(home, account))
	}
	return names
}

func roleName(home, account string) string { return home + "-" + account }

// Roles returns the ServiceAccounts, with their roles and bindings.
func Roles(accounts ...Account) (all []any) {
	for _, account := range accounts {
		all = append(all, corev1.ServiceAccount{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"},
			ObjectMeta: metav1.ObjectMeta{Namespace: account.Namespace, Name: account.Name, Labels: account.labels},
		})
		rules := rulesOf(account.Role)
		for _, namespace := range slices.Sorted(maps.Keys(rules)) {
			all = append(all, account.granted(namespace, rules[namespace])...)
		}
	}
	return all
}

// granted returns a role and its binding. A ClusterRole and its binding have the fields of a Role and its binding.
func (a Account) granted(namespace string, rules []rbacv1.PolicyRule) []any {
	kind := "Role"
	if namespace == "" {
		kind = "ClusterRole"
	}
	meta := metav1.ObjectMeta{Namespace: namespace, Name: roleName(a.Namespace, a.Name), Labels: a.labels}
	version := rbacv1.SchemeGroupVersion.String()
	return []any{
		rbacv1.Role{TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: kind}, ObjectMeta: meta, Rules: rules},
		rbacv1.RoleBinding{
			TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: kind + "Binding"}, ObjectMeta: meta,
			RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: meta.Name},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: a.Namespace, Name: a.Name}},
		},
	}
}

// rulesByNamespace has those for the whole cluster under "".
type rulesByNamespace map[string][]rbacv1.PolicyRule

func rulesOf(role []functions.Permission) rulesByNamespace {
	rules := rulesByNamespace{}
	for _, permission := range role {
		for _, namespace := range kube.Scopes(permission.Kind, permission.Namespaces) {
			rules[namespace] = withRule(rules[namespace], permission)
		}
	}
	return rules
}

// withRule adds a permission, merging its verbs into the rule for the same resource and names if there is one.
func withRule(rules []rbacv1.PolicyRule, permission functions.Permission) []rbacv1.PolicyRule {
	group, resource := permission.Kind.Group(), path.Join(permission.Kind.Resource, permission.Subresource)
	i := slices.IndexFunc(rules, func(rule rbacv1.PolicyRule) bool {
		return rule.APIGroups[0] == group && rule.Resources[0] == resource && slices.Equal(rule.ResourceNames, permission.Names)
	})
	if i < 0 {
		i = len(rules)
		rules = append(rules, rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, ResourceNames: permission.Names})
	}
	rules[i].Verbs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(rules[i].Verbs, permission.Verbs))))
	return rules
}

// Review returns the SubjectAccessReview that asks whether a ServiceAccount has a permission.
func Review(namespace, account string, access loaded.Access) *authorizationv1.SubjectAccessReview {
	return &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:   loaded.UserName(namespace, account),
		Groups: []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + namespace},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: access.Verb, Group: access.Group, Resource: access.Resource, Subresource: access.Subresource,
			Namespace: access.Namespace, Name: access.Name,
		},
	}}
}
