package api

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// WorkHolder is the ID under which an owner joins its own request while its work on the node must not be cut short. A
// deleted request lasts until its joiners have left, so no release then uncordons the node.
func (r *NodeMaintenance) WorkHolder() string { return r.Spec.RequestorID + ".job" }

// AtWork reports whether the owner's work holds the request.
func (r *NodeMaintenance) AtWork() bool {
	return slices.Contains(r.Spec.AdditionalRequestors, r.WorkHolder())
}

// Joiners are the other requestors that have joined.
func (r *NodeMaintenance) Joiners() []string {
	return slices.DeleteFunc(slices.Clone(r.Spec.AdditionalRequestors), func(id string) bool {
		return id == r.WorkHolder() || id == r.Spec.RequestorID
	})
}

// HeldBy reports whether a requestor holds the request, itself or through its work.
func (r *NodeMaintenance) HeldBy(id string) bool {
	return slices.Contains(r.Holders(), id) || id == r.Spec.RequestorID && r.AtWork()
}

// BeginWork has the owner's work hold the request. Exclusive work, such as a reboot, would break a joiner's.
func (r *NodeMaintenance) BeginWork(exclusive bool) {
	if !r.AtWork() {
		r.Spec.AdditionalRequestors = append(r.Spec.AdditionalRequestors, r.WorkHolder())
	}
	if exclusive {
		metav1.SetMetaDataAnnotation(&r.ObjectMeta, Exclusive, "true")
	}
}

// EndWork undoes BeginWork and KeepForOwner.
func (r *NodeMaintenance) EndWork() {
	r.Spec.AdditionalRequestors = r.Joiners()
	delete(r.Annotations, Exclusive)
}

// KeepForOwner is EndWork for a deleted request that must last until its owner releases it again.
func (r *NodeMaintenance) KeepForOwner() {
	r.EndWork()
	r.Spec.AdditionalRequestors = append(r.Spec.AdditionalRequestors, r.Spec.RequestorID)
}

// LateJoiners have joined in spite of the owner's exclusive work.
func (r *NodeMaintenance) LateJoiners() []string {
	if !r.AtWork() || r.Annotations[Exclusive] != "true" {
		return nil
	}
	return r.Joiners()
}
