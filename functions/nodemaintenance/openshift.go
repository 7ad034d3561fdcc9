package nodemaintenance

import (
	"context"
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

var (
	infrastructures = functions.Kind{APIVersion: "config.openshift.io/v1", Name: "Infrastructure", Resource: "infrastructures"}
	machineConfigs  = functions.Kind{APIVersion: "machineconfiguration.openshift.io/v1", Name: "MachineConfig", Resource: "machineconfigs"}
	pools           = functions.Kind{APIVersion: "machineconfiguration.openshift.io/v1", Name: "MachineConfigPool", Resource: "machineconfigpools"}
)

const (
	infrastructureName = "cluster"
	desiredConfig      = "machineconfiguration.openshift.io/desiredConfig"
	// pausedForMaintenance marks a pool as paused by this function or by NVIDIA's operator, and not by an
	// administrator.
	pausedForMaintenance = api.Group + "/mcp-paused"
	// lastPausedFor is the UID of the last request to pause the pool. Writing it changes the resourceVersion
	// even of a pool that is already paused, so a concurrent unpause fails with a conflict.
	lastPausedFor = "clusterfn.dev/last-paused-for"

	poolRetry = 10 * time.Second
)

type infrastructure struct {
	Status struct {
		ControlPlaneTopology string `json:"controlPlaneTopology"`
	} `json:"status"`
}

type pool struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Paused        bool          `json:"paused"`
		Configuration configuration `json:"configuration"`
	} `json:"spec"`
	Status struct {
		Configuration configuration `json:"configuration"`
	} `json:"status"`
}

type configuration struct {
	Name string `json:"name"`
}

func (p *pool) pausedByUs() bool { return p.Annotations[pausedForMaintenance] == "true" }

// pausePool pauses the node's MachineConfigPool, so that OpenShift does not update and reboot the node during
// maintenance. needed is false outside OpenShift, with a hosted control plane, and for a node that no
// MachineConfig manages.
func (j job) pausePool(ctx context.Context, n *node) (plan functions.Plan, needed bool, _ error) {
	if n.Annotations[desiredConfig] == "" {
		return plan, false, nil
	}
	cluster, err := functions.Get[infrastructure](ctx, j.view, infrastructures.Ref("", infrastructureName))
	if err != nil && !errors.Is(err, functions.ErrKindNotServed) {
		return plan, false, err
	}
	if cluster == nil || cluster.Status.ControlPlaneTopology == "External" {
		return plan, false, nil
	}
	p, err := j.poolOf(ctx, n)
	if err != nil {
		return plan, true, err
	}

	r := j.request
	if stall := poolStall(n, p); stall != nil {
		plan = reportOn(r, api.Scheduled, "Waiting to pause the node's MachineConfigPool", stall...).plan(r, j.now)
		plan.Wait = &functions.Wait{For: "its MachineConfigPool", Until: j.now.Add(poolRetry)}
		return plan, true, nil
	}
	plan = functions.Do(
		functions.Patch(api.Requests, r, "record the pool to pause", func(r *api.NodeMaintenance) {
			metav1.SetMetaDataLabel(&r.ObjectMeta, api.PausedPoolLabel, p.Name)
		}),
		functions.Patch(pools, p, "pause for "+refOf(r).String(), func(p *pool) {
			p.Spec.Paused = true
			metav1.SetMetaDataAnnotation(&p.ObjectMeta, pausedForMaintenance, "true")
			metav1.SetMetaDataAnnotation(&p.ObjectMeta, lastPausedFor, string(r.UID))
		}))
	plan.Changes = append(plan.Changes, reportOn(r, api.Cordon, "The MachineConfigPool "+p.Name+" is paused").changes(r, j.now)...)
	return plan, true, nil
}

func (j job) poolOf(ctx context.Context, n *node) (*pool, error) {
	rendered, err := functions.Get[metav1.PartialObjectMetadata](ctx, j.view, machineConfigs.Ref("", n.Annotations[desiredConfig]))
	if rendered == nil {
		return nil, err
	}
	for _, owner := range rendered.OwnerReferences {
		if pools.Is(owner) {
			return functions.Get[pool](ctx, j.view, pools.Ref("", owner.Name))
		}
	}
	return nil, nil
}

func poolStall(n *node, p *pool) []functions.Finding {
	switch {
	case p == nil:
		return functions.Hold("PoolNotFound", "No MachineConfigPool owns the MachineConfig %.253q, which node %s wants. Look at the machine config operator",
			n.Annotations[desiredConfig], n.Name).Findings
	case p.Spec.Paused && p.pausedByUs():
		return nil
	case p.Spec.Paused:
		return functions.Hold("PoolBusy", "Someone else has paused the MachineConfigPool %s. The request goes on when they unpause it", p.Name).Findings
	case p.Spec.Configuration != p.Status.Configuration:
		return functions.Hold("PoolBusy", "The MachineConfigPool %s is updating. The request goes on when it has finished", p.Name).Findings
	default:
		return nil
	}
}

// releasePool unpauses the request's pool unless another request needs it paused. The pool is read before the
// requests, and is always patched. So if two releases race, one gets a conflict, and on its retry sees that
// the other is withdrawn. They cannot each leave the unpause to the other.
func (j job) releasePool(ctx context.Context) ([]functions.Change, error) {
	r := j.request
	name := r.Labels[api.PausedPoolLabel]
	if name == "" {
		return nil, nil
	}
	p, err := functions.Get[pool](ctx, j.view, pools.Ref("", name))
	if errors.Is(err, functions.ErrKindNotServed) {
		return nil, nil
	} else if p == nil {
		return nil, err
	}
	sharers, err := functions.List[api.NodeMaintenance](ctx, j.view, functions.Query{Kind: api.Requests, Labels: labels.Set{api.PausedPoolLabel: name}.String()})
	if err != nil {
		return nil, err
	}
	unpause := p.pausedByUs() && !slices.ContainsFunc(sharers, func(other *api.NodeMaintenance) bool {
		return other.UID != r.UID && other.HoldsSlot() && !other.Withdrawn()
	})
	summary := "note the release of "
	if unpause {
		summary = "unpause after "
	}
	return []functions.Change{functions.Patch(pools, p, summary+refOf(r).String(), func(p *pool) {
		metav1.SetMetaDataAnnotation(&p.ObjectMeta, lastReleased, string(r.UID))
		if unpause {
			p.Spec.Paused = false
			delete(p.Annotations, pausedForMaintenance)
			delete(p.Annotations, lastPausedFor)
		}
	})}, nil
}
