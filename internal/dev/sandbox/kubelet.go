package sandbox

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/cache"
)

// shutdownTime is how long the stand-in kubelet pretends that a deleted pod's containers take to stop.
const shutdownTime = time.Second

// runKubelet stands in for the kubelet of every node. It runs no container: it reports each pod
// that has a node as running and ready, and removes one that is deleted.
func (c *Cluster) runKubelet() error {
	core, err := corev1client.NewForConfig(c.Admin)
	if err != nil {
		return err
	}
	tend := func(object any) {
		switch pod, _ := object.(*corev1.Pod); {
		case pod.DeletionTimestamp != nil:
			c.running.Go(func() { stopPod(c.lifetime, core, pod) })
		case pod.Status.Phase == corev1.PodPending:
			startPod(c.lifetime, core, pod.DeepCopy())
		}
	}
	scheduled := cache.NewListWatchFromClient(core.RESTClient(), "pods", metav1.NamespaceAll, fields.OneTermNotEqualSelector("spec.nodeName", ""))
	informer := cache.NewSharedInformer(scheduled, &corev1.Pod{}, 0)
	_, err = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: tend, UpdateFunc: func(_, object any) { tend(object) }})
	c.running.Go(func() { informer.RunWithContext(c.lifetime) })
	return err
}

// startPod ignores a conflict, since the other write causes an update event, on which it is called again.
func startPod(ctx context.Context, core corev1client.PodsGetter, pod *corev1.Pod) {
	now := metav1.Now()
	pod.Status.Phase, pod.Status.StartTime, pod.Status.Conditions = corev1.PodRunning, &now, nil
	for _, holds := range []corev1.PodConditionType{corev1.PodScheduled, corev1.PodInitialized, corev1.ContainersReady, corev1.PodReady} {
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: holds, Status: corev1.ConditionTrue, LastTransitionTime: now})
	}
	for _, container := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{
			Name: container.Name, Image: container.Image, Ready: true, Started: new(true),
			State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now}},
		})
	}
	_, _ = core.Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
}

func stopPod(ctx context.Context, core corev1client.PodsGetter, pod *corev1.Pod) {
	select {
	case <-ctx.Done():
	case <-time.After(shutdownTime):
		_ = core.Pods(pod.Namespace).Delete(ctx, pod.Name, metav1.DeleteOptions{
			GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID)),
		})
	}
}
