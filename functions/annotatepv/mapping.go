package annotatepv

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/config"
)

// mapping replaces a provisioner's name with a CSI driver's, on volumes whose spec has the field named source.
type mapping struct{ provisioner, driver, source string }

const (
	inTreePrefix = "kubernetes.io/"
	csiSource    = "csi"
	// maxMappings bounds the pairwise validation of mappings, and the work for each volume.
	maxMappings = 256
)

// migrated are the plugins that Kubernetes translates to CSI.
var migrated = []mapping{
	{"kubernetes.io/cinder", "cinder.csi.openstack.org", "cinder"},
	{"kubernetes.io/aws-ebs", "ebs.csi.aws.com", "awsElasticBlockStore"},
	{"kubernetes.io/azure-disk", "disk.csi.azure.com", "azureDisk"},
	{"kubernetes.io/azure-file", "file.csi.azure.com", "azureFile"},
	{"kubernetes.io/gce-pd", "pd.csi.storage.gke.io", "gcePersistentDisk"},
	{"kubernetes.io/portworx-volume", "pxd.portworx.com", "portworxVolume"},
	{"kubernetes.io/vsphere-volume", "csi.vsphere.vmware.com", "vsphereVolume"},
}

// migrationOf returns the provisioner's entry in migrated, or nil.
func migrationOf(provisioner string) *mapping {
	if i := slices.IndexFunc(migrated, func(m mapping) bool { return m.provisioner == provisioner }); i >= 0 {
		return &migrated[i]
	}
	return nil
}

// driverFor returns the driver that an in-tree source is translated for, or "" if there is none.
func driverFor(source string) string {
	if i := slices.IndexFunc(migrated, func(m mapping) bool { return m.source == source }); i >= 0 {
		return migrated[i].driver
	}
	return ""
}

// deletable reports whether the driver can delete such a volume: its source must be csi, or an in-tree source
// that Kubernetes translates to this driver's volume handle.
func (m mapping) deletable() bool { return m.source == csiSource || driverFor(m.source) == m.driver }

// sources are the fields of a PersistentVolume's spec that say where its disk is.
var sources = []string{
	"awsElasticBlockStore", "azureDisk", "azureFile", "cephfs", "cinder", csiSource, "fc", "flexVolume", "flocker",
	"gcePersistentDisk", "glusterfs", "hostPath", "iscsi", "local", "nfs", "photonPersistentDisk",
	"portworxVolume", "quobyte", "rbd", "scaleIO", "storageos", "vsphereVolume",
}

// mappings is a setting: plugin names and OLD_PROVISIONER:CSI_DRIVER:SOURCE_FIELD entries.
type mappings []mapping

// Decode implements envconfig.Decoder.
func (all *mappings) Decode(value string) error {
	var entries config.List
	if err := entries.Decode(value); err != nil {
		return err
	}
	if len(entries) > maxMappings {
		return fmt.Errorf("%d mappings are too many; keep to %d", len(entries), maxMappings)
	}
	for _, entry := range entries {
		m, err := parseMapping(entry)
		if err != nil {
			return err
		}
		*all = append(*all, m)
	}
	return nil
}

func parseMapping(entry string) (mapping, error) {
	var names []string
	for _, m := range migrated {
		name := strings.TrimPrefix(m.provisioner, inTreePrefix)
		if entry == name || entry == m.provisioner {
			return m, nil
		}
		names = append(names, name)
	}
	parts := strings.Split(entry, ":")
	if len(parts) != 3 {
		return mapping{}, fmt.Errorf("%q is not one of %s, nor OLD_PROVISIONER:CSI_DRIVER:SOURCE_FIELD", entry, strings.Join(names, ", "))
	}
	m := mapping{strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1]), strings.TrimSpace(parts[2])}
	switch {
	case len(validation.IsQualifiedName(strings.ToLower(m.provisioner))) > 0:
		return m, fmt.Errorf("%q is not a provisioner's name", m.provisioner)
	case len(validation.IsDNS1123Subdomain(strings.ToLower(m.driver))) > 0:
		return m, fmt.Errorf("%q is not a CSI driver's name", m.driver)
	case !slices.Contains(sources, m.source):
		return m, fmt.Errorf("%q is not a source field of a PersistentVolume; use one of %s", m.source, strings.Join(sources, ", "))
	}
	return m, nil
}
