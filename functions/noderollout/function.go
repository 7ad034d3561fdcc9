// Package noderollout serves NodeRollout: it takes a fleet through maintenance, and runs a Job once on each node.
//
// It is an ordinary requestor of node-maintenance, which does the cordoning and the draining. Each node has an entry in
// the rollout's status, and goes through the list in steps.go.
package noderollout

import (
	"context"
	"embed"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

//go:generate controller-gen crd paths=../internal/maintenance/rollout output:crd:dir=crds

const (
	finalizer = "clusterfn.dev/node-rollout"
	// rolloutLabel names the rollout of a request, a Job or a pod. They have no owner reference to it, since a
	// deletion in the foreground would then end a running Job, and release its node.
	rolloutLabel = "clusterfn.dev/rollout"
)

var (
	//go:embed settings.env
	shippedSettings string
	//go:embed crds
	crds embed.FS
)

// Function returns node-rollout.
func Function() functions.Function {
	return functions.Function{
		Name:     "node-rollout",
		Summary:  "Runs a Job on each node of a fleet, zone by zone, through node-maintenance",
		Image:    "ko://github.com/clusterfn/clusterfn/cmd/node-rollout",
		Settings: shippedSettings,
		CRDs:     crds,
		Declare:  declare,
	}
}

type settings struct {
	ZoneLabel           api.ZoneLabel `split_words:"true" default:"topology.kubernetes.io/zone" desc:"The label that gives a node's zone"`
	MinReadySeconds     uint16        `split_words:"true" default:"30" desc:"The default of a rollout's minReadySeconds"`
	ProtectControlPlane bool          `split_words:"true" default:"true" desc:"true starts no Job on a control-plane node while another is not Ready. To lift the rule, set false in node-maintenance too"`
	// The host reads and checks this as well.
	SweepPeriod time.Duration `split_words:"true" default:"10m"`
	namespace   string
}

func declare(from config.Settings) (functions.Declaration, error) {
	s := settings{namespace: from.Namespace()}
	err := from.Decode(&s)
	home := []string{s.namespace}
	return functions.Declaration{
		Chores: []functions.Chore{
			{Kind: rollout.Kind, Namespaces: home, Decide: s.decideRollout},
			{Kind: api.Requests, Namespaces: home, Selector: rolloutLabel, Decide: s.decideLeftover},
			{Kind: functions.Jobs, Namespaces: home, Selector: rolloutLabel, Decide: s.decideLeftover},
		},
		Watches: []functions.Watch{
			{Kind: rollout.Kind, Namespaces: home},
			{Kind: api.Requests, Namespaces: home, Selector: rolloutLabel, WithObject: true, Route: s.toRollout},
			{Kind: functions.Jobs, Namespaces: home, Selector: rolloutLabel, WithObject: true, Route: s.toRollout},
			// Not updates, or the kubelets' reports would keep the function awake.
			{Kind: functions.Nodes, Only: []functions.Action{functions.Added}, Route: s.toEveryRollout},
		},
		Permissions: []functions.Permission{
			rollout.Kind.Allow("patch").In(home...), rollout.Kind.Allow("patch").On("status").In(home...),
			api.Requests.Allow("watch", "create", "patch", "delete").In(home...), api.Requests.Allow("patch").On("status").In(home...),
			functions.Jobs.Allow("get", "list", "watch", "create", "patch", "delete").In(home...), functions.Pods.Allow("watch").In(home...),
			// These tell what is healthy, and what holds the queue's slots.
			functions.Pods.Allow("list"), functions.DaemonSets.Allow("get", "list"), functions.Deployments.Allow("get"), functions.ReplicaSets.Allow("get"),
			functions.StatefulSets.Allow("get"), functions.ReplicationControllers.Allow("get"), api.Requests.Allow("list"),
			// A Node's status subresource takes labels but no change to the spec, so this can mark a node and not cordon it.
			functions.Nodes.Allow("get", "list", "watch"), functions.Nodes.Allow("patch").On("status"),
		},
		Checks:           []functions.Check{{Name: "rollouts", Run: s.checkRollouts}},
		CheckPermissions: []functions.Permission{rollout.Kind.Allow("list")},
		BeforeRemoval:    s.heldNodes,
		Invariant:        s.checkWrite,
		Measure:          s.measure,
		// A Job may print a Secret's value.
		Concealed: []functions.Field{
			{Kind: rollout.Kind, Path: "status.nodes.*.log"}, {Kind: rollout.Kind, Path: "status.lastFailure.log"},
			{Kind: functions.Pods, Path: "status.*.*.*.terminated.message"},
		},
		// It holds a resourceVersion.
		MayDiffer:    []functions.Field{{Kind: api.Requests, Path: "metadata.annotations." + strings.ReplaceAll(api.Recheck, ".", `\.`)}},
		OlderSchemas: true,
	}, err
}

// toRollout routes the event of a request or a Job by its label.
func (s settings) toRollout(ctx context.Context, view functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if object, _ := functions.Decode[metav1.PartialObjectMetadata](hint.Object); object != nil {
		return []functions.Ref{rollout.Kind.Ref(s.namespace, object.Labels[rolloutLabel])}, nil
	}
	return s.toEveryRollout(ctx, view, hint)
}

func (s settings) toEveryRollout(ctx context.Context, view functions.View, _ functions.Hint) ([]functions.Ref, error) {
	return functions.Keys(ctx, view, functions.Query{Kind: rollout.Kind, Namespace: s.namespace})
}

// decideLeftover lets a sweep find a request or a Job whose rollout is gone.
func (s settings) decideLeftover(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	object, err := functions.Subject[metav1.PartialObjectMetadata](ctx, view)
	if object == nil || object.Labels[rolloutLabel] == "" {
		return functions.Skip("not a rollout's", ""), err
	}
	key := rollout.Kind.Ref(s.namespace, object.Labels[rolloutLabel])
	if found, err := view.Shared().Get(ctx, key); found != nil || err != nil {
		return functions.Skip("left to its rollout", key.Name), err
	}
	return functions.Plan{Then: []functions.Ref{key}}, nil
}
