// Package host serves a function, or a group of them: it takes CloudEvents over HTTP, and does their work.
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
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
	"golang.org/x/sync/semaphore"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/clock"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/standalone"
	"github.com/clusterfn/clusterfn/internal/control/watch"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	// maxDeliveries bounds the events in progress. Keep-alives have a bound of their own, so they cannot keep events out.
	maxDeliveries = 64
	// lastWork is how long a host that is told to stop goes on with what is queued.
	lastWork = 2 * time.Second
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

// Host runs one function, or one group.
type Host struct {
	log     *slog.Logger
	metrics *metrics
	// cluster is the connection of the process's own account.
	cluster    *rest.Config
	readOnly   bool
	dispatcher *dispatch.Dispatcher
	runtime    runtime

	deliveries, keepAlives, largeBodies *semaphore.Weighted
	resume                              sync.Once
	stopWork                            func()
	stopping                            atomic.Bool
}

// runtime brings the queues their work.
type runtime interface {
	Resume()
	Handle(ctx, origin context.Context, received event.Event) error
	// Stop comes once no more work is done.
	Stop(ctx context.Context)
}

// Main serves a function until SIGTERM or Ctrl-C, and exits with 1 if it cannot.
func Main(function functions.Function) {
	exitOnError(function.Name, serve(func() (*Host, error) { return New(function, Options{}) }))
}

func exitOnError(function string, err error) {
	if err != nil {
		slog.New(slog.NewJSONHandler(os.Stderr, nil)).Error("cannot serve", "function", function, "error", err)
		os.Exit(1)
	}
}

func serve(newHost func() (*Host, error)) error {
	if len(os.Args) > 1 {
		return errors.New("a function takes no arguments: set CLUSTERFN_* variables instead")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	h, err := newHost()
	if err != nil {
		return err
	}
	klog.SetSlogLogger(h.log)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(os.Getenv("LISTEN_ADDRESS"), ":"+cmp.Or(os.Getenv("PORT"), "8080")))
	if err != nil {
		return fmt.Errorf("%w; set LISTEN_ADDRESS or PORT", err)
	}
	return h.Serve(ctx, listener)
}

// New reads the settings and prepares the cluster's client. It makes no request.
func New(function functions.Function, options Options) (*Host, error) {
	settings := cmp.Or(options.Settings, new(config.FromEnvironment()))
	f, err := loaded.Load(function, *settings)
	if err != nil {
		return nil, err
	}
	h, err := newHost(f.Name, f.LogLevel, options)
	if err != nil {
		return nil, err
	}
	if err := h.add(f, *settings, h.cluster, options.Log); err != nil {
		return nil, err
	}
	return h, h.start(loaded.Alone(f))
}

func newHost(name string, level slog.Level, options Options) (_ *Host, err error) {
	if options.Cluster == nil {
		if options.Cluster, err = ownCluster(); err != nil {
			return nil, fmt.Errorf("no cluster: set KUBECONFIG, or run in a pod: %w", err)
		}
	}
	h := &Host{
		log: logOf(name, level, options.Log), metrics: newMetrics(name), cluster: rest.CopyConfig(options.Cluster), readOnly: options.ReadOnly,
		dispatcher: dispatch.New(clock.Real{}, &watch.Hub{}),
		deliveries: semaphore.NewWeighted(maxDeliveries), keepAlives: semaphore.NewWeighted(maxDeliveries), largeBodies: semaphore.NewWeighted(maxLargeBodies),
	}
	h.cluster.Wrap(func(next http.RoundTripper) http.RoundTripper { return tracing{next} })
	return h, nil
}

// start comes once each function has its queue.
func (h *Host) start(group loaded.Group) error {
	own, err := connect(h.cluster, 2)
	if err != nil {
		return err
	}
	if group.Standalone() {
		h.runtime = standalone.New(h.dispatcher)
	} else {
		h.runtime = knative.NewReceiver(knative.Options{
			Dispatcher: h.dispatcher, Store: group.Store(h.unlessReadOnly(own)), SelfURL: group.Members[0].SelfURL, Revision: os.Getenv("K_REVISION"),
			Warn: func(message string, err error) { h.log.Warn(message, "error", err) },
		})
	}
	h.stopWork = h.dispatcher.Start(context.Background())
	return nil
}

// ownCluster never falls back to ~/.kube/config: a function run by accident must not find production.
func ownCluster() (*rest.Config, error) {
	if os.Getenv(clientcmd.RecommendedConfigPathEnvVar) == "" {
		return rest.InClusterConfig()
	}
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
}

// Resume starts, in the background, what no event asks for. Under Knative that is a sweep if the revision is new, or if
// a process has died with work open. Standalone it is the watches and the sweeps. Serve calls it; a runtime with its own
// server should do so as it starts.
func (h *Host) Resume() { h.resume.Do(h.runtime.Resume) }

// Handle takes one event, for a runtime that has its own server, such as func's. Its work may go on afterwards.
// An error is a CloudEvents HTTP result that carries the status to answer with.
func (h *Host) Handle(ctx context.Context, received event.Event) error {
	if status, problem := h.answer(ctx, received); problem != nil {
		return cehttp.NewResult(status, "%s", clip.Text(problem.Error(), maxErrorBytes))
	}
	return nil
}

// Stop ends the work. What is still open is left to the next process.
func (h *Host) Stop(ctx context.Context) error {
	if h.stopping.Swap(true) {
		return nil
	}
	finishing, cancel := context.WithTimeout(ctx, lastWork)
	defer cancel()
	if h.deliveries.Acquire(finishing, maxDeliveries) == nil {
		h.dispatcher.Await(finishing, (*dispatch.Queue).Working)
	}
	h.stopWork()
	h.runtime.Stop(ctx)
	return ctx.Err()
}

func (h *Host) answer(ctx context.Context, received event.Event) (status int, problem error) {
	defer func() { h.metrics.countEvent(received.Type(), status) }()
	room := h.deliveries
	if received.Type() == events.TypeKeepAlive {
		room = h.keepAlives
	}
	if h.stopping.Load() {
		return http.StatusServiceUnavailable, errors.New("this process is stopping")
	}
	if !room.TryAcquire(1) {
		return http.StatusTooManyRequests, errTooMany
	}
	defer room.Release(1)
	origin := context.WithValue(onlyTrace(withTraceOfEvent(ctx, received)), eventIDKey{}, clip.Text(received.ID(), 128))
	switch err := h.runtime.Handle(ctx, origin, received); {
	case err == nil:
		return http.StatusOK, nil
	case errors.Is(err, knative.ErrReplaced):
		return http.StatusConflict, err
	case errors.Is(err, knative.ErrBadEvent):
		withOrigin(origin, h.log).Warn("refused an event", "error", clip.Text(err.Error(), maxErrorBytes))
		return http.StatusBadRequest, err
	default:
		withOrigin(origin, h.log).Warn("cannot vouch for an event, so its sender must try again", "error", err)
		return http.StatusServiceUnavailable, err
	}
}

var errTooMany = errors.New("too many requests at once; try again")
