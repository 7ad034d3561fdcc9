package doctor

import (
	"cmp"
	"context"
	"fmt"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
)

// groupOf returns the functions that share a workload with f, and whether it could load them all. One that it cannot is
// reported under its own name.
func (v *checker) groupOf(ctx context.Context, f *loaded.Function, workload *deployed.Workload) (_ loaded.Group, whole bool) {
	members := workload.Members()
	if members == nil {
		return loaded.Alone(f), true
	}
	group, loadedBefore := v.loaded[workload.Name]
	if !loadedBefore {
		group.Name = workload.Name
		for _, name := range members {
			if name == f.Name {
				group.Members = append(group.Members, f)
			} else if fellow := v.load(ctx, workload, name); fellow != nil {
				group.Members = append(group.Members, fellow)
			}
		}
		v.loaded[group.Name] = group
	}
	return group, len(group.Members) == len(members)
}

func (v *checker) load(ctx context.Context, workload *deployed.Workload, name string) *loaded.Function {
	settings, err := v.SettingsOf(ctx, workload, name)
	if err != nil {
		return nil
	}
	function, err := functionfile.FindSaved(v.offered, name, *settings)
	if err != nil {
		return nil
	}
	f, _ := loaded.Load(function, settings.Settings())
	return f
}

// placement checks that the function runs where its settings say, and nowhere else. kubectl apply deletes nothing, so
// a move into or out of a group leaves the earlier place running.
func (v *checker) placement(ctx context.Context, f *loaded.Function, workload *deployed.Workload) {
	const check = "no leftover workload"
	if workload == nil {
		return
	}
	if wanted := cmp.Or(f.Group, f.Name); workload.Name != wanted {
		v.add("group", Failed, fmt.Sprintf("it runs in %s, but its settings say %s", workload.Name, wanted), applyAgain)
	}
	groups, err := v.GroupsWith(ctx, v.namespace, f.Name)
	if err != nil {
		v.addError(check, err)
	}
	for _, other := range groups {
		if other.Name != workload.Name {
			v.add(check, Failed, "it still runs in the group "+other.Name+" too",
				fmt.Sprintf("Apply that group's manifests again. If it has no other function, run clusterfn remove %s -n %s", other.Name, v.namespace))
		}
	}
	if workload.Name == f.Name {
		return
	}
	if own, _ := v.WorkloadNamed(ctx, v.namespace, f.Name); own != nil && own.Runtime == loaded.Standalone {
		v.add(check, Failed, "it still runs alone too", fmt.Sprintf("Once the group is ready, run kubectl -n %s delete deployment,networkpolicy %s", v.namespace, f.Name))
	}
	v.knativeLeftovers(ctx, f.Name)
}
