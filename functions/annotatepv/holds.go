package annotatepv

import (
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
)

// hold checks whether it is unsafe to change which provisioner deletes the volume's disk.
func (s settings) hold(v *volume, r rewrite) (plan functions.Plan, held bool) {
	if plan, held = holdForSource(v, r); held {
		return plan, true
	}
	switch migration := v.Annotations[migratedTo]; {
	case migration != "" && migration != r.driver:
		plan = functions.Hold("MigratedElsewhere", "%s is %q, not %s. Find out which driver owns the disk, and correct the mapping", migratedTo, migration, r.driver)
	case v.Status.Phase == "Released" && v.deletesDisk() && !s.AllowDiskDeletion:
		plan = functions.Hold("DiskWouldBeDeleted", "The volume is Released with reclaim policy Delete, so %s. "+
			"To keep the disk, set the policy to Retain now; otherwise set CLUSTERFN_ALLOW_DISK_DELETION=true", r.danger())
	case v.Status.Phase == "Failed" && v.deletesDisk():
		plan = functions.Hold("VolumeFailed", "The volume is Failed, and no provisioner deletes a Failed volume whatever its annotation. "+
			"Delete the disk and the volume by hand, or set its policy to Retain")
	case !r.rollback && slices.Contains(v.Finalizers, inTreeFinalizer):
		plan = functions.Hold("InTreeFinalizer", "Nothing would remove the finalizer %s after a rewrite. %s", inTreeFinalizer, r.finalizerAdvice())
	case r.rollback && slices.Contains(v.Finalizers, driverFinalizer) && !strings.HasPrefix(r.provisioner, inTreePrefix):
		// Under a migrated plugin's name the driver keeps the volume, and under any other in-tree name Kubernetes removes this.
		plan = functions.Hold("DriverFinalizer", "After a rollback %s would no longer remove the finalizer %s, and the volume could hang in Terminating. "+
			"Set the reclaim policy to Retain, and back once it is rolled back. If the driver is gone, remove the finalizer by hand", r.driver, driverFinalizer)
	default:
		return plan, false
	}
	return plan, true
}

// holdForDriver claims no more than the object shows: a CSI provisioner works without it.
func (r rewrite) holdForDriver() functions.Plan {
	unstopped := ""
	if migrationOf(r.provisioner) != nil {
		unstopped = ". This hold keeps no disk from a driver that runs: only the reclaim policy Retain does"
	}
	return functions.Hold("DriverMissing", "There is no CSIDriver %s, so the driver may not be installed. Install it, or create that object if it runs without one%s",
		r.driver, unstopped)
}

// isDriversOwn reports whether a volume has a migrated plugin's name, and a csi source of that plugin's driver. Kubernetes
// sets migrated-to by the name alone.
func (m mapping) isDriversOwn(v *volume) bool {
	migration := migrationOf(m.provisioner)
	return migration != nil && migration.driver == m.driver && v.csiDriver() == m.driver
}

// holdForSource holds a volume whose source is not the mapping's, or whose disk the driver could not delete. A
// rollback skips the second check, since it is the fix for such a volume.
func holdForSource(v *volume, r rewrite) (plan functions.Plan, held bool) {
	switch {
	case r.isDriversOwn(v):
		return plan, false
	case v.source() != r.source:
		plan = functions.Hold("SourceMismatch", "The volume's source is %s, but the mapping for %s expects %s, so the driver would get a handle "+
			"that is not its own. Check how the volume was made", v.source(), r.provisioner, r.source)
	case r.source == csiSource && v.csiDriver() != r.driver:
		plan = functions.Hold("SourceMismatch", "The volume's spec.csi.driver is %q, not %s, and cannot be changed. Map it to that driver, or leave it", v.csiDriver(), r.driver)
	case r.rollback || r.deletable():
		return plan, false
	case driverFor(r.source) != "":
		plan = functions.Hold("SourceMismatch", "Kubernetes translates %s volumes for %s, so %s would get a handle that is not its own. "+
			"Map the volume to %[2]s, or leave it", r.source, driverFor(r.source), r.driver)
	default:
		plan = functions.Hold("SourceUnsupported", "A CSI provisioner cannot delete %s volumes, so after a rewrite this disk would leak. "+
			"Leave the volume to %s, or set Retain and make it again with a csi source", r.source, r.provisioner)
	}
	return plan, true
}

// warnIfUndeletable warns of a volume that holdForSource would have held, but that is already rewritten.
func (s settings) warnIfUndeletable(v *volume) functions.Plan {
	m := s.undeletableUnder(v.Annotations)
	if m == nil {
		return skip(v)
	}
	return functions.Hold("SourceUnsupported", "The volume was handed to %s, which cannot delete %s volumes, so its disk would leak. "+
		"Move the mapping for %s from CLUSTERFN_MAPPINGS to CLUSTERFN_ROLLBACK", m.driver, m.source, m.provisioner)
}

// danger describes the risk to a Released volume's disk. Kubernetes sets migrated-to on a migrated plugin's
// volumes, and the CSI provisioner acts on that annotation too, so holding one does not protect its disk.
func (r rewrite) danger() string {
	if migrationOf(r.provisioner) != nil {
		return r.driver + " may destroy its disk at any time, rewritten or not"
	}
	return "a rewrite could destroy its disk"
}

// finalizerAdvice says how to get rid of the in-tree finalizer. kube-controller-manager adds and removes it
// only for provisioner names under kubernetes.io/.
func (m mapping) finalizerAdvice() string {
	switch {
	case migrationOf(m.provisioner) != nil:
		return "Kubernetes removes it once the plugin is migrated; check that kube-controller-manager runs"
	case strings.HasPrefix(m.provisioner, inTreePrefix):
		return "Kubernetes puts it back while the reclaim policy is Delete: set Retain, and set Delete again after the rewrite"
	default:
		return "Remove it by hand"
	}
}
