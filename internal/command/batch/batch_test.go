package batch_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// flaky fails its first lists.
type flaky struct {
	kube.Client
	failures int
}

func (f *flaky) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	if f.failures--; f.failures >= 0 {
		return kube.Page{}, kube.ErrUnreachable
	}
	return f.Client.List(ctx, query, token)
}

// sweep runs a function over one object, with an hour's patience, and returns the report's summary as JSON.
func sweep(t *testing.T, failedLists int, decide func(functions.View) functions.Plan) string {
	t.Helper()
	function, err := loaded.Load(functions.Function{Name: "test", Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{Chores: []functions.Chore{{
			Kind: functions.Secrets,
			Decide: func(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
				_, err := view.Subject(ctx)
				return decide(view), err
			},
		}}}, nil
	}}, config.New(nil, nil))
	if err != nil {
		t.Fatal(err)
	}
	cluster := memory.New(time.Now)
	cluster.Load(functions.Secrets.Ref("default", "a"), &objects.Tree{Object: map[string]any{"metadata": map[string]any{"namespace": "default", "name": "a"}}})
	run := batch.New(function, batch.Options{Cluster: &flaky{cluster, failedLists}})
	run.Patience = time.Hour
	if err := run.Sweep(t.Context()); err != nil {
		t.Fatal(err)
	}
	summary, _ := json.Marshal(run.Report(nil).Summary)
	return string(summary)
}

func TestAnEffectHasFailedOnlyIfItsLastAttemptDid(t *testing.T) {
	for failures, want := range map[int]string{
		1:    `{"objects":1,"changed":1,"held":0,"waiting":0,"failed":0}`,
		1000: `{"objects":1,"changed":0,"held":0,"waiting":1,"failed":1}`,
	} {
		synctest.Test(t, func(t *testing.T) {
			attempts, next := 0, time.Now()
			got := sweep(t, 0, func(view functions.View) functions.Plan {
				switch {
				case attempts > failures:
					return functions.Plan{}
				case view.Now().Before(next):
					return functions.Plan{Wait: &functions.Wait{For: "the next attempt", Until: next}}
				}
				return functions.Do(functions.Effect("Topic", "t", "create it", func(context.Context) error {
					// Further off than the next sweep, which this run must not count on.
					if attempts, next = attempts+1, time.Now().Add(25*time.Minute); attempts <= failures {
						return errors.New("the broker is down")
					}
					return nil
				}))
			})
			if got != want {
				t.Errorf("after %d failures: got %s, want %s", failures, got, want)
			}
		})
	}
}

func TestASweepHasFailedOnlyIfItsRetriesDid(t *testing.T) {
	for failures, want := range map[int]string{
		2:    `{"objects":1,"changed":0,"held":0,"waiting":0,"failed":0}`,
		1000: `{"objects":0,"changed":0,"held":0,"waiting":0,"failed":1}`,
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := sweep(t, failures, func(functions.View) functions.Plan { return functions.Plan{} }); got != want {
				t.Errorf("after %d failures: got %s, want %s", failures, got, want)
			}
		})
	}
}
