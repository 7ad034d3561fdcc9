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
	"github.com/clusterfn/clusterfn/internal/control/signals"
)

// metrics are those of a process.
type metrics struct {
	registry *prometheus.Registry
	events   *prometheus.CounterVec
}

// counters are those of one function.
type counters struct {
	changes, findings          *prometheus.CounterVec
	conflicts, sweeps, repairs prometheus.Counter
	decisions                  prometheus.Histogram
	// labelled adds the function's name.
	labelled prometheus.Registerer
}

func named(name, help string) prometheus.CounterOpts {
	return prometheus.CounterOpts{Namespace: "clusterfn", Name: name, Help: help}
}

func newMetrics(group string) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.events = promauto.With(m.labelled(group)).NewCounterVec(named("events_total", "Events answered."), []string{"type", "code"})
	return m
}

func (m *metrics) labelled(function string) prometheus.Registerer {
	return prometheus.WrapRegistererWith(prometheus.Labels{"function": function}, m.registry)
}

func (m *metrics) countersOf(function string) counters {
	labelled := m.labelled(function)
	factory := promauto.With(labelled)
	return counters{
		labelled: labelled,
		decisions: factory.NewHistogram(prometheus.HistogramOpts{
			Namespace: "clusterfn", Name: "decision_seconds", Help: "The time to decide on one object, with the reads for that.",
			Buckets: []float64{0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25},
		}),
		changes:   factory.NewCounterVec(named("changes_total", "Changes made, withheld or refused."), []string{"verb", "result"}),
		findings:  factory.NewCounterVec(named("findings_total", "Findings that were new."), []string{"reason"}),
		conflicts: factory.NewCounter(named("conflicts_total", "Changes whose target had changed since the decision.")),
		sweeps:    factory.NewCounter(named("sweeps_total", "Sweeps finished.")),
		repairs:   factory.NewCounter(named("sweep_repairs_total", "Objects that a finished sweep had to change.")),
	}
}

func (m *metrics) noteFailedStart(function string) {
	m.labelled(function).MustRegister(signals.Gauges{{Name: "start_failed", Help: "1 if the group runs without this function.", Value: 1}})
}

func (c counters) timeDecision(took time.Duration) { c.decisions.Observe(took.Seconds()) }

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
	case events.TypeKeepAlive:
		label = "keepalive"
	case "":
		label = "unread"
	}
	m.events.WithLabelValues(label, strconv.Itoa(status)).Inc()
}

func (c counters) count(r activity.Record) {
	switch r.Type {
	case activity.Changed:
		c.changes.WithLabelValues(string(r.Change.Verb), "made").Inc()
	case activity.Withheld:
		if r.Cause.StopsAll() || r.Cause == policy.Braked {
			c.changes.WithLabelValues(string(r.Change.Verb), "withheld").Inc()
		}
	case activity.Refused:
		c.changes.WithLabelValues(string(r.Change.Verb), "refused").Inc()
	case activity.Conflicted:
		c.conflicts.Inc()
	case activity.Found:
		if r.New {
			c.findings.WithLabelValues(r.Finding.Reason).Inc()
		}
	case activity.Swept:
		c.sweeps.Inc()
		c.repairs.Add(float64(max(r.Summary.Changed, 0)))
	case activity.Visited, activity.Trouble, activity.Dropped:
	}
}
