// Package host serves a function: it takes CloudEvents over HTTP, runs the engine, and posts wakes.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
	"github.com/google/uuid"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/engine"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	// maxDeliveries and maxWakes bound the requests in progress. They are separate, so that waiting
	// wakes cannot block the delivery of events.
	maxDeliveries = 64
	maxWakes      = 256
	// maxErrorBytes keeps an answer short: Knative's dispatcher panics on a long one.
	maxErrorBytes = 500
)

// Options replace what a function binary takes from its environment.
type Options struct {
	// Settings default to the process's CLUSTERFN_* variables.
	Settings *config.Settings
	// Cluster defaults to KUBECONFIG, else the pod's own account.
	Cluster *rest.Config
	// Log defaults to JSON on standard error.
	Log *slog.Logger
	// ReadOnly writes nothing at all: it is report mode, without Events or the sweep's summary.
	ReadOnly bool
}

// Host runs one function.
type Host struct {
	function *loaded.Function
	engine   *engine.Engine
	log      *slog.Logger
	metrics  *metrics
	waker    *waker

	// process tells this process from all others of the function, past and present.
	process string

	deliveries, wakes, largeBodies, marking, resuming slots
	// running ends when the host is told to stop.
	running context.Context
	stop    context.CancelFunc
}

// Main serves a function until SIGTERM or Ctrl-C, and exits with 1 if it cannot.
func Main(function functions.Function) {
	if err := serve(function); err != nil {
		slog.New(slog.NewJSONHandler(os.Stderr, nil)).Error("cannot serve", "function", function.Name, "error", err)
		os.Exit(1)
	}
}

func serve(function functions.Function) error {
	if len(os.Args) > 1 {
		return errors.New("a function takes no arguments: set CLUSTERFN_* variables instead")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	h, err := New(function, Options{})
	if err != nil {
		return err
	}
	klog.SetSlogLogger(h.log)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", listenAddress())
	if err != nil {
		return fmt.Errorf("%w; set LISTEN_ADDRESS or PORT", err)
	}
	return h.Serve(ctx, listener)
}

func listenAddress() string {
	return cmp.Or(os.Getenv("LISTEN_ADDRESS"), ":"+cmp.Or(os.Getenv("PORT"), "8080"))
}

// New reads the settings and prepares the cluster's client. It makes no request.
func New(function functions.Function, options Options) (*Host, error) {
	settings := cmp.Or(options.Settings, new(config.FromEnvironment()))
	f, err := loaded.Load(function, *settings)
	if err != nil {
		return nil, err
	}
	if options.ReadOnly {
		f = f.InMode(loaded.Report)
	}
	if options.Cluster == nil {
		if options.Cluster, err = ownCluster(); err != nil {
			return nil, fmt.Errorf("no cluster: set KUBECONFIG, or run in a pod: %w", err)
		}
	}
	connection := rest.CopyConfig(options.Cluster)
	connection.Wrap(func(next http.RoundTripper) http.RoundTripper { return tracing{next} })
	cluster, err := kube.Connect(connection, f.Parallelism)
	if err != nil {
		return nil, err
	}
	cluster.ConfirmRefusals = true

	log := cmp.Or(options.Log, slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: f.LogLevel})))
	h := &Host{
		function: f, log: log.With("function", f.Name), metrics: newMetrics(f.Name),
		deliveries: make(slots, maxDeliveries), wakes: make(slots, maxWakes), largeBodies: make(slots, maxLargeBodies),
		marking: make(slots, 1), resuming: make(slots, 1), process: uuid.NewString(),
	}
	h.running, h.stop = context.WithCancel(context.Background())
	h.waker = newWaker(h)
	h.engine = engine.New(f, engine.Options{
		Cluster: cluster, Watcher: cluster, Post: h.waker.post, Observe: h.observe, Decided: h.metrics.timeDecision,
		NoEvents: options.ReadOnly, NoSummary: options.ReadOnly, Served: true,
	})
	h.metrics.labelled.MustRegister(&storedSignals{host: h})
	for _, mistake := range settings.Mistakes() {
		if mistake.Ignored {
			h.log.Warn("ignoring a setting that this function does not have", "variable", mistake.Variable, "advice", mistake.Advice)
		} else {
			h.log.Warn("using a setting as it is written", "variable", mistake.Variable, "advice", mistake.Advice)
		}
	}
	return h, nil
}

// ownCluster never falls back to ~/.kube/config: a function run by accident must not find production.
func ownCluster() (*rest.Config, error) {
	if os.Getenv(clientcmd.RecommendedConfigPathEnvVar) == "" {
		return rest.InClusterConfig()
	}
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
}

// Handle does one event's work, for a runtime that has its own server, such as func's.
// An error is a CloudEvents HTTP result that carries the status to answer with.
func (h *Host) Handle(ctx context.Context, received event.Event) error {
	if status, problem := h.answer(ctx, received); problem != nil {
		return cehttp.NewResult(status, "%s", clip.Text(problem.Error(), maxErrorBytes))
	}
	return nil
}

// Stop ends the running wakes, and returns when their successors have been answered or ctx ends.
func (h *Host) Stop(ctx context.Context) error {
	h.stop()
	err := h.waker.wait(ctx)
	if h.isStandalone() {
		h.handOver(ctx)
	}
	return err
}

func (h *Host) answer(ctx context.Context, received event.Event) (status int, problem error) {
	defer func() { h.metrics.countEvent(received.Type(), status) }()
	ctx = context.WithValue(withTraceOfEvent(ctx, received), eventIDKey{}, received.ID())

	room := h.deliveries
	if received.Type() == events.TypeWake {
		if h.running.Err() != nil {
			return http.StatusServiceUnavailable, errors.New("this replica is stopping")
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(h.running, cancel)()
		room = h.wakes
	}
	if !room.take() {
		return http.StatusTooManyRequests, errTooMany
	}
	defer room.free()
	if room == h.wakes {
		// Its sender has a mark until it is answered, so a short or malformed wake needs none here.
		defer time.AfterFunc(busyLinger, h.markWhileBusy).Stop()
	}

	switch err := h.engine.Handle(ctx, received); {
	case err == nil:
		return http.StatusOK, nil
	case errors.Is(err, engine.ErrBadEvent):
		h.logFor(ctx).Warn("refused an event", "error", clip.Text(err.Error(), maxErrorBytes))
		return http.StatusBadRequest, err
	default:
		h.logFor(ctx).Warn("a transient error; a wake will try again", "error", err)
		return http.StatusServiceUnavailable, err
	}
}

var errTooMany = errors.New("too many requests at once; try again")

// slots is a semaphore that refuses rather than queues.
type slots chan struct{}

func (s slots) take() bool {
	select {
	case s <- struct{}{}:
		return true
	default:
		return false
	}
}

func (s slots) free() { <-s }
