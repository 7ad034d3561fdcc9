package cloudflowapp

import (
	"slices"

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
var akkaRights = []functions.Permission{pods.Allow("get", "list", "watch"), events.Allow("get", "create", "update")}

func (d *decision) planAccess() {
	spec := d.app.Spec
	usesAkka := slices.ContainsFunc(spec.Streamlets, func(s v1alpha1.Streamlet) bool { return s.Descriptor.Runtime == akka }) ||
		slices.ContainsFunc(spec.Deployments, func(s v1alpha1.Deployment) bool { return s.Runtime == akka })
	if !usesAkka || spec.ServiceAccount != "" {
		release(d, roleBindings, d.binding)
		release(d, roles, d.role)
		return
	}
	role := &rbacv1.Role{ObjectMeta: d.childMeta(roleName, labelsOf(d.app, roleName))}
	for _, right := range akkaRights {
		role.Rules = append(role.Rules, rbacv1.PolicyRule{APIGroups: []string{right.Kind.Group()}, Resources: []string{right.Kind.Resource}, Verbs: right.Verbs})
	}
	// The API server lets the function bind only a Role that exists and grants no more than it holds.
	if !share(d, roles, d.role, role, func(live *rbacv1.Role) { live.Rules = role.Rules }) {
		return
	}
	binding := &rbacv1.RoleBinding{
		ObjectMeta: d.childMeta(bindingName, labelsOf(d.app, "cloudflow-app-rolebinding")),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: roles.Name, Name: roleName},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: d.app.Namespace, Name: defaultAccount}},
	}
	if live := d.binding; live != nil && live.RoleRef != binding.RoleRef && ownedByApplication(live) {
		d.do(functions.Delete(roleBindings, live, "remove a binding to another role, which no patch can change"))
		return
	}
	share(d, roleBindings, d.binding, binding, func(live *rbacv1.RoleBinding) { live.Subjects = binding.Subjects })
}

// share makes the application one of an object's owners, and reports whether all is already so.
func share[T any, P pointerTo[T]](d *decision, kind functions.Kind, live, wanted P, repair func(P)) (settled bool) {
	switch {
	case live == nil:
		d.do(functions.Create(kind, wanted, "let akka streamlets find their peers"))
		return false
	case live.GetDeletionTimestamp() != nil:
		// A new owner could not save it, and would get in the way of the garbage collector's own write.
		d.await("the earlier %s %s to go", kind.Name, live.GetName())
		return false
	case !ownedByApplication(live):
		d.notOurs(kind, live)
		return false
	}
	patch := functions.Patch(kind, live, "share and restore the rights of akka streamlets", func(edited P) {
		repair(edited)
		owners := edited.GetOwnerReferences()
		if !slices.ContainsFunc(owners, d.isSelf) {
			self := wanted.GetOwnerReferences()[0]
			self.Controller = nil
			owners = append(owners, self)
			edited.SetOwnerReferences(owners)
		}
		// Were each owner to write its own labels, they would never stop.
		if d.isSelf(owners[slices.IndexFunc(owners, isApplication)]) {
			edited.SetLabels(merged(edited.GetLabels(), wanted.GetLabels()))
		}
	})
	d.do(patch)
	return patch.Empty()
}

// release gives up the application's share in an object, which goes with its last owner.
func release[T any, P pointerTo[T]](d *decision, kind functions.Kind, live P) {
	switch {
	case live == nil || live.GetDeletionTimestamp() != nil || !slices.ContainsFunc(live.GetOwnerReferences(), d.isSelf):
	case len(live.GetOwnerReferences()) == 1:
		d.do(functions.Delete(kind, live, "remove rights that no streamlet needs"))
	default:
		d.do(functions.Patch(kind, live, "leave the rights to the other applications", func(edited P) {
			edited.SetOwnerReferences(slices.DeleteFunc(edited.GetOwnerReferences(), d.isSelf))
		}))
	}
}
