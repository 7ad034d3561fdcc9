package deployed

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Members returns a group's functions. It is nil for any other workload, and for none.
func (w *Workload) Members() []string {
	if w == nil {
		return nil
	}
	for _, container := range w.Spec.Template.Spec.Containers {
		for _, variable := range container.Env {
			if variable.Name == loaded.MembersVariable {
				return strings.Split(variable.Value, ",")
			}
		}
	}
	return nil
}

// GroupOf returns the group that a function's account names, or "". For a user who may not read that, it is the group
// of the last sweep.
func (c *Cluster) GroupOf(ctx context.Context, namespace, function string) (string, error) {
	account, err := functions.Get[metav1.PartialObjectMetadata](ctx, c.View(), functions.ServiceAccounts.Ref(namespace, function))
	switch {
	case account != nil:
		return account.Labels[marks.GroupLabel], nil
	case err != nil && kube.Code(err) != http.StatusForbidden:
		return "", err
	}
	stored, _ := state.Store{Cluster: c, Namespace: namespace, Function: function}.Read(ctx)
	last, _ := stored.LastSummary()
	return last.Group, nil
}

// GroupsWith returns the workloads of all the groups that run a function, as far as the user may list them.
func (c *Cluster) GroupsWith(ctx context.Context, namespace, function string) (groups []*Workload, _ error) {
	for runtime, kind := range map[loaded.Runtime]functions.Kind{loaded.Knative: knative.Services, loaded.Standalone: functions.Deployments} {
		all, err := functions.List[Workload](ctx, c.View(), functions.Query{Kind: kind, Namespace: namespace, Labels: marks.GroupLabel})
		if err != nil && kube.Code(err) != http.StatusForbidden && !errors.Is(err, functions.ErrKindNotServed) {
			return nil, err
		}
		for _, workload := range all {
			// Knative copies a Service's labels to the Deployments that it owns.
			if len(workload.OwnerReferences) == 0 && slices.Contains(workload.Members(), function) {
				workload.Runtime = runtime
				groups = append(groups, workload)
			}
		}
	}
	slices.SortFunc(groups, func(a, b *Workload) int { return cmp.Compare(a.Name+string(a.Runtime), b.Name+string(b.Runtime)) })
	return groups, nil
}

// DropMember has a group run without one of its functions.
func (c *Cluster) DropMember(ctx context.Context, group *Workload, function string) error {
	ref := group.Kind().Ref(group.Namespace, group.Name)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		live, err := functions.Get[Workload](ctx, c.View(), ref)
		if live == nil {
			return err
		}
		staying := strings.Join(slices.DeleteFunc(live.Members(), func(member string) bool { return member == function }), ",")
		_, err = c.Write(ctx, kube.RequestFor(functions.Patch(ref.Kind, live, "", func(w *Workload) {
			for _, container := range w.Spec.Template.Spec.Containers {
				if i := slices.IndexFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == loaded.MembersVariable }); i >= 0 {
					container.Env[i].Value = staying
				}
			}
		})))
		return err
	})
}
