//go:build cluster

package realcluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/tools/cache"

	watchtools "k8s.io/client-go/tools/watch"
)

const provisionedBy, csiDriver = "pv.kubernetes.io/provisioned-by", "cinder.csi.openstack.org"

// volume times annotate-pv from zero and warm, and its way back to sleep.
func (c cluster) volume() {
	c.awaitAsleep(annotatePV)
	sweeps, start := c.watchSweeps(annotatePV), time.Now()
	c.figure("Volume to annotated, from zero", "%s", seconds(c.annotateOne()))
	c.checkAwake("one volume", c.podsOf(annotatePV)[0].Name, start)
	// The day's one ping can fall into any run.
	if causes := slices.DeleteFunc(sweeps.causes(), func(cause string) bool { return cause == dispatch.CausePing }); len(causes) > 0 {
		c.Errorf("an ordinary cold start cost sweeps with the causes %q", causes)
	}
	c.figure("Volume to annotated, warm (median of 9)", "%s", seconds(c.annotateWarm()))
}

// burst makes volumes faster than their events can travel.
func (c cluster) burst() {
	c.awaitAsleep(annotatePV)
	sweeps := c.watchSweeps(annotatePV)
	made, annotated := c.annotate(500, 5*time.Millisecond)
	c.figure("500 volumes, made in", "%s", seconds(made))
	c.within("500 volumes, from the first made to the last annotated", annotated, 3*made)
	if !isStandalone() { // Its own watch may keep up.
		c.awaitSweep(sweeps, "burst")
	}
}

func (c cluster) annotateOne() time.Duration {
	c.Helper()
	_, took := c.annotate(1, 0)
	return took
}

func (c cluster) annotateWarm() time.Duration {
	c.Helper()
	c.annotateOne()
	var times []time.Duration
	for range 9 {
		c.sleep(500 * time.Millisecond) // The last volume's events pass.
		times = append(times, c.annotateOne())
	}
	return median(times)
}

// annotate makes volumes at an interval. It returns the times from its start until all are made, and until all
// are annotated. They stay until the removal.
func (c cluster) annotate(count int, interval time.Duration) (made, annotated time.Duration) {
	c.Helper()
	batch := rand.String(5)
	ours := cache.NewFilteredListWatchFromClient(c.core.RESTClient(), "persistentvolumes", "", func(options *metav1.ListOptions) {
		options.LabelSelector = ownLabel + "=" + batch
	})
	none, err := c.core.PersistentVolumes().List(c.ctx, metav1.ListOptions{ResourceVersion: anyVersion, LabelSelector: ownLabel + "=" + batch})
	c.must(err)
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	// The API server ends a watch that falls behind, as this one can in a burst.
	changes, err := watchtools.NewRetryWatcherWithContext(ctx, none.ResourceVersion, ours)
	c.must(err)
	defer changes.Stop()

	start, done := time.Now(), map[string]bool{}
	var watching, making errgroup.Group
	watching.Go(func() error {
		for change := range changes.ResultChan() {
			if volume, ok := change.Object.(*corev1.PersistentVolume); ok && volume.Annotations[provisionedBy] == csiDriver {
				if done[volume.Name] = true; len(done) == count {
					annotated = time.Since(start)
					return nil
				}
			}
		}
		return fmt.Errorf("%d of %d volumes were annotated in %s", len(done), count, seconds(time.Since(start)))
	})
	making.SetLimit(16)
	for i := range count {
		time.Sleep(time.Until(start.Add(time.Duration(i) * interval)))
		making.Go(func() error { return c.addVolume(batch, i) })
	}
	c.must(making.Wait())
	made = time.Since(start)
	c.must(watching.Wait())
	return made, annotated
}

func (c cluster) addVolume(batch string, number int) error {
	volumes, name := c.core.PersistentVolumes(), fmt.Sprintf("%s-%s-%d", work, batch, number)
	_, err := volumes.Create(c.ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{ownLabel: batch}, Annotations: map[string]string{provisionedBy: "kubernetes.io/cinder"},
		},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:               corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
			AccessModes:            []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			PersistentVolumeSource: corev1.PersistentVolumeSource{Cinder: &corev1.CinderPersistentVolumeSource{VolumeID: name}},
		},
	}, metav1.CreateOptions{})
	if err == nil {
		// The function leaves a Pending volume alone, and Kubernetes' controller moves only 20 a second out of that phase.
		_, err = volumes.Patch(c.ctx, name, types.MergePatchType, []byte(`{"status": {"phase": "Available"}}`), metav1.PatchOptions{}, "status")
	}
	return err
}
