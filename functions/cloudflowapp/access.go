package cloudflowapp

import (
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

// All the applications in a namespace share these two.
const (
	roleName    = "cloudflow-app-akka-role"
	bindingName = "cloudflow-app-akka-rolebinding"
)

// akkaRights let a streamlet's pods find each other and form an Akka cluster.
var akkaRights = []functions.Permission{functions.Pods.Allow("get", "list", "watch"), functions.Events.Allow("get", "create", "update")}

func (d *decision) planAccess() {
	spec := d.app.Spec
	usesAkka := slices.ContainsFunc(spec.Streamlets, func(s v1alpha1.Streamlet) bool { return s.Descriptor.Runtime == akka }) ||
		slices.ContainsFunc(spec.Deployments, func(s v1alpha1.Deployment) bool { return s.Runtime == akka })
	if !usesAkka || spec.ServiceAccount != "" {
		return
	}
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: roleName, Labels: labelsOf(d.app, roleName)}}
	for _, right := range akkaRights {
		role.Rules = append(role.Rules, rbacv1.PolicyRule{APIGroups: []string{right.Kind.Group()}, Resources: []string{right.Kind.Resource}, Verbs: right.Verbs})
	}
	binding := &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: bindingName, Labels: labelsOf(d.app, "cloudflow-app-rolebinding")},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: functions.Roles.Name, Name: roleName},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: d.app.Namespace, Name: defaultAccount}},
	}
	const summary = "let akka streamlets find their peers"
	bind := functions.Want(functions.RoleBindings, binding, summary)
	if d.role == nil || d.role.DeletionTimestamp != nil || !ownedByApplication(d.role) || !reflect.DeepEqual(d.role.Rules, role.Rules) {
		// The API server lets the function bind only a Role that exists and grants no more than it holds.
		bind = functions.Leave(bind.Target)
	}
	d.children = append(d.children, functions.Want(functions.Roles, role, summary).With(functions.Shared), bind.With(functions.Shared))
}
