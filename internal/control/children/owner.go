package children

import (
	"cmp"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// canReference reports whether Kubernetes lets the child have the subject as an owner.
func (f *Family) canReference(child functions.Ref) bool {
	return !f.Key.Kind.Namespaced || child.Namespace == f.Key.Namespace
}

func (f *Family) isSubject(owner metav1.OwnerReference) bool {
	return f.Subject != nil && owner.UID == f.Subject.UID
}

// ownedBy names no UID, so a subject that is deleted and made again, or restored from a backup, gets its children back.
func (f *Family) ownedBy(child functions.Ref) marks.OwnedBy { return ownedBy(f.Function, f.Key, child) }

func ownedBy(function string, key, child functions.Ref) marks.OwnedBy {
	return marks.OwnedBy{
		Function: function, OwnerKind: key.Kind.GroupKind().String(), OwnerNamespace: key.Namespace, OwnerName: key.Name,
		Child: path.Join(child.Namespace, child.Name),
	}
}

func (f *Family) signature(child functions.Ref) marks.Signature {
	return marks.Signature{Installation: f.Installation, Child: path.Join(child.Namespace, child.Name)}
}

// isAnothers reports whether another function, or another installation of this one, has made an object. Either can
// have the same subject.
func (k Keeper) isAnothers(live metav1.Object) bool {
	maker, marked := live.GetLabels()[marks.FunctionLabel]
	signature := marks.ReadSignature(live)
	return marked && (maker != k.Function || signature.Function() == k.Function && signature.Installation != k.Installation)
}

// predecessor returns the function from which a person has handed a child over, by changing its label, or "".
func predecessor(live *metadata, function string) string {
	signer := cmp.Or(marks.ReadSignature(live).Function(), marks.ReadOwnedBy(live).Function)
	if signer == function || live.Labels[marks.FunctionLabel] != function {
		return ""
	}
	return signer
}

// isCopy reports whether an object has the signature of one with another name.
func isCopy(live metav1.Object) bool {
	signed := marks.ReadSignature(live).Child
	return signed != "" && signed != path.Join(live.GetNamespace(), live.GetName())
}

// isMarked reports whether an object that has no owner reference has the marks of this function, key and name.
func (f *Family) isMarked(ref functions.Ref, live *metadata) bool {
	wanted := f.ownedBy(ref)
	wanted.Function = cmp.Or(predecessor(live, f.Function), f.Function)
	if ownedBy := marks.ReadOwnedBy(live); ownedBy != (marks.OwnedBy{}) {
		return ownedBy == wanted
	}
	// A restore from a backup keeps the labels, and may drop the owner references.
	return live.Labels[marks.FunctionLabel] == f.Function && live.Labels[marks.OwnerLabel] == wanted.Label() && !isCopy(live)
}

// mayRepair reports whether an object that has the child's name is that child.
func (f *Family) mayRepair(child functions.Child, live *metadata) bool {
	controller := metav1.GetControllerOfNoCopy(live)
	shared := live.Labels[marks.OwnerLabel] == marks.SharedOwner
	switch {
	case child.Owner != nil:
		return controller != nil && controller.UID == child.Owner.UID
	case f.isAnothers(live):
		return false
	case child.Lifetime == functions.Shared:
		restored := len(live.OwnerReferences) == 0 && live.Labels[marks.FunctionLabel] == f.Function && shared && !isCopy(live)
		return restored || slices.ContainsFunc(live.OwnerReferences, f.Key.Kind.Is)
	case controller != nil:
		return f.isSubject(*controller)
	default:
		wasShared := shared && len(live.OwnerReferences) == 1 && f.isSubject(live.OwnerReferences[0])
		return wasShared || f.isMarked(child.Target, live)
	}
}

// mayAdopt reports whether a child takes over an object. One that it would have to delete and make again is left.
func mayAdopt(child functions.Child, live *metadata, object functions.Object) bool {
	_, marked := live.Labels[marks.FunctionLabel]
	// Another tool's copy of a function's child has that one's marks.
	return child.Adopts && len(live.OwnerReferences) == 0 && (!marked || isCopy(live)) && !marks.NeverPruned(live) &&
		immutableDifference(child.Target.Kind, child.Body, object) == ""
}

// explainAnothers gives the cure for a child that is there under a function's earlier name, or earlier namespace.
func (f *Family) explainAnothers(child functions.Ref, live *metadata) functions.Finding {
	maker, resource := live.Labels[marks.FunctionLabel], kube.Resource(child.Kind)
	if maker != f.Function {
		return functions.Warn("ChildNotOurs", "%s was made by the function %s, so it is left as it is. If that is an earlier name of this function, "+
			"run clusterfn remove %[2]s, and hand its children over: kubectl label %s -A -l %s=%[2]s --overwrite %[4]s=%s. If not, give one of the two children another name",
			child, maker, resource, marks.FunctionLabel, f.Function)
	}
	namespace, _, _ := strings.Cut(marks.ReadSignature(live).Installation, "/")
	return functions.Warn("ChildNotOurs", "%s belongs to the %s that is installed in the namespace %s, so it is left as it is. If this one takes its place, "+
		"run clusterfn remove %[2]s -n %[3]s, and hand its children over: kubectl annotate %s -A -l %s=%[2]s %[6]s-. If not, keep the two to different objects",
		child, f.Function, namespace, resource, marks.FunctionLabel, marks.InstallationAnnotation)
}

// isGoing reports whether an occupant is being deleted, or belongs to an earlier subject of the same name.
func (f *Family) isGoing(child functions.Child, live *metadata) bool {
	owner, controller := cmp.Or(child.Owner, f.Key.Kind.Controller(f.Subject)), metav1.GetControllerOfNoCopy(live)
	return live.DeletionTimestamp != nil ||
		controller != nil && controller.UID != owner.UID && controller.Name == owner.Name && functions.Kind{APIVersion: owner.APIVersion, Name: owner.Kind}.Is(*controller)
}

// ownersOf returns the owner references that the child should have. An object that must stay, or get notice, has
// none, since the garbage collector knows of neither.
func (f *Family) ownersOf(child functions.Child, live *metadata, neverPruned bool) []metav1.OwnerReference {
	self := *cmp.Or(child.Owner, f.Key.Kind.Controller(f.Subject))
	switch {
	case child.Owner != nil && child.Lifetime != functions.NeverPruned && f.canReference(child.Target):
		return []metav1.OwnerReference{self}
	case neverPruned || f.HoldsData(child.Target.Kind) || !f.canReference(child.Target):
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
