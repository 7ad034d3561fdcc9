package annotatepv

import (
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
)

// hold finds what makes it unsafe to change who deletes the disk.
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
	case !r.back && slices.Contains(v.Finalizers, inTreeFinalizer):
		plan = functions.Hold("InTreeFinalizer", "Nothing would remove the finalizer %s after a rewrite. %s", inTreeFinalizer, r.finalizerCure())
	default:
		return plan, false
	}
	return plan, true
}

// holdForSource holds a volume whose disk the driver could not delete. A rollback is the cure for
// such a volume, so it needs only to be the mapping's.
func holdForSource(v *volume, r rewrite) (plan functions.Plan, held bool) {
	switch {
	case v.source() != r.source:
		plan = functions.Hold("SourceMismatch", "The volume's source is %s, but the mapping for %s expects %s, so the driver would get a handle "+
			"that is not its own. Check how the volume was made", v.source(), r.provisioner, r.source)
	case r.source == csiSource && v.csiDriver() != r.driver:
		plan = functions.Hold("SourceMismatch", "The volume's spec.csi.driver is %q, not %s, and cannot be changed. Map it to that driver, or leave it", v.csiDriver(), r.driver)
	case r.back || r.deletable():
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

// warnIfStranded names a volume that holdForSource would have held, had it not been rewritten already.
func (s settings) warnIfStranded(v *volume) functions.Plan {
	m := s.strandedBy(v.Annotations)
	if m == nil {
		return functions.Plan{}
	}
	return functions.Hold("SourceUnsupported", "The volume was handed to %s, which cannot delete %s volumes, so its disk would leak. "+
		"Move the mapping for %s from CLUSTERFN_MAPPINGS to CLUSTERFN_ROLLBACK", m.driver, m.source, m.provisioner)
}

// danger says what threatens a Released disk. Kubernetes sets migrated-to on a migrated plugin's
// volumes, and the provisioner acts on that as well, so there the hold saves nothing.
func (r rewrite) danger() string {
	if migrationOf(r.provisioner) != nil {
		return r.driver + " may destroy its disk at any time, rewritten or not"
	}
	return "a rewrite could destroy its disk"
}

// finalizerCure follows the controller-manager, which manages its finalizer only under in-tree names.
func (m mapping) finalizerCure() string {
	switch {
	case migrationOf(m.provisioner) != nil:
		return "Kubernetes removes it once the plugin is migrated; check that kube-controller-manager runs"
	case strings.HasPrefix(m.provisioner, inTreePrefix):
		return "Kubernetes puts it back while the reclaim policy is Delete: set Retain, and set Delete again after the rewrite"
	default:
		return "Remove it by hand"
	}
}
