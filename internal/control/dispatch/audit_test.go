package dispatch_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// signed notes the field manager of each write that is not to the function's own ConfigMap.
type signed struct {
	kube.Client
	managers map[string]string
}

func (s signed) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if request.Target.Namespace == "default" {
		s.managers[fmt.Sprint(request.Verb, " ", request.Target.Kind.Name)] = request.FieldManager
	}
	return s.Client.Write(ctx, request)
}

func TestEachWriterHasItsOwnFieldManagerButForChildren(t *testing.T) {
	for runner, want := range map[string]map[string]string{
		"":    {"patch ConfigMap": "test", "create Event": "test", "create Secret": "test", "patch Secret": "test-patch"},
		"cli": {"patch ConfigMap": "cli", "create Event": "cli", "create Secret": "test", "patch Secret": "cli"},
	} {
		g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
			child, _ := functions.Get[corev1.Secret](ctx, view, functions.Secrets.Ref("default", "child"))
			if child == nil {
				return functions.Keep(functions.Want(functions.Secrets, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "child"}}, ""))
			}
			return functions.Do(stamp(ctx, view, c).Changes[0].Announced("Stamped"),
				functions.Patch(functions.Secrets, child, "", func(s *corev1.Secret) { s.Labels["patched"] = "yes" }))
		})
		writes := signed{g.stored, map[string]string{}}
		g.Cluster, g.FieldManager = writes, runner
		g.restart()
		g.deliver()
		if diff := cmp.Diff(want, writes.managers); diff != "" {
			t.Errorf("run by %q:\n%s", runner, diff)
		}
	}
}

func TestAnAuditIsOnTheTargetAndOnlyOfAChangeThatWasMade(t *testing.T) {
	g := newRig(t, 1, untried(create("made").Audited("Made", "for %s", "a").Independently(), create("refused").Audited("Made", "for b").Independently()))
	g.onWrite = refusing("refused")
	g.ping()
	stored, err := functions.List[corev1.Event](t.Context(), reconcile.NewView(g.stored, g.clock), functions.Query{Kind: functions.Events})
	g.must(nil, err)
	var got []string
	for _, event := range stored {
		if event.Reason == "Made" {
			got = append(got, event.InvolvedObject.Name+" "+event.Message)
		}
	}
	if diff := cmp.Diff([]string{"made for a"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestASummaryNamesTheFirstObjectsThatAreHeld(t *testing.T) {
	g := newRig(t, 30, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		return functions.Hold("Unsafe", "no")
	})
	g.function.Parallelism = 1
	g.ping()
	var summary state.Summary
	g.must(nil, json.Unmarshal([]byte(g.state().LastSweep), &summary))
	if summary.Held != 30 || len(summary.Holds) != 20 || summary.Holds[0] != "ConfigMap/default/c0000 (Unsafe)" {
		t.Errorf("got %+v", summary)
	}
}
