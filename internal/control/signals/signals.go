// Package signals has the metrics that are read from the cluster, and so outlast a pod. A function serves
// them, and the doctor can push them for one that sleeps.
package signals

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// Gauges is one reading. It is a prometheus.Collector, whose metrics have no labels.
type Gauges []functions.Gauge

// Read returns what the function's ConfigMap says, and the function's own figures. If only those fail,
// it returns the rest with the error.
func Read(ctx context.Context, cluster kube.Client, f *loaded.Function) (gauges Gauges, err error) {
	stored, err := f.Store(cluster).Read(ctx)
	if err != nil {
		return nil, err
	}
	last, _ := stored.LastSummary()
	gauges = Gauges{
		{Name: "held_objects", Help: "Objects that the last sweep held with a warning.", Value: float64(last.Held)},
		{Name: "waiting_objects", Help: "Objects that were waiting at the last sweep.", Value: float64(last.Waiting)},
		{Name: "failed_objects", Help: "Objects and lists that failed in the last sweep.", Value: float64(last.Failed)},
		{Name: "last_sweep_timestamp_seconds", Help: "When the last sweep ended, or 0.", Value: float64(max(last.Finished.Unix(), 0))},
		{Name: "sweep_period_seconds", Help: "The time between sweeps.", Value: f.SweepPeriod.Seconds()},
		{Name: "paused", Help: "1 during a pause.", Value: oneIf(stored.IsPaused())},
		{Name: "braked", Help: "1 while the brake stops removals.", Value: oneIf(f.IsBraked(stored.Ledger()))},
	}
	if f.Measure == nil {
		return gauges, nil
	}
	defer reconcile.Recover(&err)
	own, err := f.Measure(ctx, reconcile.NewView(cluster, time.Now))
	return append(gauges, own...), err
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Describe announces nothing, since a function's own figures are known only once they are read.
func (Gauges) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector.
func (all Gauges) Collect(metrics chan<- prometheus.Metric) {
	for _, gauge := range all {
		options := prometheus.GaugeOpts{Namespace: "clusterfn", Name: gauge.Name, Help: gauge.Help}
		metrics <- prometheus.NewGaugeFunc(options, func() float64 { return gauge.Value })
	}
}
