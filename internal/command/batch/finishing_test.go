package batch_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
)

// interrupting ends the run during its 40th write. As over a network, a write is stored even if its caller has gone.
type interrupting struct {
	kube.Client
	writes    atomic.Int32
	interrupt context.CancelFunc
}

func (c *interrupting) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	stored, err := c.Client.Write(ctx, request)
	if c.writes.Add(1) == 40 {
		c.interrupt()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return stored, err
}

func TestAnInterruptedRunReportsExactlyTheChangesThatWereMade(t *testing.T) {
	function, err := loaded.Load(functions.Function{Name: "test", Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{Chores: []functions.Chore{{Kind: functions.ConfigMaps,
			Decide: func(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
				c, err := functions.Subject[corev1.ConfigMap](ctx, view)
				if c == nil {
					return functions.Plan{}, err
				}
				return functions.Do(functions.Patch(functions.ConfigMaps, c, "label it", func(c *corev1.ConfigMap) { c.Labels = map[string]string{"done": "yes"} })), nil
			},
		}}}, nil
	}}, config.New(nil, nil))
	testbed.Must(t, err)
	cluster := memory.New(time.Now)
	ctx, interrupt := context.WithCancel(t.Context())
	run := batch.New(function, batch.Options{Cluster: batch.FinishingWrites(&interrupting{Client: cluster, interrupt: interrupt})})
	for i := range 200 {
		c := &corev1.ConfigMap{}
		c.Namespace, c.Name = "default", fmt.Sprint("c", i)
		create := functions.Create(functions.ConfigMaps, c, "")
		_, err := cluster.Write(ctx, kube.RequestFor(create))
		testbed.Must(t, err)
		run.Expected[create.Target] = true
	}
	if err := run.Sweep(ctx); err == nil {
		t.Fatal("it was not interrupted")
	}

	report := run.Report(nil)
	for _, fate := range report.Objects {
		c, err := functions.Get[corev1.ConfigMap](t.Context(), reconcile.NewView(cluster, time.Now), fate.Ref)
		testbed.Must(t, err)
		if done := c.Labels != nil; fate.Changed != done || !done && fate.Outcome != batch.Unfinished {
			t.Errorf("%+v has the labels %v", fate, c.Labels)
		}
	}
	if len(report.Objects) != 200 || report.Summary.Changed < 40 || report.Summary.Changed == 200 || report.Summary.Failed > 0 {
		t.Errorf("%d objects, with %+v", len(report.Objects), report.Summary)
	}
}
