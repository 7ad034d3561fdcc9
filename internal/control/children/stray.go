package children

import (
	"context"
	"path"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// A stray is a child that the function can no longer want, since its declaration has dropped the child's kind, name or
// namespace. No decision would find it, so the stray itself is the key under which it is pruned.

// IsStray reports whether an object has the marks of a child of this function, and lies outside what that declares.
func (k Keeper) IsStray(ref functions.Ref, live *metadata) bool {
	owner, proved := k.ownerOf(ref, live)
	if !proved || k.isAnothers(live) || isCopy(live) {
		return false
	}
	if !k.Sole && !marks.Signed(live) {
		return false // Another installation may declare it, and has yet to be upgraded.
	}
	home := owner.OwnerNamespace
	if owner.OwnerKind == functions.Namespaces.Name {
		home = owner.OwnerName
	}
	if len(k.ConfinedTo) > 0 && !slices.Contains(k.ConfinedTo, home) {
		return false
	}
	i := slices.IndexFunc(k.Chores, func(chore functions.Chore) bool { return chore.Kind.GroupKind().String() == owner.OwnerKind })
	if i < 0 {
		return true
	}
	chore := &k.Chores[i]
	key := chore.Kind.Ref(owner.OwnerNamespace, owner.OwnerName)
	if !keys.InChore(chore, key) {
		return k.PrunesOutside
	}
	return !slices.ContainsFunc(chore.Children, func(kind functions.ChildKind) bool { return reaches(chore, kind, key, ref) })
}

func reaches(chore *functions.Chore, kind functions.ChildKind, key, child functions.Ref) bool {
	scopes := Scopes(chore, kind)
	return kind.Kind.GroupKind() == child.Kind.GroupKind() &&
		(len(kind.Names) == 0 || slices.Contains(kind.Names, child.Name)) &&
		(slices.Contains(scopes, "") || slices.Contains(scopes, child.Namespace)) &&
		(kind.Elsewhere || keys.Home(key) == "" || keys.Home(key) == child.Namespace)
}

// ownerOf returns the subject that a child's marks and its owner references agree on.
func (k Keeper) ownerOf(ref functions.Ref, live *metadata) (owner marks.OwnedBy, proved bool) {
	label := live.Labels[marks.OwnerLabel]
	if live.Labels[marks.FunctionLabel] != k.Function || label == "" {
		return owner, false
	}
	if len(live.OwnerReferences) == 0 {
		owner = marks.ReadOwnedBy(live)
		return owner, owner.Function == k.Function && owner.Child == path.Join(ref.Namespace, ref.Name)
	}
	first := live.OwnerReferences[0]
	if controller := metav1.GetControllerOfNoCopy(live); controller != nil {
		first = *controller
	} else if label != marks.SharedOwner {
		return owner, false
	}
	kind := functions.Kind{APIVersion: first.APIVersion, Name: first.Kind}
	// A reference does not say whether its owner is in a namespace. The label is a hash of one of the two.
	for _, namespace := range []string{ref.Namespace, ""} {
		owner = marks.OwnedBy{Function: k.Function, OwnerKind: kind.GroupKind().String(), OwnerNamespace: namespace, OwnerName: first.Name}
		if label == owner.Label() || label == marks.SharedOwner {
			return owner, true
		}
	}
	return owner, false
}

// PruneStray returns the plan for a key that is a stray, and reports whether it is one.
func (k Keeper) PruneStray(ctx context.Context, ref functions.Ref, object functions.Object) (_ functions.Plan, isStray bool, _ error) {
	live := kube.MetadataOf(object)
	if live == nil || !k.IsStray(ref, live) {
		return functions.Plan{}, false, nil
	}
	if prunable, err := k.mayPrune(ctx, live); !prunable {
		return functions.Plan{}, false, err
	}
	return functions.Do(functions.Delete(ref.Kind, live, "remove "+ref.Kind.Name+" "+ref.Name+", a child that the function no longer declares")), true, nil
}
