package dispatch_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

var sharedRef = functions.ConfigMaps.Ref("default", "shared")

// newCrowd queues keys whose decisions each read one shared object, and records the value that each key last saw.
func newCrowd(t *testing.T, keys int) (_ *rig, saw map[string]string) {
	t.Helper()
	saw = map[string]string{}
	g := newRig(t, keys, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		shared, err := functions.Get[corev1.ConfigMap](ctx, view.Shared(), sharedRef)
		if err != nil {
			t.Fatal(err)
		}
		saw[c.Name] = shared.Data["value"]
		return functions.Plan{}
	})
	g.must(g.stored.Write(t.Context(), kube.RequestFor(create(sharedRef.Name))))
	g.patch(sharedRef, `{"data":{"value":"old"}}`)
	for i := range keys {
		g.Enqueue(t.Context(), functions.ConfigMaps.Ref("default", fmt.Sprintf("c%04d", i)))
	}
	g.pass(time.Millisecond)
	return g, saw
}

func TestOnlyALongQueueSharesItsReads(t *testing.T) {
	// Of 200 keys, the last 50 are taken from a short queue.
	for keys, want := range map[int]int{20: 20, 200: 1 + 50} {
		g, saw := newCrowd(t, keys)
		g.work()
		reads := slices.DeleteFunc(g.gets, func(name string) bool { return name != sharedRef.Name })
		if len(reads) != want || len(saw) != keys {
			t.Errorf("%d of %d keys were decided with %d reads of the shared object, want %d", len(saw), keys, len(reads), want)
		}
	}
}

func TestAKeyInALongQueueSeesWhatCameBeforeItsEvent(t *testing.T) {
	g, saw := newCrowd(t, 200)
	g.Step(t.Context())
	g.patch(sharedRef, `{"data":{"value":"new"}}`)
	g.Enqueue(t.Context(), secondKey)
	g.Step(t.Context())
	if saw[firstKey.Name] != "old" || saw[secondKey.Name] != "new" {
		t.Errorf("the keys saw %v, want old and then new", saw)
	}
}

func TestALongQueueReadsAgainAfterASecond(t *testing.T) {
	g, saw := newCrowd(t, 200)
	g.Step(t.Context())
	g.patch(sharedRef, `{"data":{"value":"new"}}`)
	g.pass(2 * time.Second)
	g.Step(t.Context())
	if saw[firstKey.Name] != "old" || saw[secondKey.Name] != "new" {
		t.Errorf("the keys saw %v, want old and then new", saw)
	}
}
