package explain

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// Installation says in words whether the deployed function would act at all.
type Installation struct {
	Mode      string `json:"mode"`
	Pause     string `json:"pause"`
	LastSweep string `json:"lastSweep"`
}

// Installed reads the deployed function's own mode, which need not be that of the settings in f.
func Installed(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) *Installation {
	in := &Installation{Mode: mode(ctx, cluster, f), Pause: "not paused", LastSweep: "none"}
	state, err := engine.ReadState(ctx, cluster, f)
	if err != nil {
		in.Pause, in.LastSweep = "unknown: "+err.Error(), "unknown"
	}
	if state.IsPaused() {
		in.Pause = state.DescribePause()
	}
	if last, found := state.LastSummary(); found {
		in.LastSweep = fmt.Sprintf("%s ago; one is due every %s", duration.HumanDuration(time.Since(last.Finished)), duration.HumanDuration(f.SweepPeriod))
	}
	return in
}

func mode(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) string {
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
	case running.Mode == loaded.Report:
		return "report, so it changes nothing"
	default:
		return string(running.Mode)
	}
}
