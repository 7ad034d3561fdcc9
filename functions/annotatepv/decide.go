package annotatepv

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// rewrite is a mapping to apply to one volume, or with rollback set, to undo.
type rewrite struct {
	mapping
	rollback bool
}

func (s settings) rewriteFor(annotations map[string]string) *rewrite {
	for _, m := range s.Mappings {
		if annotations[provisionedBy] == m.provisioner {
			return &rewrite{mapping: m}
		}
	}
	for _, m := range s.Rollback {
		if annotations[provisionedBy] == m.driver && annotations[previousProvisioner] == m.provisioner {
			return &rewrite{mapping: m, rollback: true}
		}
	}
	return nil
}

// undeletableUnder returns the mapping under which a volume was already rewritten to a driver that cannot
// delete it, or nil. Older versions of this function made such rewrites.
func (s settings) undeletableUnder(annotations map[string]string) *mapping {
	for _, m := range s.Mappings {
		if !m.deletable() && annotations[provisionedBy] == m.driver && annotations[previousProvisioner] == m.provisioner {
			return &m
		}
	}
	return nil
}

func (s settings) decide(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	v, err := functions.Subject[volume](ctx, view)
	if v == nil {
		return functions.Plan{}, err
	}
	if v.DeletionTimestamp != nil {
		return s.decideDeleted(v), nil
	}
	r := s.rewriteFor(v.Annotations)
	if r == nil {
		return s.warnIfUndeletable(v), nil
	}
	if !r.rollback && r.source != csiSource && r.isDriversOwn(v) {
		return functions.Skip("has its driver's csi source, and Kubernetes hands it to that driver", r.driver), nil
	}
	if v.Status.Phase == "" || v.Status.Phase == "Pending" {
		return functions.Plan{Wait: &functions.Wait{For: "the volume to leave Pending"}}, nil
	}
	if plan, held := s.hold(v, *r); held {
		return plan, nil
	}
	if r.rollback && migrationOf(r.provisioner) == nil {
		return functions.Do(r.change(v)), nil // After this rollback the volume does not need the driver.
	}
	if driver, err := view.Shared().Get(ctx, functions.CSIDrivers.Ref("", r.driver)); err != nil {
		return functions.Plan{}, err
	} else if driver == nil {
		return r.holdForDriver(), nil
	}
	return functions.Do(r.change(v)), nil
}

// skip says why no rewrite applies to a volume.
func skip(v *volume) functions.Plan {
	switch provisioner := v.Annotations[provisionedBy]; {
	case v.Annotations[previousProvisioner] != "":
		return functions.Skip("rewritten already", provisioner)
	case provisioner == "":
		return functions.Skip("no annotation "+provisionedBy, "")
	case provisioner == v.csiDriver() || provisioner == v.Annotations[migratedTo]:
		return functions.Skip("names its CSI driver already", provisioner)
	default:
		return functions.Skip("no mapping", strings.TrimPrefix(provisioner, inTreePrefix))
	}
}

func (r rewrite) change(whole *volume) functions.Change {
	// Working out a patch costs several passes over all that it is given.
	v := &volume{ObjectMeta: metav1.ObjectMeta{Name: whole.Name, UID: whole.UID, ResourceVersion: whole.ResourceVersion, Annotations: whole.Annotations}}
	if r.rollback {
		return functions.Patch(functions.PersistentVolumes, v, fmt.Sprintf("restore provisioned-by from %s to %s", r.driver, r.provisioner), func(v *volume) {
			v.Annotations[provisionedBy] = r.provisioner
			delete(v.Annotations, previousProvisioner)
		}).Announced("RolledBack")
	}
	return functions.Patch(functions.PersistentVolumes, v, fmt.Sprintf("rewrite provisioned-by from %s to %s", r.provisioner, r.driver), func(v *volume) {
		v.Annotations[provisionedBy], v.Annotations[previousProvisioner] = r.driver, r.provisioner
	}).Announced("Annotated")
}

// checkWrite is the invariant that a replay checks after every write: under any race or fault, no write
// destroys or leaks a disk, or changes more than annotations.
func (s settings) checkWrite(_ context.Context, _ functions.View, write functions.Write) error {
	before, err := functions.Decode[volume](write.Before)
	if err != nil {
		return err
	}
	after, err := functions.Decode[volume](write.After)
	switch {
	case err != nil:
		return err
	case write.Target.Kind != functions.PersistentVolumes || before == nil || after == nil:
		return fmt.Errorf("%s is not an existing volume", write.Target)
	case after.Status.Phase == "Released" && after.deletesDisk() && !s.AllowDiskDeletion:
		return fmt.Errorf("%s was rewritten while Released with policy Delete", write.Target)
	case after.Annotations[previousProvisioner] != "" && !(mapping{driver: after.Annotations[provisionedBy], source: after.source()}).deletable():
		return fmt.Errorf("%s was handed to a driver that cannot delete it", write.Target)
	case slices.Contains(after.Finalizers, driverFinalizer) && after.Annotations[previousProvisioner] == "" && !strings.HasPrefix(after.Annotations[provisionedBy], inTreePrefix):
		return fmt.Errorf("%s was taken from its driver with the driver's finalizer on it", write.Target)
	case !slices.Equal(before.Finalizers, after.Finalizers) || before.Status != after.Status || !maps.EqualFunc(before.Spec, after.Spec, slices.Equal):
		return fmt.Errorf("%s had more than its annotations changed", write.Target)
	}
	return nil
}
