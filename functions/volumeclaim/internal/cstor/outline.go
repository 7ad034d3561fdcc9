package cstor

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Outline is a claim without its numbers, times and quantities. Unlike a [Claim], it can be decoded from any
// object that the CRD accepts, so even a claim with a bad value can be finalized.
type Outline struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Policy struct {
			Pools PoolList `json:"replicaPoolInfo,omitempty"`
		} `json:"policy"`
	} `json:"spec"`
	Status struct {
		Phase Phase    `json:"phase"`
		Pools []string `json:"poolInfo,omitempty"`
	} `json:"status"`
	Version Version `json:"versionDetails"`
}

// Placement returns the claim's pool lists.
func (o *Outline) Placement() Placement {
	return Placement{Bound: o.Status.Phase == Bound, Wanted: o.Spec.Policy.Pools.Names(), Current: o.Status.Pools}
}
