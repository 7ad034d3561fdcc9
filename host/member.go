package host

import (
	"log/slog"

	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// add gives a function its queue, on which it makes its requests through a connection of its own.
func (h *Host) add(f *loaded.Function, settings config.Settings, connection *rest.Config, log *slog.Logger) error {
	cluster, err := connect(connection, f.Parallelism)
	if err != nil {
		return err
	}
	if h.readOnly {
		f = f.InMode(loaded.Report)
	}
	o := &observer{log: logOf(f.Name, f.LogLevel, log), counters: h.metrics.countersOf(f.Name)}
	store := f.Store(cluster)
	q := h.dispatcher.Add(f, dispatch.Options{
		Options: reconcile.Options{
			Cluster: cluster, Store: store, Policies: policy.Deployed(f, store), Events: h.unlessReadOnly(cluster),
			Observe: o.observe, Decided: o.timeDecision,
		},
		Limits: dispatch.Periodic(f.SweepPeriod), Watcher: cluster, Sweeps: f.Store(h.unlessReadOnly(cluster)),
	})
	o.labelled.MustRegister(&storedSignals{queue: q, log: o.log})
	for _, mistake := range settings.Mistakes() {
		message := "using a setting as it is written"
		if mistake.Ignored {
			message = "ignoring a setting that this function does not have"
		}
		o.log.Warn(message, "variable", mistake.Variable, "advice", mistake.Advice)
	}
	o.log.Info("starting", "mode", f.Mode, "runtime", f.Runtime)
	return nil
}

func connect(connection *rest.Config, parallelism int) (*kube.REST, error) {
	cluster, err := kube.Connect(connection, parallelism)
	if err == nil {
		cluster.ConfirmRefusals = true
	}
	return cluster, err
}

func (h *Host) unlessReadOnly(cluster kube.Client) kube.Client {
	if h.readOnly {
		return kube.Discard{}
	}
	return cluster
}
