package noderollout

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// The causes of Blocked for a gate.
const (
	gateClosed     = "GateClosed"
	gateUnreadable = "GateUnreadable"
)

// gatePoll is how often a closed gate is asked, for one sweep period. After that only sweeps ask, so the function can sleep.
const gatePoll = 10 * time.Second

// cleared reports whether the control plane can spare the node and all gates are open. occasion is what they are asked for.
func (w *work) cleared(ctx context.Context, occasion string) (bool, error) {
	down, err := w.controlPlaneDown(ctx)
	if err != nil {
		return false, err
	}
	if len(down) > 0 {
		w.awaitClearance("ControlPlaneDown", fmt.Sprintf("The control plane needs this node while %s is not Ready", api.Some(down)))
		return false, nil
	}
	for _, gate := range w.rules.Barriers.Objects {
		object, err := w.view.Get(ctx, gate.Ref)
		if err != nil {
			w.awaitClearance(gateUnreadable, w.explainUnreadable(gate.Ref, err))
			return false, ctx.Err()
		}
		if cause := closure(ctx, gate, object); cause != "" {
			w.awaitClearance(gateClosed, cause)
			return false, nil
		}
	}
	if len(w.rules.Barriers.Queries) == 0 {
		return true, nil
	}
	// A decision reads only the cluster, so that a plan and a replay call no server. The host asks, and the next decision has the answer.
	queries := w.rules.Barriers.Queries
	ask := functions.Effect("PrometheusGate", w.Name+"-"+occasion, "ask Prometheus before the "+occasion+" for node "+w.Name,
		func(ctx context.Context) error { return askAll(ctx, queries) })
	switch outcome := w.view.Outcome(ask.Verb, ask.Target); {
	case !outcome.Tried:
		w.do(ask)
		return false, nil
	case outcome.Refusal != nil:
		w.awaitClearance(gateClosed, fmt.Sprintf("A gate is closed: %.700s", outcome.Refusal))
		return false, nil //nolint:nilerr // The refusal is the answer.
	default:
		return true, nil
	}
}

// controlPlaneDown repeats node-maintenance's test, since a node can go down between an admission and the Job.
func (w *work) controlPlaneDown(ctx context.Context) ([]string, error) {
	if !w.ProtectControlPlane || !api.InControlPlane(w.node.Labels) {
		return nil, nil
	}
	members, err := api.ReadControlPlane(ctx, w.view)
	if !members.Up(w.Name) {
		return nil, err
	}
	return members.Down(), nil
}

func (w *work) awaitClearance(reason, cause string) {
	w.enterPhase(rollout.Waiting, "")
	w.block(reason, "%s", cause)
	if next := w.now.Add(gatePoll); next.Before(w.Since.Add(w.SweepPeriod)) {
		w.lookAgainAt(next)
	}
}

func (d *decision) explainUnreadable(ref functions.Ref, err error) string {
	closed := fmt.Sprintf("The gate on %s is closed", ref)
	switch {
	case apierrors.IsForbidden(err):
		return fmt.Sprintf("%s, since node-rollout may not read that. Run: %s", closed, d.grantCommand(ref))
	case errors.Is(err, functions.ErrKindNotServed):
		return closed + ", since the cluster has no such kind. Check its apiVersion, kind and namespace, or give its plural in resource"
	default:
		return fmt.Sprintf("%s, since that cannot be read: %.300s", closed, err)
	}
}

// closure says why a gate is closed, or is empty.
func closure(ctx context.Context, gate rollout.ObjectGate, object functions.Object) string {
	closed := fmt.Sprintf("The gate on %s is closed", gate.Ref)
	if object == nil {
		return closed + ", since there is no such object"
	}
	switch holds, err := gate.Holds(ctx, object); {
	case err != nil:
		return fmt.Sprintf("%s: %.500s", closed, err)
	case !holds:
		return fmt.Sprintf("%s until %.300s", closed, strings.Join(strings.Fields(gate.Require), " "))
	default:
		return ""
	}
}

// grantCommand gives the right to read one object. Compile has made sure that no part of it needs quotes.
func (d *decision) grantCommand(ref functions.Ref) string {
	kubectl, role := "kubectl", "clusterrole"
	if ref.Kind.Namespaced {
		kubectl, role = "kubectl -n "+ref.Namespace, "role"
	}
	resource := strings.TrimSuffix(ref.Kind.Resource+"."+ref.Kind.Group(), ".")
	name := "node-rollout-gate-" + ref.Kind.Resource + "-" + ref.Name
	return fmt.Sprintf("%s create %s %s --verb get --resource %s --resource-name %s && %[1]s create %[2]sbinding %[3]s --%[2]s %[3]s --serviceaccount %[6]s:node-rollout",
		kubectl, role, name, resource, ref.Name, d.namespace)
}
