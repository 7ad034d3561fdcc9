package loaded

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// dataKinds are those whose deletion loses what cannot be made again.
var dataKinds = []schema.GroupKind{
	functions.Namespaces.GroupKind(), functions.PersistentVolumeClaims.GroupKind(), functions.PersistentVolumes.GroupKind(),
	functions.CustomResourceDefinitions.GroupKind(),
	{Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshot"}, {Group: "snapshot.storage.k8s.io", Kind: "VolumeSnapshotContent"},
}

// NeedsNotice reports whether a kind's objects hold data.
func (f *Function) NeedsNotice(kind functions.Kind) bool {
	return slices.Contains(dataKinds, kind.GroupKind()) ||
		slices.ContainsFunc(f.HoldsData, func(added functions.Kind) bool { return added.GroupKind() == kind.GroupKind() }) ||
		slices.ContainsFunc(f.Former, func(place Place) bool { return place.HoldsData && place.Kind().GroupKind() == kind.GroupKind() })
}

// IsBraked reports whether a ledger stops this function's removals.
func (f *Function) IsBraked(ledger state.Ledger) bool {
	return ledger.Braked() && f.MaxRemovals != functions.Unlimited
}

func deletes(permission functions.Permission) bool {
	return permission.Subresource == "" && (slices.Contains(permission.Verbs, "delete") || slices.Contains(permission.Verbs, "*"))
}

// MayRemove reports whether the function has the right to delete or evict anything.
func (f *Function) MayRemove() bool {
	return slices.ContainsFunc(f.Role(), func(permission functions.Permission) bool {
		return deletes(permission) || permission.Subresource == "eviction"
	})
}

// removalRights are those that the host needs to remove with care what a role may remove.
func (f *Function) removalRights(role []functions.Permission) (rights []functions.Permission) {
	for _, granted := range role {
		same := func(verbs ...string) functions.Permission {
			return granted.Kind.Allow(verbs...).In(granted.Namespaces...).Named(granted.Names...)
		}
		if deletes(granted) || granted.Subresource == "eviction" {
			rights = append(rights, same("get"))
		}
		if deletes(granted) && granted.Kind == functions.Pods {
			rights = append(rights, same("create").On("eviction"))
		}
		if deletes(granted) && f.NeedsNotice(granted.Kind) {
			rights = append(rights, same("list", "patch"), eventRights(granted.Kind, granted.Namespaces))
		}
	}
	return rights
}

// eventRights are for Events on a kind's objects. Those on an object that is in no namespace go to default.
func eventRights(kind functions.Kind, namespaces []string) functions.Permission {
	if !kind.Namespaced {
		namespaces = []string{metav1.NamespaceDefault}
	}
	return functions.Events.Allow("get", "create").In(namespaces...)
}

// NoticeQueries returns the lists of the objects that may be under this function's notice.
func (f *Function) NoticeQueries() (queries []functions.Query) {
	noticed := labels.Set{marks.NoticeLabel: f.Name}
	add := func(kind functions.Kind, namespaces, names []string) {
		for _, query := range kube.Labelled(kind, namespaces, names, noticed) {
			if !slices.Contains(queries, query) {
				queries = append(queries, query)
			}
		}
	}
	for _, granted := range f.Role() {
		if deletes(granted) && f.NeedsNotice(granted.Kind) {
			add(granted.Kind, granted.Namespaces, granted.Names)
		}
	}
	for _, place := range f.Former {
		if place.NoticesOnly {
			add(place.Kind(), place.Namespaces, place.Names)
		}
	}
	return queries
}

// NoticeKey returns the key whose decision says whether an object's notice stands, and reports whether the notice is this
// installation's. If the function no longer works on the key that the notice names, that is the object itself.
func (f *Function) NoticeKey(ref functions.Ref, object metav1.Object) (key functions.Ref, ours bool) {
	notice := marks.ReadNotice(object)
	for _, chore := range f.Chores {
		if key := chore.Kind.Ref(notice.Key.Namespace, notice.Key.Name); chore.Kind.GroupKind().String() == notice.Key.Kind && keys.InChore(&chore, key) {
			ref = key
		}
	}
	return ref, notice.Installation == f.Installation()
}

// Keeper returns what the function's children are judged by. The caller adds MadeUnsigned if it prunes.
func (f *Function) Keeper() children.Keeper {
	return children.Keeper{
		Function: f.Name, Installation: f.Installation(), Sole: f.SoleInstallation,
		Chores: f.Chores, ConfinedTo: f.WatchNamespaces, HoldsData: f.NeedsNotice, Concealed: f.Concealed,
		PrunesOutside: f.Reserved.PrunesOutside,
	}
}

// StrayKinds lists the kinds among which a sweep may meet a child that the function no longer declares.
func (f *Function) StrayKinds() []functions.Kind {
	kinds := f.RepairedKinds()
	for _, place := range f.Former {
		if !place.NoticesOnly {
			kinds = append(kinds, place.Kind())
		}
	}
	return kinds
}
