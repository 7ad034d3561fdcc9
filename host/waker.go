package host

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/engine"
)

// sendTimeout covers a cold start and the wake's own time.
const sendTimeout = 2 * time.Minute

// waker delivers the engine's wakes to the function's own Service, or if it is standalone to this process.
type waker struct {
	host   *Host
	client *http.Client
	// ownListener is where wakes go if no URL is set.
	ownListener atomic.Pointer[string]
	// outgoing bounds the unanswered wakes. It is twice maxWakes, since a wake posts its successor before it answers.
	outgoing slots
	// backlog is reserved for sweeps, so that one can be posted even when outgoing is full.
	backlog slots
	// lost is set once a wake could not be delivered.
	lost atomic.Bool
}

func newWaker(h *Host) *waker {
	w := &waker{
		host: h, outgoing: make(slots, 2*maxWakes), backlog: make(slots, 2),
		// No proxy: the Service is cluster-local.
		client: &http.Client{Timeout: sendTimeout, Transport: tracing{&http.Transport{MaxIdleConnsPerHost: 8, IdleConnTimeout: time.Minute}}},
	}
	w.defaultTo(listenAddress())
	return w
}

func (w *waker) defaultTo(address string) {
	if host, port, err := net.SplitHostPort(address); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	w.ownListener.Store(new("http://" + address))
}

// post sends a wake in the background. If this replica or the receiver has too many wakes already,
// the wake is dropped, and a sweep is posted to do its work.
func (w *waker) post(ctx context.Context, wake engine.Wake, _ *functions.Wait) {
	ctx = onlyTrace(ctx)
	w.host.metrics.wakes.Inc()
	room := w.outgoing
	if wake.Sweep != nil && w.backlog.take() {
		room = w.backlog
	} else if !room.take() {
		w.sweepLater(ctx)
		return
	}
	w.host.markWhileBusy()
	go func() {
		defer room.free()
		if overloaded := w.deliver(ctx, wake); overloaded {
			w.sweepLater(ctx)
		}
	}()
}

func (w *waker) sweepLater(ctx context.Context) {
	if w.host.running.Err() != nil || !w.backlog.take() {
		return
	}
	go func() {
		defer w.backlog.free()
		w.deliver(ctx, w.host.engine.BacklogWake())
	}()
}

// deliver keeps the connection open until the wake is answered, because Knative cancels a request
// whose caller has gone.
func (w *waker) deliver(ctx context.Context, wake engine.Wake) (overloaded bool) {
	url := w.host.function.SelfURL
	toSelf := url == "" || w.host.isStandalone()
	if toSelf {
		url = *w.ownListener.Load()
	}
	var status int
	var problem error
	retries := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 8}
	_ = wait.ExponentialBackoff(retries, func() (bool, error) {
		status, problem = w.send(ctx, url, wake)
		return problem == nil || toSelf && w.host.running.Err() != nil, nil
	})
	if problem != nil {
		w.lost.Store(true)
	}
	if willHandOver := w.host.isStandalone() && w.host.running.Err() != nil; problem != nil && !willHandOver {
		w.host.log.Warn("cannot post a wake, so its work is left to a sweep", "url", url, "error", problem)
	}
	return status == http.StatusTooManyRequests
}

func (w *waker) send(ctx context.Context, url string, wake engine.Wake) (status int, _ error) {
	e, err := wake.Event("clusterfn/" + w.host.function.Name)
	if err != nil {
		return 0, err
	}
	if addTrace(ctx, &e); w.host.isStandalone() {
		return w.host.answer(ctx, e)
	}
	request, err := cehttp.NewHTTPRequestFromEvent(ctx, url, e)
	if err != nil {
		return 0, err
	}
	response, err := w.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return response.StatusCode, fmt.Errorf("answered %s", response.Status)
	}
	return response.StatusCode, nil
}

// busy reports whether a wake is running in this process, or one that it posted is unanswered.
func (w *waker) busy() bool { return len(w.host.wakes)+len(w.outgoing)+len(w.backlog) > 0 }

// wait returns once the process is not busy, and has said so in the cluster.
func (w *waker) wait(ctx context.Context) error {
	defer w.client.CloseIdleConnections()
	return wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
		return len(w.host.resuming) == 0 && !w.busy() && len(w.host.marking) == 0, nil
	})
}
