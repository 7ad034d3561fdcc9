package explain

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Installation says in words whether the deployed function would act at all.
type Installation struct {
	Mode  string `json:"mode"`
	Pause string `json:"pause"`
	// Brake is empty for a function that removes nothing.
	Brake     string `json:"brake,omitempty"`
	LastSweep string `json:"lastSweep"`
}

// Installed reads the deployed function's own mode, which need not be that of the settings in f.
func Installed(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) *Installation {
	stored, err := f.Store(cluster).Read(ctx)
	in := &Installation{Mode: mode(ctx, cluster, f, stored), Pause: "not paused", LastSweep: "none"}
	if err != nil {
		in.Pause, in.LastSweep = "unknown: "+err.Error(), "unknown"
	} else if f.MayRemove() {
		in.Brake = stored.Ledger().Describe(f.MaxRemovals)
	}
	if stored.IsPaused() {
		in.Pause = stored.DescribePause()
	}
	if last, found := stored.LastSummary(); found {
		in.LastSweep = fmt.Sprintf("%s ago; one is due every %s", duration.HumanDuration(time.Since(last.Finished)), duration.HumanDuration(f.SweepPeriod))
	}
	return in
}

func mode(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function, stored state.State) string {
	settings, err := cluster.Settings(ctx, f.Namespace, f.Name)
	if err != nil {
		return "unknown: " + err.Error()
	}
	if settings == nil {
		return "not deployed in the namespace " + f.Namespace + ", so only clusterfn sweep acts"
	}
	running, err := loaded.Load(f.Function, settings.Settings())
	switch {
	case err != nil:
		return "it cannot start: " + err.Error()
	case running.ModeGiven(stored) == loaded.Report:
		return "report, so it changes nothing"
	default:
		return string(running.Mode)
	}
}
