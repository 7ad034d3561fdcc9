package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
	"golang.org/x/net/netutil"

	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	maxBodyBytes = 4 << 20
	// Bodies over smallBodyBytes are rare. At most maxLargeBodies of them are in memory at once.
	smallBodyBytes = 64 << 10
	maxLargeBodies = 3
	maxHeaderBytes = 32 << 10
	// Beyond maxConnections, new connections wait in the kernel's queue. Beyond half of it, keep-alive is off.
	maxConnections = 768
	readTimeout    = 5 * time.Second
	// idleTimeout is longer than that of Go's clients, so that the server never closes a connection
	// that a client is about to reuse.
	idleTimeout = 2 * time.Minute
	// gracePeriod is shorter than the Service's timeoutSeconds, which Knative Serving uses as the pod's
	// termination grace period.
	gracePeriod = 45 * time.Second
)

var errTooLarge = errors.New("the body is over the limit of 4 MiB; use a source in Reference mode")

// Serve answers on the listener until ctx ends, and then stops cleanly.
func (h *Host) Serve(ctx context.Context, listener net.Listener) error {
	healthy := func(http.ResponseWriter, *http.Request) {}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /health/readiness", healthy)
	routes.HandleFunc("GET /health/liveness", healthy)
	routes.Handle("GET /metrics", h.metrics.handler())
	routes.HandleFunc("POST /", h.serveEvent)

	server := &http.Server{
		ReadTimeout: readTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: slog.NewLogLogger(h.log.Handler(), slog.LevelWarn),
	}
	server.Handler, server.ConnState = sheddingIdle(routes)
	h.log.Info("listening", "address", listener.Addr().String())
	h.Resume()

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	h.log.Info("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), gracePeriod)
	defer cancel()
	return errors.Join(h.Stop(grace), server.Shutdown(grace))
}

// sheddingIdle closes connections after their answer while many are open, so that idle ones
// cannot keep new ones out.
func sheddingIdle(next http.Handler) (http.Handler, func(net.Conn, http.ConnState)) {
	var open atomic.Int32
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if open.Load() > maxConnections/2 {
			w.Header().Set("Connection", "close")
		}
		next.ServeHTTP(w, r)
	})
	return handler, func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			open.Add(1)
		case http.StateClosed:
			open.Add(-1)
		default:
		}
	}
}

func (h *Host) serveEvent(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, problem error) {
		h.metrics.countEvent("", status)
		answerError(w, status, problem)
	}
	if r.ContentLength > maxBodyBytes {
		refuse(http.StatusRequestEntityTooLarge, errTooLarge)
		return
	}
	var body bytes.Buffer
	_, err := body.ReadFrom(io.LimitReader(r.Body, smallBodyBytes))
	if err == nil && body.Len() == smallBodyBytes {
		if !h.largeBodies.TryAcquire(1) {
			refuse(http.StatusTooManyRequests, errTooMany)
			return
		}
		defer h.largeBodies.Release(1)
		_, err = body.ReadFrom(io.LimitReader(r.Body, maxBodyBytes-smallBodyBytes+1))
	}
	if err != nil {
		refuse(http.StatusRequestTimeout, fmt.Errorf("the body did not arrive within %s", readTimeout))
		return
	}
	if body.Len() > maxBodyBytes {
		refuse(http.StatusRequestEntityTooLarge, errTooLarge)
		return
	}

	r.Body = io.NopCloser(&body)
	received, err := cehttp.NewEventFromHTTPRequest(r)
	if err == nil {
		err = received.Validate()
	}
	if err != nil {
		refuse(http.StatusBadRequest, fmt.Errorf("not a CloudEvent: %w", err))
		return
	}
	if status, problem := h.answer(withTraceOfRequest(r.Context(), r.Header), *received); problem != nil {
		answerError(w, status, problem)
	}
}

func answerError(w http.ResponseWriter, status int, problem error) {
	http.Error(w, clip.Text(problem.Error(), maxErrorBytes), status)
}
