package nodemaintenance_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const namespace = "default"

// bed is a real API server with the function's CRDs and role, and a stand-in for the kubelets.
type bed struct {
	testing.TB
	*testbed.Installed
	client *kube.REST
}

func newBed(tb testing.TB) *bed {
	cluster := testbed.Start(tb)
	b := &bed{tb, testbed.Install(tb, cluster, nodemaintenance.Function(), nil), cluster.Client}
	var stopping sync.WaitGroup
	tb.Cleanup(stopping.Wait)
	b.watch(tb.Context(), functions.Pods, func(change functions.Hint) {
		p, _ := functions.Decode[metav1.PartialObjectMetadata](change.Object)
		if change.Action == functions.Updated && p.DeletionTimestamp != nil && *p.DeletionGracePeriodSeconds > 0 {
			stopping.Go(func() { _ = kube.DeleteNow(tb.Context(), b.client, change.Ref) })
		}
	})
	return b
}

func (b *bed) watch(ctx context.Context, kind functions.Kind, notify func(functions.Hint)) {
	testbed.Watch(ctx, b, b.Cluster, kind, notify)
}

func (b *bed) each(count int, do func(i int) error) {
	b.Helper()
	var group errgroup.Group
	group.SetLimit(16)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	testbed.Must(b, group.Wait())
}

func (b *bed) create(kind functions.Kind, object metav1.Object) error {
	_, err := b.client.Write(b.Context(), kube.RequestFor(functions.Create(kind, object, "")))
	return err
}

func (b *bed) patch(verb functions.Verb, ref functions.Ref, body string) error {
	_, err := b.client.Write(b.Context(), kube.Request{Verb: verb, Target: ref, Body: []byte(body)})
	return err
}

func (b *bed) configure(spec string) {
	testbed.Must(b, b.Cluster.ApplyYAML(b.Context(), fmt.Sprintf(
		"{apiVersion: %s, kind: %s, metadata: {name: default, namespace: clusterfn}, spec: {%s}}", api.Configs.APIVersion, api.Configs.Name, spec)))
}

func nodeName(i int) string { return fmt.Sprintf("node-%04d", i) }

// addNodes makes nodes with the labels, conditions and images that kubelets report.
func (b *bed) addNodes(count int) { b.addNodesWithImages(count, 20) }

func (b *bed) addNodesWithImages(count, images int) {
	b.each(count, func(i int) error {
		n := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName(i), Labels: map[string]string{corev1.LabelHostname: nodeName(i), corev1.LabelOSStable: "linux"}}}
		n.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}, {Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse}}
		for image := range images {
			n.Status.Images = append(n.Status.Images, corev1.ContainerImage{Names: []string{fmt.Sprintf("example.com/app@sha256:%064d", image)}, SizeBytes: 1 << 28})
		}
		return b.create(functions.Nodes, n)
	})
}

func podName(node, i int) string { return fmt.Sprintf("%s-%d", nodeName(node), i) }

// addPods puts pods on each of the first nodes.
func (b *bed) addPods(nodes, perNode int) {
	b.addPodsWithGrace(nodes, perNode, corev1.DefaultTerminationGracePeriodSeconds)
}

// With a grace period of 0, an eviction removes a pod without the kubelet.
func (b *bed) addPodsWithGrace(nodes, perNode int, grace int64) {
	owner := metav1.OwnerReference{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: "app", UID: "app", Controller: new(true)}
	b.each(nodes*perNode, func(i int) error {
		return b.create(functions.Pods, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: podName(i/perNode, i%perNode), OwnerReferences: []metav1.OwnerReference{owner}},
			Spec:       corev1.PodSpec{NodeName: nodeName(i / perNode), Containers: []corev1.Container{{Name: "main", Image: "app"}}, TerminationGracePeriodSeconds: &grace},
		})
	})
}

func (b *bed) file(name string, node int, drain *api.DrainSpec) error {
	return b.create(api.Requests, &api.NodeMaintenance{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       api.Spec{RequestorID: "driver", NodeName: nodeName(node), DrainSpec: drain},
	})
}

func (b *bed) end(name string) error {
	return kube.DeleteNow(b.Context(), b.client, api.Requests.Ref(namespace, name))
}

func (b *bed) read(name string) (*api.NodeMaintenance, error) {
	object, err := b.client.Get(b.Context(), api.Requests.Ref(namespace, name))
	if err != nil {
		return nil, err
	}
	return functions.Decode[api.NodeMaintenance](object)
}

func (b *bed) cordoned() (names []string) {
	found, err := testbed.Typed(b.Cluster).CoreV1().Nodes().List(b.Context(), metav1.ListOptions{FieldSelector: "spec.unschedulable=true"})
	testbed.Must(b, err)
	for _, n := range found.Items {
		names = append(names, n.Name)
	}
	return names
}
