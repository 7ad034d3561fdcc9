package cloudflowapp

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
)

func isApplication(owner metav1.OwnerReference) bool {
	return owner.Kind == applications.Name && schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).Group == applications.Group()
}

func ownedByApplication(object metav1.Object) bool {
	return slices.ContainsFunc(object.GetOwnerReferences(), isApplication)
}

func (d *decision) isSelf(owner metav1.OwnerReference) bool { return owner.UID == d.app.UID }

// childMeta is the metadata of a child that goes when the application does.
func (d *decision) childMeta(name string, labels map[string]string) metav1.ObjectMeta {
	owner := metav1.NewControllerRef(d.app, schema.FromAPIVersionAndKind(applications.APIVersion, applications.Name))
	return metav1.ObjectMeta{Namespace: d.app.Namespace, Name: name, Labels: labels, OwnerReferences: []metav1.OwnerReference{*owner}}
}

// mayChange reports whether an object that has a child's name is this application's to change.
func (d *decision) mayChange(kind functions.Kind, child metav1.Object) bool {
	switch owner := metav1.GetControllerOf(child); {
	case child.GetDeletionTimestamp() != nil, owner != nil && isApplication(*owner) && owner.Name == d.app.Name && owner.UID != d.app.UID:
		d.await("the earlier %s %s to go", kind.Name, child.GetName())
	case owner == nil || owner.UID != d.app.UID:
		d.notOurs(kind, child)
	default:
		return true
	}
	return false
}

func (d *decision) notOurs(kind functions.Kind, child metav1.Object) {
	holder := "no application"
	if owner := metav1.GetControllerOf(child); owner != nil {
		holder = owner.Kind + " " + owner.Name
		if owner.Kind == applications.Name && !isApplication(*owner) {
			holder += " of " + owner.APIVersion // Or it would read as one of ours.
		}
	}
	d.problem("ChildNotOurs", "%s %s belongs to %s, so it is left as it is; delete it, or rename what needs that name", kind.Name, child.GetName(), holder)
}

// claimants maps each child's name to the streamlets that would have it.
type claimants map[string][]string

// sole reports whether one streamlet alone would have the name.
func (d *decision) sole(kind functions.Kind, name string, wanted claimants) bool {
	if streamlets := wanted[name]; len(streamlets) > 1 {
		d.problem("NameCollision", "Streamlets %s and %s would share %s %s; rename one", streamlets[0], streamlets[1], kind.Name, name)
		return false
	}
	return true
}

// prune deletes the application's children that the spec no longer asks for.
func prune[T any, P pointerTo[T]](d *decision, kind functions.Kind, live map[string]*T, wanted claimants) {
	for _, name := range sortedKeys(live) {
		if child := P(live[name]); wanted[name] == nil && child.GetDeletionTimestamp() == nil && metav1.IsControlledBy(child, d.app) {
			d.do(functions.Delete(kind, child, fmt.Sprintf("remove %s %s, which is no longer in the spec", kind.Name, name)).Announced("Removed"))
		}
	}
}
