// Package nodemaintenance serves NVIDIA's NodeMaintenance API: it admits requests within the cluster's limits,
// cordons and drains their nodes, and uncordons a node when its last holder leaves.
//
// A request is a NodeMaintenance. Its holders are the requestor that created it (the owner) and those in
// spec.additionalRequestors (the joiners). An admitted request has a slot: it counts against the limits. The
// release is the clean-up after the last holder has left.
package nodemaintenance

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

//go:generate controller-gen crd paths=../internal/maintenance/api output:crd:dir=crds

var allRequests = functions.Query{Kind: api.Requests}

var (
	//go:embed settings.env
	shippedSettings string
	//go:embed crds
	crds embed.FS
)

// Function returns node-maintenance.
func Function() functions.Function {
	return functions.Function{
		Name:     "node-maintenance",
		Summary:  "Cordons and drains nodes for NodeMaintenance requests",
		Image:    "ko://github.com/clusterfn/clusterfn/cmd/node-maintenance",
		Settings: shippedSettings,
		CRDs:     crds,
		Declare:  declare,
	}
}

type settings struct {
	ConfigNamespace     string        `split_words:"true" desc:"Where the MaintenanceOperatorConfig named default is. Empty means the function's own namespace"`
	KnativeNamespaces   config.List   `split_words:"true" default:"knative-serving,knative-eventing,kourier-system,knative-serving-ingress" desc:"Where Knative and its ingress run. Add Istio's or Contour's namespace if you use one"`
	MaxPerZone          int           `split_words:"true" default:"0" desc:"How many nodes of one zone may be in maintenance at once, within the config's limits. 0 means no limit"`
	ZoneLabel           api.ZoneLabel `split_words:"true" default:"topology.kubernetes.io/zone" desc:"The label that gives a node's zone. Nodes without it count as one zone"`
	WaitForDetach       bool          `split_words:"true" default:"false" desc:"true makes Ready wait until the evicted pods' CSI volumes are detached from the node. Inline volumes, and volumes that a remaining pod uses, are not awaited"`
	BlockScaleDown      bool          `split_words:"true" default:"false" desc:"true annotates an admitted node so that Cluster Autoscaler and Karpenter do not remove it. Karpenter's expiration and repair ignore that. Each sweep then reads every Node"`
	ProtectControlPlane bool          `split_words:"true" default:"true" desc:"true admits one control-plane node at a time, and none while another is down"`
	// The host reads and checks these two as well.
	SweepPeriod     time.Duration `split_words:"true" default:"10m"`
	WatchNamespaces config.List   `split_words:"true" roles:"namespaces"`
	ownNamespace    string
}

func readSettings(from config.Settings) (s settings, _ error) {
	if err := from.Decode(&s); err != nil {
		return s, err
	}
	s.ownNamespace = from.Namespace()
	s.ConfigNamespace = cmp.Or(s.ConfigNamespace, s.ownNamespace)
	if problems := validation.IsDNS1123Label(s.ConfigNamespace); len(problems) > 0 {
		return s, fmt.Errorf("CLUSTERFN_CONFIG_NAMESPACE=%q: %s", s.ConfigNamespace, problems[0])
	}
	if s.MaxPerZone < 0 {
		return s, fmt.Errorf("CLUSTERFN_MAX_PER_ZONE=%d: use a number of nodes, or 0 for no limit", s.MaxPerZone)
	}
	for _, namespace := range s.KnativeNamespaces {
		if problems := validation.IsDNS1123Label(namespace); len(problems) > 0 {
			return s, fmt.Errorf("CLUSTERFN_KNATIVE_NAMESPACES: %q: %s", namespace, problems[0])
		}
	}
	return s, nil
}

func declare(from config.Settings) (functions.Declaration, error) {
	s, err := readSettings(from)
	return functions.Declaration{
		Chores: []functions.Chore{
			{Kind: api.Requests, Decide: s.decideRequest},
			{Kind: api.Configs, Decide: s.decideQueue},
			{Kind: functions.Nodes, Selector: s.possibleOrphans(), Decide: s.decideOrphan},
		},
		Watches: []functions.Watch{
			{Kind: api.Requests, Namespaces: s.watched(), WithObject: true, Route: s.routeRequest},
			{Kind: api.Configs, Namespaces: s.watched(), Route: s.routeConfig},
		},
		Permissions: []functions.Permission{
			api.Requests.Allow("patch", "delete"), api.Requests.Allow("patch").On("status"),
			functions.Nodes.Allow("watch", "patch"),
			functions.Pods.Allow("list", "watch"), functions.Pods.Allow("create").On("eviction"),
			functions.DaemonSets.Allow("get"), functions.PodDisruptionBudgets.Allow("list"),
			functions.PersistentVolumeClaims.Allow("get"), functions.VolumeAttachments.Allow("list", "watch"),
			infrastructures.Allow("get").Named(infrastructureName), machineConfigs.Allow("get"), pools.Allow("get", "list", "watch", "patch"),
		},
		Checks:           s.checks(),
		CheckPermissions: []functions.Permission{functions.ValidatingWebhookConfigurations.Allow("list")},
		BeforeRemoval:    heldNodes,
		Measure:          measure,
		Invariant:        s.checkWrite,
		// A rendered MachineConfig holds the cluster's pull secret.
		Concealed: []functions.Field{{Kind: machineConfigs, Path: "spec.config"}},
		// If the response to a retried eviction is lost, the record still says that it was refused. That costs
		// at most one extra eviction.
		MayDiffer:    []functions.Field{{Kind: api.Requests, Path: "metadata.annotations." + strings.ReplaceAll(api.Evictions, ".", `\.`)}},
		Inputs:       []functions.Field{}, // It writes no concealed field.
		OlderSchemas: true,
	}, err
}

// watched adds the config's namespace to those that the user names, so that one source serves both kinds.
func (s settings) watched() []string {
	if len(s.WatchNamespaces) == 0 || slices.Contains(s.WatchNamespaces, s.ConfigNamespace) {
		return s.WatchNamespaces
	}
	return append(slices.Clone(s.WatchNamespaces), s.ConfigNamespace)
}

// possibleOrphans selects the Nodes on which a request that went without a release may have left something. A node
// that is only kept from the autoscalers has no label of ours.
func (s settings) possibleOrphans() string {
	if s.BlockScaleDown {
		return ""
	}
	return api.CordonedFor
}

// queueKey is the key under which the whole queue is reconciled. It names the MaintenanceOperatorConfig, which
// need not exist.
func (s settings) queueKey() functions.Ref { return api.Configs.Ref(s.ConfigNamespace, configName) }

func (s settings) routeConfig(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if hint.Ref.Name != configName {
		return nil, nil
	}
	return []functions.Ref{s.queueKey()}, nil
}

// routeRequest routes a deletion to the queue, since a slot may now be free. If the request was deleted
// without a release, as when its finalizer was removed by hand, its Node is checked for an orphaned cordon
// too.
func (s settings) routeRequest(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	if hint.Action != functions.Deleted {
		return []functions.Ref{hint.Ref}, nil
	}
	if last, _ := functions.Decode[api.NodeMaintenance](hint.Object); last != nil && !last.Withdrawn() {
		return []functions.Ref{s.queueKey(), functions.Nodes.Ref("", last.Spec.NodeName)}, nil
	}
	return []functions.Ref{s.queueKey()}, nil
}

// where selects the objects of a kind, in all namespaces, by one field.
func where(kind functions.Kind, field, value string) functions.Query {
	return functions.Query{Kind: kind, Fields: fields.OneTermEqualSelector(field, value).String()}
}

func refOf(r *api.NodeMaintenance) functions.Ref { return api.Requests.Ref(r.Namespace, r.Name) }
