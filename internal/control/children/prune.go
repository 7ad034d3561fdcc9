package children

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// HostLists reports whether the host looks for a kind's surplus children by their labels.
func HostLists(kind functions.ChildKind) bool { return !kind.CreateOnly && !kind.ReadByDecision }

// Scopes returns the namespaces that may hold a chore's children of a kind, or "" for all.
func Scopes(chore *functions.Chore, kind functions.ChildKind) []string {
	if len(kind.Namespaces) == 0 && !kind.Elsewhere && chore.Kind.Namespaced {
		return kube.Scopes(kind.Kind, chore.Namespaces)
	}
	return kube.Scopes(kind.Kind, kind.Namespaces)
}

// prune plans the removal of the key's children that are not wanted.
func (f *Family) prune(ctx context.Context, steps *Steps, wanted map[functions.Ref]bool) error {
	for _, kind := range f.Chore.Children {
		if err := f.list(ctx, kind); err != nil {
			return err
		}
	}
	byName := func(a, b functions.Ref) int { return cmp.Compare(a.String(), b.String()) }
	for _, ref := range slices.SortedFunc(maps.Keys(f.Seen), byName) {
		kind := KindOf(f.Chore, ref.Kind)
		if wanted[ref] || kind.CreateOnly {
			continue
		}
		live, err := functions.Decode[metadata](f.Seen[ref])
		if err != nil {
			return fmt.Errorf("%s: %w", ref, err)
		}
		if live == nil || !f.isChild(*kind, ref, live) {
			continue
		}
		if prunable, err := f.mayPrune(ctx, live); err != nil {
			return err
		} else if !prunable {
			continue
		}
		name := ref.Kind.Name + " " + ref.Name
		if others := slices.DeleteFunc(slices.Clone(live.OwnerReferences), f.isSubject); len(others) > 0 {
			f.plan(steps, functions.Patch(ref.Kind, live, "leave "+name+" to its other owners", func(edited *metadata) { edited.OwnerReferences = others }))
		} else {
			f.plan(steps, functions.Delete(ref.Kind, live, "remove "+name+", which is no longer wanted").Announced("Removed"))
		}
	}
	return nil
}

// list adds to Seen the objects that are labelled as the key's children.
func (f *Family) list(ctx context.Context, kind functions.ChildKind) error {
	if !HostLists(kind) || !f.subjectLives() && !kind.Elsewhere && !f.HoldsData(kind.Kind) {
		return nil
	}
	owner := f.ownedBy(functions.Ref{}).Label()
	scopes := Scopes(f.Chore, kind)
	if home := keys.Home(f.Key); !kind.Elsewhere && home != "" {
		if !slices.Contains(scopes, "") && !slices.Contains(scopes, home) {
			return nil
		}
		scopes = []string{home}
	}
	if page := f.Index.owned(ctx, f.View, kind); page != nil {
		f.indexedKinds = append(f.indexedKinds, kind.Kind)
		for _, ref := range slices.Concat(page.byOwner[owner], page.byOwner[marks.SharedOwner]) {
			if slices.Contains(scopes, "") || slices.Contains(scopes, ref.Namespace) {
				f.see(ref, page.objects[ref])
			}
		}
		return nil
	}
	for _, query := range queriesFor(kind, scopes, ownerSelector(owner)) {
		for object, err := range f.View.List(ctx, query) {
			if err != nil {
				return err
			}
			meta := kube.MetaOf(object)
			f.see(kind.Kind.Ref(meta.Namespace, meta.Name), object)
		}
	}
	return nil
}

func (f *Family) see(ref functions.Ref, object functions.Object) {
	if _, seen := f.Seen[ref]; !seen {
		f.Seen[ref] = object
	}
}

// isChild demands proof that the object was made for the key.
func (f *Family) isChild(kind functions.ChildKind, ref functions.Ref, live *metadata) bool {
	controller := metav1.GetControllerOfNoCopy(live)
	switch {
	case marks.ReadOwnedBy(live) == f.ownedBy(ref):
		return len(live.OwnerReferences) == 0 // With one, something else has adopted it since.
	case !f.subjectLives():
		return false // The garbage collector takes these, unless the user has asked to orphan them.
	case len(live.OwnerReferences) == 0:
		return marks.ReadSignature(live) == f.signature(ref) && f.isMarked(ref, live)
	case controller != nil && !f.Key.Kind.Is(*controller):
		return false
	default:
		// Another controller of the same subject gives its objects the same owner reference, but not our label.
		ours := kind.ReadByDecision || live.Labels[marks.FunctionLabel] == f.Function
		return ours && slices.ContainsFunc(live.OwnerReferences, f.isSubject)
	}
}

// mayPrune reports whether a surplus child is this installation's to remove.
func (k Keeper) mayPrune(ctx context.Context, live *metadata) (bool, error) {
	_, marked := live.Labels[marks.FunctionLabel]
	switch {
	case live.DeletionTimestamp != nil, marks.NeverPruned(live), k.isAnothers(live), isCopy(live):
		return false, nil
	case marked && !k.Sole && !marks.Signed(live):
		return k.MadeUnsigned(ctx)
	default:
		return true, nil
	}
}
