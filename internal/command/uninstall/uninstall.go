// Package uninstall removes one installation of a function, and nothing that it shares with another.
package uninstall

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/leftovers"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// partKinds are those of an installation, in the order of their removal: what sends events, what runs, its rights,
// and last the ConfigMaps, one of which keeps a pod that is still stopping paused.
var partKinds = []functions.Kind{
	knative.APIServerSources, knative.PingSources, knative.Triggers, knative.Brokers,
	functions.CronJobs, knative.Services, functions.Deployments, functions.NetworkPolicies,
	functions.ClusterRoleBindings, functions.RoleBindings, functions.ClusterRoles, functions.Roles, functions.ServiceAccounts,
	functions.ConfigMaps,
}

// Installation is what a function has in a cluster.
type Installation struct {
	cluster  *deployed.Cluster
	function *loaded.Function
	// Parts are what its manifests and its pods have made, in the order of their removal.
	Parts []deployed.Found
	// Leftovers are all its children, and the other objects under its notice.
	leftovers.Leftovers
	// Groups are those that run it, and that go on without it. One that has no other function is among the parts.
	Groups []*deployed.Workload
}

// Find looks for an installation. Of the function it needs only the name and the namespace.
func Find(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) (*Installation, error) {
	in := &Installation{cluster: cluster, function: f}
	marked, unlisted, err := leftovers.Marked(ctx, cluster, f.Name)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(unlisted, func(kind functions.Kind) bool { return rank(kind) >= 0 }); i >= 0 {
		return nil, fmt.Errorf("you may not list %s in all namespaces, so a part of %s could be left behind; ask an administrator", kube.Resource(unlisted[i]), f.Name)
	}
	in.Leftovers = leftovers.Among(in.retired(), marked)
	in.Unlisted = unlisted
	declared, err := declaredObjects(f)
	if err != nil {
		return nil, err
	}
	in.addParts(f.Name, marked, declared)
	err = cmp.Or(in.checkIsNoGroup(ctx), in.addGroups(ctx))
	slices.SortStableFunc(in.Parts, func(a, b deployed.Found) int { return cmp.Compare(rank(a.Ref.Kind), rank(b.Ref.Kind)) })
	return in, err
}

func (in *Installation) addParts(name string, marked []deployed.Found, declared sets.Set[string]) {
	for _, object := range marked {
		listed := slices.ContainsFunc(in.Parts, func(part deployed.Found) bool { return part.Ref == object.Ref })
		if !listed && (isPart(in.function.Namespace, name, object) || declared.Has(object.Ref.String())) {
			in.Parts = append(in.Parts, object)
		}
	}
}

// checkIsNoGroup lets a group be removed only once all its functions have moved elsewhere.
func (in *Installation) checkIsNoGroup(ctx context.Context) error {
	f := in.function
	workload, err := in.cluster.WorkloadNamed(ctx, f.Namespace, f.Name)
	var staying []string
	for _, member := range workload.Members() {
		if group, err := in.cluster.GroupOf(ctx, f.Namespace, member); err != nil || group == f.Name {
			staying = append(staying, member)
		}
	}
	if staying != nil {
		return fmt.Errorf("%s is a group, which goes with the last of its functions; remove each: %s", f.Name, strings.Join(staying, ", "))
	}
	return err
}

func (in *Installation) addGroups(ctx context.Context) error {
	groups, err := in.cluster.GroupsWith(ctx, in.function.Namespace, in.function.Name)
	for _, group := range groups {
		if len(group.Members()) > 1 {
			in.Groups = append(in.Groups, group)
			continue
		}
		marked, _, err := in.cluster.Labelled(ctx, partKinds, marks.FunctionLabel, group.Name)
		if err != nil {
			return err
		}
		in.addParts(group.Name, marked, nil)
	}
	return err
}

func rank(kind functions.Kind) int {
	return slices.IndexFunc(partKinds, func(part functions.Kind) bool { return part.GroupKind() == kind.GroupKind() })
}

// declaredObjects returns the names of the objects that are installed with a function.
func declaredObjects(f *loaded.Function) (sets.Set[string], error) {
	names := sets.New[string]()
	for _, declared := range f.Objects {
		encoded, err := json.Marshal(declared)
		if err != nil {
			return nil, err
		}
		tree, err := objects.Parse(encoded)
		if err != nil {
			return nil, err
		}
		names.Insert(path.Join(tree.GetKind(), tree.GetNamespace(), tree.GetName()))
	}
	return names, nil
}

// isPart tells the installation's own objects from the others that have the function's label: its children, what
// Knative makes of it, and another installation of the same name.
func isPart(home, name string, object deployed.Found) bool {
	ref := object.Ref
	if _, isChild := object.Labels[marks.OwnerLabel]; isChild || len(object.OwnerReferences) > 0 || rank(ref.Kind) < 0 {
		return false
	}
	if ref.Kind.Group() == functions.Roles.Group() {
		return slices.Contains(manifests.RoleNames(home, name), ref.Name)
	}
	return ref.Namespace == home && (ref.Name == name || strings.HasPrefix(ref.Name, name+"-") || ref.Name == manifests.DoctorName(name))
}

// HelmRelease returns the release that still runs the function, or "".
func (in *Installation) HelmRelease() string {
	const release = "meta.helm.sh/release-name"
	if len(in.Groups) > 0 {
		return in.Groups[0].Annotations[release]
	}
	for _, part := range in.Parts {
		if part.Ref.Kind == knative.Services || part.Ref.Kind == functions.Deployments {
			return part.Annotations[release]
		}
	}
	return ""
}

// retired returns the function as it is once removed. It wants nothing, so each of its children is a stray.
func (in *Installation) retired() *loaded.Function {
	f := in.function
	retired := &loaded.Function{Function: functions.Function{Name: f.Name}, HostSettings: f.HostSettings, SoleInstallation: f.SoleInstallation}
	retired.HoldsData, retired.Concealed = f.HoldsData, f.Concealed
	retired.WatchNamespaces, retired.Former = nil, nil
	retired.MaxRemovals = functions.Unlimited // A person has seen the list.
	return retired
}

// Clearing returns a function whose sweep withdraws the installation's notices, and prunes its children if asked to.
func (in *Installation) Clearing(children bool) *loaded.Function {
	retired, left := in.retired(), in.Leftovers
	if !children {
		noticed := slices.DeleteFunc(slices.Clone(left.Strays), func(child deployed.Found) bool {
			_, ours := retired.NoticeKey(child.Ref, child)
			return !ours
		})
		left = leftovers.Leftovers{Noticed: slices.Concat(left.Noticed, noticed)}
	}
	retired.Former = left.Former(retired)
	return retired
}

// Remove deletes the parts, and the function's ConfigMap even if a pause has only just made it.
func (in *Installation) Remove(ctx context.Context) error {
	for _, group := range in.Groups {
		if err := in.cluster.DropMember(ctx, group, in.function.Name); err != nil {
			return fmt.Errorf("cannot take it out of the group %s: %w", group.Name, err)
		}
	}
	stored := in.function.State()
	var requests []kube.Request
	for _, part := range in.Parts {
		if part.Ref != stored {
			requests = append(requests, kube.Request{Verb: functions.VerbDelete, Target: part.Ref, UID: part.UID})
		}
	}
	for _, request := range append(requests, kube.Request{Verb: functions.VerbDelete, Target: stored}) {
		if _, err := in.cluster.Write(ctx, request); err != nil && kube.Code(err) != http.StatusNotFound {
			return fmt.Errorf("cannot delete %s: %w", request.Target, err)
		}
	}
	return nil
}
