package cstor

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Policy is a CStorVolumePolicy.
type Policy struct {
	Spec PolicySpec `json:"spec"`
}

// PolicySpec has every field of a policy, since it is copied into the claim.
type PolicySpec struct {
	Provision *ProvisionPolicy `json:"provision,omitempty"`
	Replica   struct {
		ZvolWorkers string `json:"zvolWorkers,omitempty"`
		Compression string `json:"compression,omitempty"`
	} `json:"replica"`
	Target TargetPolicy `json:"target"`
	Pools  PoolList     `json:"replicaPoolInfo,omitempty"`
}

// ProvisionPolicy matters only before the claim is bound.
type ProvisionPolicy struct {
	ReplicaAffinity bool  `json:"replicaAffinity"`
	BlockSize       int32 `json:"blockSize,omitempty"`
}

// TargetPolicy configures the target's pod.
type TargetPolicy struct {
	QueueDepth        string              `json:"queueDepth,omitempty"`
	LUWorkers         int64               `json:"luWorkers,omitempty"`
	Resources         *Resources          `json:"resources,omitempty"`
	AuxResources      *Resources          `json:"auxResources,omitempty"`
	Tolerations       []corev1.Toleration `json:"tolerations,omitempty"`
	Affinity          *corev1.PodAffinity `json:"affinity,omitempty"`
	NodeSelector      map[string]string   `json:"nodeSelector,omitempty"`
	PriorityClassName string              `json:"priorityClassName,omitempty"`
	Monitor           bool                `json:"monitor,omitempty"`
	ReplicationFactor int64               `json:"replicationFactor,omitempty"`
}

// PoolEntry names a pool that is to hold a replica.
type PoolEntry struct {
	Name string `json:"poolName"`
}

// PoolList is a policy's replicaPoolInfo.
type PoolList []PoolEntry

// ListOf is the inverse of [PoolList.Names].
func ListOf(names []string) (list PoolList) {
	for _, name := range names {
		list = append(list, PoolEntry{name})
	}
	return list
}

// Names lists the pools in order.
func (l PoolList) Names() (names []string) {
	for _, entry := range l {
		names = append(names, entry.Name)
	}
	return names
}

// Defaulted returns the policy with the defaults that a bound claim stores.
func (p PolicySpec) Defaulted() PolicySpec {
	zero := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("0"), corev1.ResourceMemory: resource.MustParse("0")}
	unbounded := &Resources{corev1.ResourceRequirements{Requests: zero, Limits: zero}}
	p.Provision = cmp.Or(p.Provision, &ProvisionPolicy{})
	p.Target.QueueDepth = cmp.Or(p.Target.QueueDepth, "32")
	p.Target.LUWorkers = cmp.Or(p.Target.LUWorkers, 6)
	p.Target.Resources = cmp.Or(p.Target.Resources, unbounded)
	p.Target.AuxResources = cmp.Or(p.Target.AuxResources, unbounded)
	return p
}
