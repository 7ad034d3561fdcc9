package annotatepv

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
)

// handleFields are those of each source that say which disk it is.
var handleFields = map[string][]string{
	csiSource: {"driver", "volumeHandle"}, "awsElasticBlockStore": {"volumeID"}, "azureDisk": {"diskURI"}, "azureFile": {"shareName"},
	"cephfs": {"path"}, "cinder": {"volumeID"}, "fc": {"targetWWNs", "lun", "wwids"}, "flexVolume": {"driver"}, "flocker": {"datasetName", "datasetUUID"},
	"gcePersistentDisk": {"pdName"}, "glusterfs": {"path"}, "hostPath": {"path"}, "iscsi": {"iqn", "lun"}, "local": {"path"}, "nfs": {"server", "path"},
	"photonPersistentDisk": {"pdID"}, "portworxVolume": {"volumeID"}, "quobyte": {"volume"}, "rbd": {"pool", "image"}, "scaleIO": {"volumeName"},
	"storageos": {"volumeName"}, "vsphereVolume": {"volumePath"},
}

// handle says which disk a volume has, as in cinder volumeID="disk-1".
func (v *volume) handle() string {
	words := []string{v.source()}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(v.Spec[v.source()], &fields) // A volume with no source has no handle.
	for _, name := range handleFields[v.source()] {
		if fields[name] != nil {
			words = append(words, name+"="+string(fields[name]))
		}
	}
	return strings.Join(words, " ")
}

// concerns reports whether a volume is one that the function would rewrite, or has.
func (s settings) concerns(annotations map[string]string) bool {
	return annotations[previousProvisioner] != "" || s.rewriteFor(annotations) != nil
}

// decideDeleted warns of a volume that was deleted before its claim. A provisioner deletes such a volume's disk only if its
// finalizer is there, and no finalizer can be added any more. After an orderly deletion the volume is Released, not Bound.
func (s settings) decideDeleted(v *volume) functions.Plan {
	awaited := slices.Contains(v.Finalizers, driverFinalizer) || slices.Contains(v.Finalizers, inTreeFinalizer)
	if awaited || v.Status.Phase != "Bound" || !v.deletesDisk() || !s.concerns(v.Annotations) {
		return functions.Skip("being deleted", "")
	}
	return functions.Hold("DiskWillLeak", "The volume was deleted before its claim, and has no provisioner's finalizer, so it will go and leave its disk: %s. "+
		"Once the claim is gone, delete that disk by hand", v.handle())
}
