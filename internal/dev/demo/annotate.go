package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

const (
	provisionedBy = "pv.kubernetes.io/provisioned-by"
	inTreeCinder  = "kubernetes.io/cinder"
	cinderDriver  = "cinder.csi.openstack.org"
)

func cinderVolume(name, phase string) string {
	return fmt.Sprintf(`
apiVersion: v1
kind: PersistentVolume
metadata: {name: %s, annotations: {%s: %s}}
spec: {capacity: {storage: 10Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Delete, cinder: {volumeID: disk-%[1]s}}
status: {phase: %[4]s}
`, name, provisionedBy, inTreeCinder, phase)
}

func annotateVolumes(ctx context.Context, s *stage) error {
	driver := fmt.Sprintf("{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: %s}, spec: {}}\n---", cinderDriver)
	if err := s.ApplyYAML(ctx, driver+cinderVolume("archive", "Bound")); err != nil {
		return err
	}
	if err := s.run(ctx, annotatepv.Function()); err != nil {
		return err
	}
	for _, act := range []func(context.Context, *stage) error{newVolume, releasedVolume, olderVolume} {
		if err := act(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

func newVolume(ctx context.Context, s *stage) error {
	fmt.Println("A new volume, data, is Bound:")
	if err := s.ApplyYAML(ctx, cinderVolume("data", "Bound")); err != nil {
		return err
	}
	if err := cmp.Or(s.showEvent(ctx, "data"), provisioner(ctx, s, "data", cinderDriver)); err != nil {
		return err
	}
	volume, err := s.core.PersistentVolumes().Get(ctx, "data", metav1.GetOptions{})
	if err != nil {
		return err
	}
	after, err := yaml.Marshal(volume.Annotations)
	_, diff, _ := strings.Cut(udiff.Unified("", "", provisionedBy+": "+inTreeCinder+"\n", string(after)), "@@\n")
	fmt.Print(terminal.Indent("  ", diff))
	return err
}

func releasedVolume(ctx context.Context, s *stage) error {
	fmt.Println("A Released volume, scratch, is held:")
	if err := s.ApplyYAML(ctx, cinderVolume("scratch", "Released")); err != nil {
		return err
	}
	return s.showWarning(ctx, "scratch", "DiskWouldBeDeleted")
}

func olderVolume(ctx context.Context, s *stage) error {
	fmt.Println("An older volume, archive, had no event. The sweep catches it:")
	if err := provisioner(ctx, s, "archive", inTreeCinder); err != nil {
		return err
	}
	if err := s.ping(ctx); err != nil {
		return err
	}
	var summary state.Summary
	if err := until(ctx, "the sweep's summary", func() (bool, error) {
		state, err := s.function.Store(s.Client).Read(ctx)
		return json.Unmarshal([]byte(state.LastSweep), &summary) == nil, err
	}); err != nil {
		return err
	}
	fmt.Printf("  swept %s\n", &summary)
	for _, want := range [][2]string{{"archive", cinderDriver}, {"data", cinderDriver}, {"scratch", inTreeCinder}} {
		if err := provisioner(ctx, s, want[0], want[1]); err != nil {
			return err
		}
		fmt.Printf("  %-8s %s\n", want[0], want[1])
	}
	return nil
}

// provisioner waits until a volume's provisioned-by annotation is want.
func provisioner(ctx context.Context, s *stage, name, want string) error {
	return until(ctx, name+" to be provisioned by "+want, func() (bool, error) {
		volume, err := s.core.PersistentVolumes().Get(ctx, name, metav1.GetOptions{})
		return err == nil && volume.Annotations[provisionedBy] == want, err
	})
}
