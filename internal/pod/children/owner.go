package children

import (
	"cmp"
	"path"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/marks"
)

// canReference reports whether Kubernetes lets the child have the subject as an owner.
func (f *Family) canReference(child functions.Ref) bool {
	return !f.Key.Kind.Namespaced || child.Namespace == f.Key.Namespace
}

func (f *Family) isSubject(owner metav1.OwnerReference) bool {
	return f.Subject != nil && owner.UID == f.Subject.UID
}

// ownedBy names no UID, so a subject that is deleted and made again, or restored from a backup, gets its children back.
func (f *Family) ownedBy(child functions.Ref) marks.OwnedBy {
	return marks.OwnedBy{
		Function: f.Function, OwnerKind: f.Key.Kind.GroupKind().String(), OwnerNamespace: f.Key.Namespace, OwnerName: f.Key.Name,
		Child: path.Join(child.Namespace, child.Name),
	}
}

// madeByAnother is needed because two functions, or a function and a controller, can have one subject.
func (f *Family) madeByAnother(live *metadata) bool {
	maker, marked := live.Labels[marks.FunctionLabel]
	return marked && maker != f.Function
}

// mayRepair reports whether an object that has the child's name is that child.
func (f *Family) mayRepair(child functions.Child, live *metadata) bool {
	controller := metav1.GetControllerOfNoCopy(live)
	switch {
	case child.Owner != nil:
		return controller != nil && controller.UID == child.Owner.UID
	case f.madeByAnother(live):
		return false
	case child.Lifetime == functions.Shared:
		return slices.ContainsFunc(live.OwnerReferences, f.Key.Kind.Is)
	case controller != nil:
		return f.isSubject(*controller)
	default:
		wasShared := live.Labels[marks.OwnerLabel] == marks.SharedOwner && slices.ContainsFunc(live.OwnerReferences, f.isSubject)
		return marks.ReadOwnedBy(live) == f.ownedBy(child.Target) || wasShared && len(live.OwnerReferences) == 1
	}
}

// isGoing reports whether an occupant is being deleted, or belongs to an earlier subject of the same name.
func (f *Family) isGoing(child functions.Child, live *metadata) bool {
	owner, controller := cmp.Or(child.Owner, f.Key.Kind.Controller(f.Subject)), metav1.GetControllerOfNoCopy(live)
	return live.DeletionTimestamp != nil ||
		controller != nil && controller.UID != owner.UID && controller.Name == owner.Name && functions.Kind{APIVersion: owner.APIVersion, Name: owner.Kind}.Is(*controller)
}

// ownersOf returns the owner references that the child should have. None means that it needs the owned-by annotation.
func (f *Family) ownersOf(child functions.Child, live *metadata) []metav1.OwnerReference {
	self := *cmp.Or(child.Owner, f.Key.Kind.Controller(f.Subject))
	switch {
	case child.Lifetime == functions.NeverPruned || !f.canReference(child.Target):
		return nil
	case child.Lifetime != functions.Shared:
		return []metav1.OwnerReference{self}
	}
	// All sharers apply under one field manager, so each must state the others too, or it would remove them.
	var sharers []metav1.OwnerReference
	if live != nil {
		sharers = slices.DeleteFunc(slices.Clone(live.OwnerReferences), func(owner metav1.OwnerReference) bool { return !f.Key.Kind.Is(owner) })
	}
	if len(sharers) > 0 {
		self.Controller = nil // An object can have only one.
	}
	if !slices.ContainsFunc(sharers, f.isSubject) {
		sharers = append(sharers, self)
	}
	return sharers
}
