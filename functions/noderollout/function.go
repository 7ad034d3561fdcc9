// Package noderollout serves NodeRollout: it takes a fleet through maintenance, and runs a Job once on each node.
//
// It is an ordinary requestor of node-maintenance, which does the cordoning and the draining. For each node it files
// a request, starts the Job once that is Ready, marks the Node, and deletes the request.
package noderollout

import (
	"context"
	"embed"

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
	ZoneLabel api.ZoneLabel `split_words:"true" default:"topology.kubernetes.io/zone"`
	namespace string
}

func declare(from config.Settings) (functions.Declaration, error) {
	s := settings{namespace: from.Namespace()}
	err := from.Decode(&s)
	home := []string{s.namespace}
	return functions.Declaration{
		Chores: []functions.Chore{
			{Kind: rollout.Kind, Namespaces: home, Decide: s.decideRollout, InWake: true},
			{Kind: api.Requests, Namespaces: home, Selector: rolloutLabel, Decide: s.decideRequest},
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
			functions.Jobs.Allow("get", "list", "watch", "create", "patch", "delete").In(home...), functions.Pods.Allow("list").In(home...),
			// A Node's status subresource takes labels but no change to the spec, so this can mark a node and not cordon it.
			functions.Nodes.Allow("get", "list", "watch"), functions.Nodes.Allow("patch").On("status"),
		},
		Checks:           []functions.Check{{Name: "rollouts", Run: s.checkRollouts}},
		CheckPermissions: []functions.Permission{rollout.Kind.Allow("list")},
		BeforeRemoval:    s.heldNodes,
		Invariant:        s.checkWrite,
		OlderSchemas:     true,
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

// decideRequest lets a sweep find a request whose rollout is gone.
func (s settings) decideRequest(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	request, err := functions.Subject[metav1.PartialObjectMetadata](ctx, view)
	if request == nil || request.Labels[rolloutLabel] == "" {
		return functions.Skip("not a rollout's request", ""), err
	}
	key := rollout.Kind.Ref(s.namespace, request.Labels[rolloutLabel])
	if found, err := view.Shared().Get(ctx, key); found != nil || err != nil {
		return functions.Skip("left to its rollout", key.Name), err
	}
	return functions.Plan{Then: []functions.Ref{key}}, nil
}
