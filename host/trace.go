package host

import (
	"context"
	"net/http"

	"github.com/cloudevents/sdk-go/v2/event"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// The host makes no spans. It only passes on the W3C trace context that an event comes with.
var traceContext propagation.TraceContext

func withTraceOfRequest(ctx context.Context, header http.Header) context.Context {
	return traceContext.Extract(ctx, propagation.HeaderCarrier(header))
}

// withTraceOfEvent takes the event's attributes, unless the request is in the same trace: its header then
// names a later span.
func withTraceOfEvent(ctx context.Context, received event.Event) context.Context {
	attributes := propagation.MapCarrier{}
	for _, name := range traceContext.Fields() {
		attributes[name], _ = received.Extensions()[name].(string)
	}
	if ofEvent := traceContext.Extract(ctx, attributes); traceID(ofEvent) != traceID(ctx) {
		return ofEvent
	}
	return ctx
}

// traceID is empty outside a trace.
func traceID(ctx context.Context) string {
	if span := trace.SpanContextFromContext(ctx); span.IsValid() {
		return span.TraceID().String()
	}
	return ""
}

// onlyTrace returns a context that never ends, and that keeps nothing else of a request alive.
func onlyTrace(ctx context.Context) context.Context {
	return trace.ContextWithSpanContext(context.Background(), trace.SpanContextFromContext(ctx))
}

// tracing adds the trace of each request's context to its header.
type tracing struct{ next http.RoundTripper }

func (t tracing) RoundTrip(request *http.Request) (*http.Response, error) {
	if ctx := request.Context(); trace.SpanContextFromContext(ctx).IsValid() {
		request = request.Clone(ctx)
		traceContext.Inject(ctx, propagation.HeaderCarrier(request.Header))
	}
	return t.next.RoundTrip(request)
}

// CloseIdleConnections lets http.Client reach the method of that name behind this one.
func (t tracing) CloseIdleConnections() { utilnet.CloseIdleConnectionsFor(t.next) }
