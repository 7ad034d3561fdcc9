package cli

import (
	"context"
	"fmt"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// maySweep returns an error during a pause, or if the deployed function would undo the work.
func maySweep(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) error {
	stored, err := f.Store(cluster).Read(ctx)
	if err != nil {
		return err
	}
	if stored.IsPaused() {
		return fmt.Errorf("%s is paused; run clusterfn resume %[1]s first", f.Name)
	}
	return uncontested(ctx, cluster, f)
}

// uncontested returns an error if the deployed function writes, and wants something else than f does.
func uncontested(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) error {
	if f.Contradicts == nil {
		return nil
	}
	settings, err := cluster.Settings(ctx, f.Namespace, f.Name)
	if err != nil {
		return fmt.Errorf("cannot tell whether the deployed function would undo this: %w", err)
	}
	if settings == nil {
		return nil
	}
	contradiction := f.Contradicts(settings.Settings())
	if contradiction == nil || loaded.ParseMode(settings.Values[modeVariable]) == loaded.Report {
		return nil
	}
	stored, err := f.Store(cluster).Read(ctx)
	if err != nil {
		return err
	}
	if running, err := loaded.Load(f.Function, settings.Settings()); err == nil && running.ModeGiven(stored) == loaded.Report {
		return nil
	}
	return fmt.Errorf("the deployed %s would undo this: %w", f.Name, contradiction)
}
