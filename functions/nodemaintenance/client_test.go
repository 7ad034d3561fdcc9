package nodemaintenance_test

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// These are the calls that NVIDIA's upgrade library makes in requestor mode. The owner creates the
// request, and later deletes it. A joiner adds and removes its ID with a merge patch under the
// version that it last read. It repeats a join that conflicts, but never a leave.
func TestSlowSequencesOfNVIDIAsClient(t *testing.T) {
	installed := testbed.Living(t, nodemaintenance.Function(), nil)
	url, requests := installed.Serve(t)
	installed.Feed(t, url)

	for name, calls := range map[string][]string{
		"one-operator":          {"ready", "delete"},
		"joiner-leaves-first":   {"join", "ready", "read", "leave", "delete"},
		"owner-leaves-first":    {"join", "ready", "delete", "read", "leave"},
		"join-at-ready":         {"ready", "join", "read", "leave", "delete"},
		"join-then-owner-goes":  {"ready", "join", "delete", "read", "leave"},
		"owner-gone-when-ready": {"join", "protected", "delete", "ready", "read", "leave"},
	} {
		t.Run(name, func(t *testing.T) {
			s := scene{&bed{t, installed, installed.Cluster.Client}, name}
			s.addNode(name)
			s.run("Deployment", "training", "replicas: 1", "")
			s.awaitPods(name, 1)
			s.request(`drainSpec: {force: true, timeoutSeconds: 300}`)
			c := &upgradeClient{scene: s}
			for _, call := range calls {
				if call == "leave" {
					// Between the read and the patch, the function gets every chance to write.
					installed.Sweep(t, url)
					quiet(requests)
					s.awaitPods(name, 1) // The firmware pod.
				}
				testbed.Must(t, c.call(call))
			}
			s.awaitRelease()
		})
	}
}

type upgradeClient struct {
	scene
	lastRead *api.NodeMaintenance
}

func (c *upgradeClient) call(name string) (err error) {
	setJoiners := func(ids ...string) error {
		_, err := c.client.Write(c.Context(), kube.RequestFor(functions.Patch(api.Requests, c.lastRead, "", func(r *api.NodeMaintenance) { r.Spec.AdditionalRequestors = ids })))
		return err
	}
	switch name {
	case "read":
		c.lastRead, err = c.read(c.name)
	case "join":
		testbed.Eventually(c, func() error {
			if err := c.call("read"); err != nil {
				return err
			}
			return setJoiners("nic")
		})
	case "leave":
		err = setJoiners()
	case "delete":
		err = kube.DeleteNow(c.Context(), c.client, api.Requests.Ref(namespace, c.name))
	case "protected":
		c.awaitCondition(c.name, api.ConditionHeld, "nic")
	case "ready":
		c.awaitMessage(c.name, "ready for maintenance")
		if !slices.Contains(c.cordoned(), c.name) {
			return fmt.Errorf("%s is Ready and not cordoned", c.name)
		}
		c.awaitPods(c.name, 0)
		err = c.create(functions.Pods, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: c.name, Name: "firmware"},
			Spec:       corev1.PodSpec{NodeName: c.name, Containers: []corev1.Container{{Name: "main", Image: "flash"}}},
		})
	}
	return err
}
