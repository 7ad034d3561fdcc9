package yamlfn_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// somePod returns some containers, variables, tolerations and finalizers, in any order. A patch also deletes items.
func somePod(random *rand.Rand, isPatch bool) map[string]any {
	some := func(item func(name string) any) (items []any) {
		for _, i := range random.Perm(5)[:1+random.IntN(4)] {
			items = append(items, item(fmt.Sprint("n", i)))
		}
		return items
	}
	containers := some(func(name string) any {
		if isPatch && random.IntN(5) == 0 {
			return map[string]any{"name": name, "$patch": "delete"}
		}
		return map[string]any{
			"name": name, "image": fmt.Sprint("v", random.IntN(2)), "args": some(func(name string) any { return name }),
			"env": some(func(name string) any { return map[string]any{"name": name, "value": fmt.Sprint("v", random.IntN(2))} }),
		}
	})
	return map[string]any{
		"metadata": map[string]any{"finalizers": some(func(name string) any { return "example.com/" + name })},
		"spec":     map[string]any{"containers": containers, "tolerations": some(func(name string) any { return map[string]any{"key": name} })},
	}
}

func TestAPatchGivesWhatKubernetesOwnLibraryDoes(t *testing.T) {
	ref := functions.Pods.Ref("a", "b")
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1)) //nolint:gosec // It must repeat.
		pod := &objects.Tree{Object: somePod(random, false)}
		pod.SetName(ref.Name)
		pod.SetNamespace(ref.Namespace)
		patch, _ := json.Marshal(somePod(random, true))
		function, err := load(named + "for: {apiVersion: v1, kind: Pod}\npatch: " + string(patch))
		testbed.Must(t, err)
		cluster := memory.New(time.Now)
		testbed.Must(t, cluster.Seed(t.Context(), ref, pod))
		stored, _ := cluster.Get(t.Context(), ref)
		wanted, err := strategicpatch.StrategicMergePatch(stored, patch, corev1.Pod{})
		testbed.Must(t, err)

		for round := range 2 {
			plan, err := function.Chores[0].Decide(t.Context(), reconcile.NewRouteView(cluster, time.Now, ref, scratch.Pads{}), ref)
			testbed.Must(t, err)
			if len(plan.Findings) > 0 || round == 1 && len(plan.Changes) > 0 {
				t.Fatalf("seed %d does not settle: %+v", seed, plan)
			}
			for _, change := range plan.Changes {
				stored, err = cluster.Write(t.Context(), kube.RequestFor(change))
				testbed.Must(t, err)
			}
		}
		want, _ := functions.Decode[corev1.Pod](wanted)
		got, _ := functions.Decode[corev1.Pod](stored)
		got.ResourceVersion = want.ResourceVersion
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d: %s on %s:\n%s", seed, patch, objects.JSON(pod), diff)
		}
	}
}
