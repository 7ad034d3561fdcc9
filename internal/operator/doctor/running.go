package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/operator/manifests"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// overdue is the age at which the last sweep counts as a failure. It allows for one lost ping.
const overdue = engine.SweepPeriod * 5 / 2

// resource is any of Knative's objects.
type resource struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Broker string `json:"broker"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration int64              `json:"observedGeneration"`
		Conditions         []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func (v *checker) readiness(ctx context.Context, f *loaded.Function) {
	v.ready(ctx, deployed.Services, f.Name)
	sources, err := manifests.Sources(f)
	if err != nil {
		v.addError("sources", err)
	}
	broker := ""
	for _, source := range sources {
		if source.Scope != nil {
			v.ready(ctx, deployed.APIServerSources, source.Name)
		} else {
			v.ready(ctx, deployed.PingSources, source.Name)
		}
		for _, trigger := range source.Triggers {
			if stored := v.ready(ctx, deployed.Triggers, trigger.Name); stored != nil {
				broker = stored.Spec.Broker
			}
		}
	}
	if broker != "" {
		v.ready(ctx, deployed.Brokers, broker)
	}
}

func (v *checker) ready(ctx context.Context, kind functions.Kind, name string) *resource {
	check := kind.Name + " " + name
	stored, err := functions.Get[resource](ctx, v.View(), kind.Ref(v.namespace, name))
	if err != nil {
		v.addError(check, err)
		return nil
	}
	if stored == nil {
		v.add(check, Failed, "missing from the namespace "+v.namespace, applyAgain)
		return nil
	}
	cure := fmt.Sprintf("See kubectl describe -n %s %s.%s %s", v.namespace, kind.Resource, kind.Group(), name)
	switch ready := meta.FindStatusCondition(stored.Status.Conditions, "Ready"); {
	case ready == nil || stored.Status.ObservedGeneration < stored.Generation:
		v.add(check, Failed, "Knative has not acted on it", "Check that Knative's controllers are running")
	case ready.Status != metav1.ConditionTrue:
		v.add(check, Failed, strings.TrimSpace("not ready: "+ready.Reason+" "+ready.Message), cure)
	default:
		v.add(check, OK, "ready", "")
	}
	return stored
}

func (v *checker) state(ctx context.Context, f *loaded.Function) {
	state, err := engine.ReadState(ctx, v, f)
	if err != nil {
		v.addError("pause and last sweep", err)
		return
	}
	if state.IsPaused() {
		v.add("pause", Noted, "paused: it changes nothing", "To go on, run clusterfn resume "+f.Name)
	} else {
		v.add("pause", OK, "not paused", "")
	}

	const check, noPings = "last sweep", "Check the PingSource, its Trigger and the function's log"
	var last engine.Summary
	if json.Unmarshal([]byte(state.LastSweep), &last) != nil {
		service, _ := functions.Get[resource](ctx, v.View(), deployed.Services.Ref(v.namespace, f.Name))
		if service != nil && time.Since(service.CreationTimestamp.Time) > overdue {
			v.add(check, Failed, "there has been none", noPings)
		} else {
			v.add(check, Noted, "none yet; one is due every "+duration.HumanDuration(engine.SweepPeriod), "")
		}
		return
	}
	age := time.Since(last.Finished)
	detail := fmt.Sprintf("%s ago, swept %s", duration.HumanDuration(age), &last)
	switch {
	case age > overdue:
		v.add(check, Failed, detail, noPings)
	case last.Failed > 0:
		v.add(check, Failed, detail+": "+cmp.Or(strings.Join(last.Problems, "; "), "see the log"), "Run clusterfn plan "+f.Name+", and read the Warning Events")
	case last.Changed > 0 && last.Cause == engine.CausePing:
		v.add(check, Noted, detail, "That is normal after an install. If every sweep has to repair, events are being lost: check the sources")
	default:
		v.add(check, OK, detail, "")
	}
}
