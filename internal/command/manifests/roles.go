package manifests

import (
	"maps"
	"path"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// Roles returns the accounts of a function and of its sources, with their roles and bindings.
func Roles(function *loaded.Function) []any {
	own := account(function.Namespace, function.Name, function.Role())
	if function.Runtime == loaded.Standalone {
		return own
	}
	return append(own, account(function.Namespace, function.SourceAccount(), function.SourceRole())...)
}

// RoleNames returns all the names that a function's roles and bindings can have.
func RoleNames(function *loaded.Function) (names []string) {
	for _, account := range []string{function.Name, function.SourceAccount(), DoctorName(function.Name)} {
		names = append(names, roleName(function.Namespace, account))
	}
	return names
}

func roleName(home, account string) string { return home + "-" + account }

func account(home, name string, permissions []functions.Permission) []any {
	rules := map[string][]rbacv1.PolicyRule{}
	for _, permission := range permissions {
		for _, namespace := range kube.Scopes(permission.Kind, permission.Namespaces) {
			rules[namespace] = withRule(rules[namespace], permission)
		}
	}
	all := []any{corev1.ServiceAccount{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"},
		ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: name},
	}}
	for _, namespace := range slices.Sorted(maps.Keys(rules)) {
		// A ClusterRole and its binding have the fields of a Role and its binding.
		kind := "Role"
		if namespace == "" {
			kind = "ClusterRole"
		}
		meta := metav1.ObjectMeta{Namespace: namespace, Name: roleName(home, name)}
		version := rbacv1.SchemeGroupVersion.String()
		all = append(all,
			rbacv1.Role{TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: kind}, ObjectMeta: meta, Rules: rules[namespace]},
			rbacv1.RoleBinding{
				TypeMeta: metav1.TypeMeta{APIVersion: version, Kind: kind + "Binding"}, ObjectMeta: meta,
				RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: meta.Name},
				Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: home, Name: name}},
			})
	}
	return all
}

// withRule adds a permission, merging its verbs into the rule for the same resource and names if there is one.
func withRule(rules []rbacv1.PolicyRule, permission functions.Permission) []rbacv1.PolicyRule {
	group, resource := permission.Kind.Group(), path.Join(permission.Kind.Resource, permission.Subresource)
	i := slices.IndexFunc(rules, func(rule rbacv1.PolicyRule) bool {
		return rule.APIGroups[0] == group && rule.Resources[0] == resource && slices.Equal(rule.ResourceNames, permission.Names)
	})
	if i < 0 {
		i, rules = len(rules), append(rules, rbacv1.PolicyRule{APIGroups: []string{group}, Resources: []string{resource}, ResourceNames: permission.Names})
	}
	rules[i].Verbs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(rules[i].Verbs, permission.Verbs))))
	return rules
}

// Review returns the SubjectAccessReview that asks whether a ServiceAccount has a permission.
func Review(namespace, account string, access loaded.Access) *authorizationv1.SubjectAccessReview {
	return &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:   "system:serviceaccount:" + namespace + ":" + account,
		Groups: []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + namespace},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: access.Verb, Group: access.Group, Resource: access.Resource, Subresource: access.Subresource,
			Namespace: access.Namespace, Name: access.Name,
		},
	}}
}
