// Package cstor holds the parts of OpenEBS's cStor API that volume-claim reads and writes.
// None of the kinds has a status subresource.
package cstor

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// The kinds.
var (
	Claims   = kind("CStorVolumeConfig", "cstorvolumeconfigs")
	Volumes  = kind("CStorVolume", "cstorvolumes")
	Replicas = kind("CStorVolumeReplica", "cstorvolumereplicas")
	Pools    = kind("CStorPoolInstance", "cstorpoolinstances")
	Policies = kind("CStorVolumePolicy", "cstorvolumepolicies")
)

func kind(name, plural string) functions.Kind {
	return functions.Kind{APIVersion: "cstor.openebs.io/v1", Name: name, Resource: plural, Namespaced: true}
}

// The labels, annotations and finalizers that other parts of OpenEBS write or read.
const (
	VolumeLabel      = "openebs.io/persistent-volume"
	VersionLabel     = "openebs.io/version"
	PoolClusterLabel = "openebs.io/cstor-pool-cluster"
	PoolNameLabel    = "cstorpoolinstance.openebs.io/name"
	BudgetLabel      = "openebs.io/pod-disruption-budget"
	PolicyHashLabel  = "cstor.openebs.io/template-hash"
	PolicyAnnotation = "openebs.io/volume-policy"
	PVCKey           = "openebs.io/persistent-volume-claim"
	SourceVolumeKey  = "openebs.io/source-volume"
	ClaimFinalizer   = "cvc.openebs.io/finalizer"
	ReplicaFinalizer = "cstorvolumereplica.openebs.io/finalizer"
)

// Phase is the state of a claim, a replica or a pool.
type Phase string

// The phases that decisions depend on.
const (
	// Pending makes the CSI driver wait. The driver treats any other phase of a claim as Bound.
	Pending Phase = "Pending"
	Bound   Phase = "Bound"
	// Recreate makes a new replica join outside the quorum, and rebuild from the others.
	Recreate Phase = "Recreate"
	Online   Phase = "ONLINE"
)

// Claim is a CStorVolumeConfig.
type Claim struct {
	metav1.ObjectMeta `json:"metadata"`
	Publish           struct {
		NodeID string `json:"nodeId"`
	} `json:"publish"`
	Spec struct {
		Capacity  Capacity                `json:"capacity"`
		VolumeRef *corev1.ObjectReference `json:"cstorVolumeRef,omitempty"`
		// Source is VOLUME@SNAPSHOT for a clone.
		Source    string     `json:"cstorVolumeSource"`
		Policy    PolicySpec `json:"policy"`
		Provision struct {
			Capacity     Capacity `json:"capacity"`
			ReplicaCount int      `json:"replicaCount"`
		} `json:"provision"`
	} `json:"spec"`
	Status struct {
		Phase      Phase       `json:"phase"`
		Capacity   Capacity    `json:"capacity,omitzero"`
		Pools      []string    `json:"poolInfo,omitempty"`
		Conditions []Condition `json:"condition,omitempty"`
	} `json:"status"`
	Version Version `json:"versionDetails"`
}

// Capacity is a size.
type Capacity struct {
	Storage Quantity `json:"storage"`
}

// Condition has every field of a claim's condition, since a merge patch replaces the whole list and would drop
// any field omitted here.
type Condition struct {
	Type               string      `json:"type"`
	Reason             string      `json:"reason"`
	Message            string      `json:"message"`
	LastProbeTime      metav1.Time `json:"lastProbeTime,omitzero"`
	LastTransitionTime metav1.Time `json:"lastTransitionTime,omitzero"`
}

// Version is the release of OpenEBS that an object is at.
type Version struct {
	Desired string `json:"desired"`
	Status  struct {
		Current            string `json:"current"`
		DependentsUpgraded bool   `json:"dependentsUpgraded"`
	} `json:"status"`
}

// At returns the version of a new object.
func At(release string) (v Version) {
	v.Desired, v.Status.Current, v.Status.DependentsUpgraded = release, release, true
	return v
}

// Volume is a CStorVolume: what the target serves.
type Volume struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              VolumeSpec `json:"spec"`
	Status            struct {
		Capacity Quantity `json:"capacity"`
		Members  Members  `json:"replicaDetails"`
	} `json:"status,omitzero"`
	Version Version `json:"versionDetails"`
}

// VolumeSpec is also written by the target, which updates ReplicationFactor, ConsistencyFactor and Members.
type VolumeSpec struct {
	Capacity                 Quantity `json:"capacity"`
	TargetIP                 string   `json:"targetIP"`
	TargetPort               string   `json:"targetPort"`
	TargetPortal             string   `json:"targetPortal"`
	IQN                      string   `json:"iqn"`
	ReplicationFactor        int      `json:"replicationFactor"`
	ConsistencyFactor        int      `json:"consistencyFactor"`
	DesiredReplicationFactor int      `json:"desiredReplicationFactor"`
	Members                  Members  `json:"replicaDetails,omitzero"`
}

// Members are the replicas that the target knows to hold the volume's data.
type Members struct {
	// Known maps each one's ID to the GUID of its dataset.
	Known map[ReplicaID]string `json:"knownReplicas,omitempty"`
}

// Has reports whether a replica is a member.
func (m Members) Has(id ReplicaID) bool {
	_, known := m.Known[id]
	return known
}

// ReplicaID is how the target knows a replica.
type ReplicaID string

// Replica is a CStorVolumeReplica: one copy of the data, on one pool.
type Replica struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              ReplicaSpec `json:"spec"`
	Status            struct {
		Phase Phase `json:"phase"`
	} `json:"status,omitzero"`
	Version Version `json:"versionDetails"`
}

// ReplicaSpec tells a pool pod what to make. The pod fills in an empty ID.
type ReplicaSpec struct {
	TargetIP    string    `json:"targetIP"`
	Capacity    string    `json:"capacity"`
	ZvolWorkers string    `json:"zvolWorkers,omitempty"`
	ID          ReplicaID `json:"replicaid,omitempty"`
}

// Pool is a CStorPoolInstance.
type Pool struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		HostName string `json:"hostName"`
	} `json:"spec"`
	Status struct {
		Phase    Phase `json:"phase"`
		ReadOnly bool  `json:"readOnly"`
	} `json:"status"`
}
