package host

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/policy"
)

type metrics struct {
	registry                          *prometheus.Registry
	events, changes, findings         *prometheus.CounterVec
	conflicts, wakes, sweeps, repairs prometheus.Counter
	decisions                         prometheus.Histogram
	// labelled adds the function's name, by which the alerts tell gauges apart.
	labelled prometheus.Registerer
}

func newMetrics(function string) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	named := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Namespace: "clusterfn", Name: name, Help: help}
	}
	labelled := prometheus.WrapRegistererWith(prometheus.Labels{"function": function}, registry)
	return &metrics{
		registry: registry,
		labelled: labelled,
		decisions: promauto.With(labelled).NewHistogram(prometheus.HistogramOpts{
			Namespace: "clusterfn", Name: "decision_seconds", Help: "The time to decide on one object, with the reads for that.",
			Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25},
		}),
		events:    factory.NewCounterVec(named("events_total", "Events answered."), []string{"type", "code"}),
		changes:   factory.NewCounterVec(named("changes_total", "Changes made, withheld or refused."), []string{"verb", "result"}),
		findings:  factory.NewCounterVec(named("findings_total", "Findings that were new."), []string{"reason"}),
		conflicts: factory.NewCounter(named("conflicts_total", "Changes whose target had changed since the decision.")),
		wakes:     factory.NewCounter(named("wakes_total", "Wakes posted.")),
		sweeps:    factory.NewCounter(named("sweeps_total", "Sweeps finished.")),
		repairs:   factory.NewCounter(named("sweep_repairs_total", "Objects that a finished sweep had to change.")),
	}
}

func (m *metrics) addBrokenWatches() prometheus.Gauge {
	return promauto.With(m.labelled).NewGauge(prometheus.GaugeOpts{Namespace: "clusterfn", Name: "broken_watches", Help: "Watches that are down."})
}

func (m *metrics) timeDecision(took time.Duration) { m.decisions.Observe(took.Seconds()) }

// handler leaves out a function's gauge that is malformed, and serves the rest.
func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError})
}

// countEvent maps the event's type to a fixed label, so that a sender cannot create new time series.
func (m *metrics) countEvent(eventType string, status int) {
	label := "hint"
	switch eventType {
	case events.TypePing:
		label = "ping"
	case events.TypeWake:
		label = "wake"
	case "":
		label = "unread"
	}
	m.events.WithLabelValues(label, strconv.Itoa(status)).Inc()
}

func (m *metrics) count(r activity.Record) {
	switch r.Type {
	case activity.Changed:
		m.changes.WithLabelValues(string(r.Change.Verb), "made").Inc()
	case activity.Withheld:
		if r.Cause.StopsAll() || r.Cause == policy.Braked {
			m.changes.WithLabelValues(string(r.Change.Verb), "withheld").Inc()
		}
	case activity.Refused:
		m.changes.WithLabelValues(string(r.Change.Verb), "refused").Inc()
	case activity.Conflicted:
		m.conflicts.Inc()
	case activity.Found:
		if r.New {
			m.findings.WithLabelValues(r.Finding.Reason).Inc()
		}
	case activity.Swept:
		m.sweeps.Inc()
		m.repairs.Add(float64(max(r.Summary.Changed, 0)))
	case activity.Visited, activity.Trouble, activity.Dropped:
	}
}
