package annotatepv

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	provisionedBy = "pv.kubernetes.io/provisioned-by"
	migratedTo    = "pv.kubernetes.io/migrated-to"
	// previousProvisioner keeps the old value of provisionedBy, for a rollback.
	previousProvisioner = "clusterfn.dev/previous-provisioned-by"
	inTreeFinalizer     = "kubernetes.io/pv-controller"
	// driverFinalizer is the CSI provisioner's, on a Bound volume whose policy is Delete.
	driverFinalizer = "external-provisioner.volume.kubernetes.io/finalizer"
)

// volume is the part of a PersistentVolume that a decision reads.
type volume struct {
	metav1.ObjectMeta `json:"metadata"`
	// Spec is keyed by field, since a mapping names its source field.
	Spec   map[string]json.RawMessage `json:"spec"`
	Status struct {
		Phase string `json:"phase"`
	} `json:"status"`
}

func (v *volume) deletesDisk() bool {
	return string(v.Spec["persistentVolumeReclaimPolicy"]) == `"Delete"`
}

func (v *volume) source() string {
	for _, field := range sources {
		if _, set := v.Spec[field]; set {
			return field
		}
	}
	return "missing"
}

// csiDriver is empty unless the source is a CSI one.
func (v *volume) csiDriver() string {
	var source struct {
		Driver string `json:"driver"`
	}
	_ = json.Unmarshal(v.Spec[csiSource], &source)
	return source.Driver
}
