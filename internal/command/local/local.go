// Package local runs a function on this machine as Knative would run it: a host on loopback,
// and sources that post real CloudEvents to it.
package local

import (
	"context"
	"log/slog"
	"net"

	"github.com/cloudevents/sdk-go/v2/event"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// Serve starts a host on a free loopback port. It stops when ctx ends; wait returns after that.
func Serve(ctx context.Context, function functions.Function, options host.Options) (url string, wait func() error, _ error) {
	h, err := host.New(function, options)
	if err != nil {
		return "", nil, err
	}
	return Listen(ctx, h)
}

// Listen is Serve for a host that has been made.
func Listen(ctx context.Context, h *host.Host) (url string, wait func() error, _ error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	stopped := make(chan error, 1)
	go func() { stopped <- h.Serve(ctx, listener) }()
	return "http://" + listener.Addr().String(), func() error { return <-stopped }, nil
}

// Feed starts sources that post to url. They stop when ctx ends; wait returns after that.
func Feed(ctx context.Context, cluster *rest.Config, watches []functions.Watch, url string, log *slog.Logger) (wait func(), _ error) {
	client, err := kube.Connect(cluster, 1)
	if err != nil {
		return nil, err
	}
	return source.Start(ctx, client, watches,
		func(e event.Event) { Deliver(ctx, url, e, log) },
		func(err error) { log.Warn("source", "error", err) }), nil
}

// Deliver posts one event, and logs it.
func Deliver(ctx context.Context, url string, e event.Event, log *slog.Logger) {
	details := []any{"type", e.Type()}
	if notice, _ := events.ReadNotice(e); notice != nil {
		details = append(details, "object", functions.Ref{Kind: functions.Kind{Name: notice.Key.Kind}, Namespace: notice.Key.Namespace, Name: notice.Key.Name}.String())
	}
	log.Info("event", append(details, "event", e.ID())...)
	if err := source.Post(ctx, url, e); err != nil && ctx.Err() == nil {
		log.Warn("event dropped", "event", e.ID(), "error", err)
	}
}
