package nodemaintenance

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// checkWrite is the invariant that a replay checks after every write. Its errors name the rules.
func (s settings) checkWrite(ctx context.Context, view functions.View, write functions.Write) error {
	switch write.Target.Kind {
	case functions.Nodes:
		return checkNodeWrite(ctx, view, write)
	case api.Requests:
		return s.checkRequestWrite(ctx, view, write)
	default:
		return nil
	}
}

func checkNodeWrite(ctx context.Context, view functions.View, write functions.Write) error {
	before, errBefore := functions.Decode[node](write.Before)
	after, errAfter := functions.Decode[node](write.After)
	requests, err := functions.List[api.NodeMaintenance](ctx, view, where(api.Requests, "spec.nodeName", write.Target.Name))
	if err := errors.Join(errBefore, errAfter, err); err != nil || before.Spec.Unschedulable == after.Spec.Unschedulable {
		return err
	}
	if after.Spec.Unschedulable && after.Labels[api.CordonedFor] == "" {
		return errors.New("the cordon does not name its request")
	}
	if !after.Spec.Unschedulable && slices.ContainsFunc(requests, func(r *api.NodeMaintenance) bool { return r.Cordons() && r.Is(api.ConditionReady) }) {
		return errors.New("the node was uncordoned under a Ready request")
	}
	return nil
}

func (s settings) checkRequestWrite(ctx context.Context, view functions.View, write functions.Write) error {
	before, errBefore := functions.Decode[api.NodeMaintenance](write.Before)
	after, errAfter := functions.Decode[api.NodeMaintenance](write.After)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return err
	}
	n, err := functions.Get[node](ctx, view, functions.Nodes.Ref("", before.Spec.NodeName))
	if err != nil {
		return err
	}
	switch forgotten := after == nil || after.Finalized(); {
	case forgotten && before.HasFinalizer() && !before.Withdrawn():
		return errors.New("the request was let go before its withdrawal")
	case forgotten && before.HasFinalizer() && n != nil && n.Labels[api.CordonedFor] == string(before.UID):
		return errors.New("the request was let go before its cordon was lifted")
	case forgotten:
		return nil
	case after.Withdrawn() && !before.Withdrawn() && len(before.Holders()) > 0:
		return errors.New("the request was withdrawn from under " + holders(before))
	case before.Is(api.ConditionReady) && after.Is(api.ConditionReady) && before.DeletionTimestamp.Equal(after.DeletionTimestamp):
		return errors.New("the request was written to while it stayed Ready")
	case after.Is(api.ConditionReady) && !before.Is(api.ConditionReady):
		if before.Withdrawn() || !before.HoldsSlot() || n == nil || after.Cordons() && !n.Spec.Unschedulable {
			return errors.New("the request became Ready without a slot and a cordoned node")
		}
	case after.HoldsSlot() && !before.HoldsSlot():
		return s.checkAdmission(ctx, view, after)
	}
	return nil
}

func (s settings) checkAdmission(ctx context.Context, view functions.View, admitted *api.NodeMaintenance) error {
	all, errRequests := functions.List[api.NodeMaintenance](ctx, view, allRequests)
	l, errLimits := s.readLimits(ctx, view)
	if err := errors.Join(errRequests, errLimits); err != nil {
		return err
	}
	m, err := l.measure(ctx, view, slices.DeleteFunc(all, func(r *api.NodeMaintenance) bool { return r.UID == admitted.UID }))
	if err != nil {
		return err
	}
	obstacle, _, err := m.anyObstacle(ctx, view, admitted.Spec.NodeName)
	if obstacle != "" {
		return fmt.Errorf("the request was admitted although %s", obstacle)
	}
	return err
}
