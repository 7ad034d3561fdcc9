package volumeclaim_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

func TestAClaimBeyondALimitIsHeld(t *testing.T) {
	many := func(count int, format string) string {
		entries := make([]string, count)
		for i := range entries {
			entries[i] = fmt.Sprintf(format, i)
		}
		return "[" + strings.Join(entries, ",") + "]"
	}
	const pending = `"status": {"phase": "Pending"}`
	pools := `"spec": {"policy": {"replicaPoolInfo": ` + many(65, `{"poolName": "p%d"}`) + `}}`
	tolerations := `"spec": {"policy": {"target": {"tolerations": ` + many(257, `{"key": "k%d"}`) + `}}}`
	function, err := load(nil)
	testbed.Must(t, err)
	key := cstor.Claims.Ref(namespace, "pv-1")

	for name, c := range map[string]struct{ patch, want string }{
		"replicas":             {`"spec": {"provision": {"replicaCount": 9999999999}}, ` + pending, "replicaCount to 64 or less"},
		"wanted pools":         {pools, "more than 64 entries"},
		"pools to cancel":      {pools + `, "metadata": {"annotations": {"clusterfn.dev/cancel-scaling": "true"}}`, "more than 64 entries"},
		"reported pools":       {`"status": {"poolInfo": ` + many(65, `"p%d"`) + `}`, "more than 64 entries"},
		"tolerations":          {tolerations, "Keep to 256"},
		"tolerations, pending": {tolerations + ", " + pending, "Keep to 256"},
		"digits":               {`"spec": {"capacity": {"storage": "` + strings.Repeat("9", 65) + `"}}`, "more than 64 characters"},
	} {
		t.Run(name, func(t *testing.T) {
			cluster, catalog := memory.New(time.Now), objects.Catalog(function.Kinds())
			for _, file := range []string{"bound-one.yaml", "target.yaml"} {
				text, err := os.ReadFile("testdata/objects/" + file)
				testbed.Must(t, err)
				trees, err := objects.Read(file, text)
				testbed.Must(t, err)
				for _, tree := range trees {
					testbed.Must(t, cluster.Seed(t.Context(), catalog.Ref(tree), tree))
				}
			}
			claim, err := cluster.Write(t.Context(), kube.Request{Verb: functions.VerbPatch, Target: key, Body: []byte("{" + c.patch + "}")})
			testbed.Must(t, err)
			plan, err := function.Chore(cstor.Claims).Decide(t.Context(), viewOf{reconcile.NewView(cluster, time.Now), claim}, key)
			testbed.Must(t, err)
			if len(plan.Changes) == 0 && plan.Children != nil { // The host asks for the rest once the children are in order.
				plan, err = plan.Children.Afterwards(nil)
				testbed.Must(t, err)
			}
			// The host drops a patch that changes nothing.
			plan.Changes = slices.DeleteFunc(plan.Changes, functions.Change.Empty)
			if len(plan.Changes) > 0 || len(plan.Findings) != 1 || !strings.Contains(plan.Findings[0].Message, c.want) {
				t.Errorf("want only a finding that says %q, got %d changes and %v", c.want, len(plan.Changes), plan.Findings)
			}
		})
	}
}

// viewOf gives a view its key's object.
type viewOf struct {
	functions.View
	subject functions.Object
}

func (v viewOf) Subject(context.Context) (functions.Object, error) { return v.subject, nil }
