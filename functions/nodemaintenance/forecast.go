package nodemaintenance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// Forecast is what node-maintenance would make of requests for some nodes, as the cluster is now.
type Forecast struct {
	// AtOnce is how many nodes of one zone the limits allow together, and Limit names the tightest of those.
	AtOnce int
	Limit  string
	// Obstacles are sentences about the pods and the disruption budgets that would hold a drain up.
	Obstacles []string
}

// Foresee makes a Forecast for the command line. It writes nothing.
func Foresee(ctx context.Context, view functions.View, from config.Settings, nodes []string, drain *api.DrainSpec) (f Forecast, _ error) {
	s, err := readSettings(from)
	if err != nil {
		return f, err
	}
	f.AtOnce, f.Limit, err = s.tightestLimit(ctx, view)
	if err != nil {
		return f, err
	}
	budgets := budgetFinder(ctx, view)
	for _, node := range nodes {
		request := &api.NodeMaintenance{Spec: api.Spec{NodeName: node, DrainSpec: drain}}
		obstacles, err := job{s, view, view.Now(), request}.foreseeDrain(ctx, budgets)
		if err != nil {
			return f, err
		}
		f.Obstacles = append(f.Obstacles, obstacles...)
	}
	return f, nil
}

func (s settings) tightestLimit(ctx context.Context, view functions.View) (atOnce int, name string, _ error) {
	l, err := s.listLimits(ctx, view)
	// A preview may come before the installation, or from someone who may not read the config. Neither stops the queue.
	if errors.Is(err, functions.ErrKindNotServed) || apierrors.IsForbidden(err) {
		return 1, "its config cannot be read, and maxParallelOperations is 1 by default", nil
	}
	if err != nil {
		return 0, "", err
	}
	if l.unusable != nil {
		return 0, l.unusable[0].Message, nil
	}
	m, err := l.measure(ctx, view, nil)
	if err != nil {
		return 0, "", err
	}
	atOnce, name = m.maxBusy, l.parallelFull()
	if spare := max(m.maxDown-len(m.down), 0); m.maxDown != math.MaxInt && spare < atOnce {
		atOnce, name = spare, fmt.Sprintf("%s, with %d unavailable now", l.unavailableFull(), len(m.down))
	}
	if s.MaxPerZone > 0 && s.MaxPerZone < atOnce {
		atOnce, name = s.MaxPerZone, fmt.Sprint("CLUSTERFN_MAX_PER_ZONE is ", s.MaxPerZone)
	}
	return atOnce, name, nil
}

func (j job) foreseeDrain(ctx context.Context, budgetsOver func(*pod) []*budget) (obstacles []string, _ error) {
	rules, invalid := j.request.Rules()
	onNode, err := functions.List[pod](ctx, j.view, j.podsOnNode())
	if err := errors.Join(invalid, err); err != nil {
		return nil, err
	}
	s, err := j.classify(ctx, rules, onNode)
	if err != nil {
		return nil, err
	}
	node := j.request.Spec.NodeName
	for _, p := range onNode {
		if cause, field := j.objection(p); field != "" && slices.Contains(s.checked, p) {
			obstacles = append(obstacles, fmt.Sprintf("%s: pod %s %s, and drainSpec.%s is not set", node, p, cause, field))
		}
	}
	for _, p := range slices.DeleteFunc(s.toEvict, (*pod).finished) {
		switch covering := budgetsOver(p); {
		case len(covering) > 1:
			obstacles = append(obstacles, fmt.Sprintf("%s: pod %s is under more than one disruption budget: %s", node, p, api.Some(budgetNames(covering))))
		case len(covering) == 1 && covering[0].Status.DisruptionsAllowed == 0:
			obstacles = append(obstacles, fmt.Sprintf("%s: the disruption budget %s allows no eviction of pod %s now", node, covering[0].Name, p))
		}
	}
	return obstacles, nil
}
