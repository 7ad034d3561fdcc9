package host

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/signals"
)

const (
	// signalsFreshness bounds the requests that scrapes can cause.
	signalsFreshness = 5 * time.Second
	// signalsTimeout is well within Prometheus's default of 10 s for a scrape.
	signalsTimeout = 4 * time.Second
)

// storedSignals reads the gauges as they are scraped, so every replica, however new, gives the same.
// While the cluster cannot be read it repeats the last reading, whose sweep then grows old.
type storedSignals struct {
	queue *dispatch.Queue
	log   *slog.Logger

	mutex  sync.Mutex
	readAt time.Time
	last   signals.Gauges
}

func (s *storedSignals) Describe(chan<- *prometheus.Desc) {}

func (s *storedSignals) Collect(metrics chan<- prometheus.Metric) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if time.Since(s.readAt) > signalsFreshness {
		ctx, cancel := context.WithTimeout(context.Background(), signalsTimeout)
		defer cancel()
		read, err := signals.Read(ctx, s.queue.Cluster, s.queue.Function)
		if err != nil {
			s.log.Warn("cannot read all the gauges", "error", err)
		}
		s.readAt = time.Now()
		if read != nil {
			s.last = read
		}
	}
	s.last.Collect(metrics)
	signals.Gauges{{Name: "broken_watches", Help: "Watches that are down.", Value: float64(s.queue.BrokenWatches())}}.Collect(metrics)
}
