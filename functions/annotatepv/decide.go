package annotatepv

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
)

// rewrite is a mapping in the direction that one volume needs.
type rewrite struct {
	mapping
	back bool
}

func (s settings) rewriteFor(annotations map[string]string) *rewrite {
	for _, m := range s.Mappings {
		if annotations[provisionedBy] == m.provisioner {
			return &rewrite{mapping: m}
		}
	}
	for _, m := range s.Rollback {
		if annotations[provisionedBy] == m.driver && annotations[previousProvisioner] == m.provisioner {
			return &rewrite{mapping: m, back: true}
		}
	}
	return nil
}

func (s settings) decide(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	v, err := functions.Subject[volume](ctx, view)
	if err != nil || v == nil || v.DeletionTimestamp != nil {
		return functions.Plan{}, err
	}
	r := s.rewriteFor(v.Annotations)
	if r == nil {
		return functions.Plan{}, nil
	}
	if v.Status.Phase == "" || v.Status.Phase == "Pending" {
		return functions.Plan{Wait: &functions.Wait{For: "the volume to leave Pending"}}, nil
	}
	if plan, held := s.hold(v, r.mapping); held {
		return plan, nil
	}
	if driver, err := view.Shared().Get(ctx, csiDrivers.Ref("", r.driver)); err != nil {
		return functions.Plan{}, err
	} else if driver == nil {
		return functions.Hold("DriverMissing", "There is no CSIDriver %s, so nothing would delete this disk on release. Install the driver", r.driver), nil
	}
	return functions.Do(r.change(v)), nil
}

// hold finds what makes it unsafe to change who deletes the disk, in either direction.
func (s settings) hold(v *volume, m mapping) (plan functions.Plan, held bool) {
	switch migration := v.Annotations[migratedTo]; {
	case v.source() != m.source:
		plan = functions.Hold("SourceMismatch", "The volume's source is %s, but the mapping for %s expects %s, so the driver would get a handle "+
			"that is not its own. Check how the volume was made", v.source(), m.provisioner, m.source)
	case m.source == csiSource && v.csiDriver() != m.driver:
		plan = functions.Hold("SourceMismatch", "The volume's spec.csi.driver is %q, not %s, and cannot be changed. Map it to that driver, or leave it", v.csiDriver(), m.driver)
	case migration != "" && migration != m.driver:
		plan = functions.Hold("MigratedElsewhere", "%s is %q, not %s. Find out which driver owns the disk, and correct the mapping", migratedTo, migration, m.driver)
	case v.Status.Phase == "Released" && v.deletesDisk() && !s.AllowDiskDeletion:
		plan = functions.Hold("DiskWouldBeDeleted", "The volume is Released with reclaim policy Delete, so a rewrite could destroy its disk. "+
			"Set its policy to Retain, or set CLUSTERFN_ALLOW_DISK_DELETION=true")
	case v.Status.Phase == "Failed" && v.deletesDisk():
		plan = functions.Hold("VolumeFailed", "The volume is Failed, and no provisioner deletes a Failed volume whatever its annotation. "+
			"Delete the disk and the volume by hand, or set its policy to Retain")
	case slices.Contains(v.Finalizers, inTreeFinalizer):
		plan = functions.Hold("InTreeFinalizer", "Nothing would remove the finalizer %s after a rewrite. Kubernetes removes it for a migrated plugin; "+
			"for any other, remove it by hand", inTreeFinalizer)
	default:
		return plan, false
	}
	return plan, true
}

func (r rewrite) change(v *volume) functions.Change {
	if r.back {
		return functions.Patch(volumes, v, fmt.Sprintf("restore provisioned-by from %s to %s", r.driver, r.provisioner), func(v *volume) {
			v.Annotations[provisionedBy] = r.provisioner
			delete(v.Annotations, previousProvisioner)
		}).Announced("RolledBack")
	}
	return functions.Patch(volumes, v, fmt.Sprintf("rewrite provisioned-by from %s to %s", r.provisioner, r.driver), func(v *volume) {
		v.Annotations[provisionedBy], v.Annotations[previousProvisioner] = r.driver, r.provisioner
	}).Announced("Annotated")
}

// checkWrite is the invariant: whatever raced, no write dooms a disk or touches more than annotations.
func (s settings) checkWrite(_ context.Context, _ functions.View, write functions.Write) error {
	before, err := functions.Decode[volume](write.Before)
	if err != nil {
		return err
	}
	after, err := functions.Decode[volume](write.After)
	switch {
	case err != nil:
		return err
	case write.Target.Kind != volumes || before == nil || after == nil:
		return fmt.Errorf("%s is not an existing volume", write.Target)
	case after.Status.Phase == "Released" && after.deletesDisk() && !s.AllowDiskDeletion:
		return fmt.Errorf("%s was rewritten while Released with policy Delete", write.Target)
	case !slices.Equal(before.Finalizers, after.Finalizers) || before.Status != after.Status || !maps.EqualFunc(before.Spec, after.Spec, slices.Equal):
		return fmt.Errorf("%s had more than its annotations changed", write.Target)
	}
	return nil
}
