package noderollout

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// awaitPredecessors reports whether a rollout in spec.after is not Complete.
func (d *decision) awaitPredecessors(ctx context.Context) (bool, error) {
	if len(d.rules.After) == 0 {
		return false, nil
	}
	all, err := d.readRollouts(ctx)
	if err != nil {
		return false, err
	}
	for _, name := range d.rules.After {
		other := all[name]
		if other == nil {
			d.pause = summary{rollout.Blocked, "NoSuchRollout", fmt.Sprintf("spec.after names the rollout %s, which does not exist", name)}
			return true, nil
		}
		switch state, _ := other.State(); {
		case state == rollout.Complete:
			continue
		case all.leadsTo(name, d.key.Name):
			d.pause = summary{rollout.Blocked, "Cycle", fmt.Sprintf("It comes after the rollout %s, which comes after it. Correct one spec.after", name)}
		case state.Stuck():
			d.pause = summary{rollout.Blocked, "PredecessorStuck", fmt.Sprintf("It comes after the rollout %s, which is %s", name, state)}
		default:
			d.pause = summary{rollout.WaitingForRollout, "", fmt.Sprintf("It comes after the rollout %s, which is not Complete", name)}
		}
		return true, nil
	}
	return false, nil
}

// successors returns the rollouts that wait for this one.
func (d *decision) successors(ctx context.Context) (keys []functions.Ref, _ error) {
	all, err := d.readRollouts(ctx)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if slices.Contains(all.after(name), d.key.Name) {
			keys = append(keys, rollout.Kind.Ref(d.namespace, name))
		}
	}
	return keys, err
}

// rollouts are those of the namespace, by name.
type rollouts map[string]*rollout.Stored

func (d *decision) readRollouts(ctx context.Context) (rollouts, error) {
	found, err := functions.List[rollout.Stored](ctx, d.view, functions.Query{Kind: rollout.Kind, Namespace: d.namespace})
	all := rollouts{}
	for _, r := range found {
		all[r.Name] = r
	}
	return all, err
}

// after returns a rollout's spec.after, even if the rest of its spec is invalid.
func (all rollouts) after(name string) []string {
	var spec struct {
		After []string `json:"after"`
	}
	if all[name] != nil {
		_ = json.Unmarshal(all[name].Spec, &spec) // Its own decision reports a mistake.
	}
	return spec.After
}

// leadsTo reports whether one rollout comes after another, directly or not.
func (all rollouts) leadsTo(from, to string) bool {
	reached := []string{from}
	for i := 0; i < len(reached); i++ {
		for _, name := range all.after(reached[i]) {
			if !slices.Contains(reached, name) {
				reached = append(reached, name)
			}
		}
	}
	return slices.Contains(reached[1:], to)
}
