// Package clusterfn is annotate-pv in the shape that Knative's func CLI builds.
package clusterfn

import (
	"context"
	"net/http"

	"github.com/cloudevents/sdk-go/v2/event"
	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"

	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/host"
)

// Function is the instance that func's runtime serves.
type Function struct {
	host *host.Host
	err  error
}

// New does all the set-up, because the runtime may call Handle before Start.
func New() *Function {
	h, err := host.New(annotatepv.Function(), host.Options{})
	return &Function{host: h, err: err}
}

// Start returns New's error, such as a bad setting or no cluster, so that the runtime exits.
func (f *Function) Start(context.Context, map[string]string) error {
	if f.err == nil {
		f.host.Resume()
	}
	return f.err
}

// Handle handles one event.
func (f *Function) Handle(ctx context.Context, received event.Event) error {
	if f.err != nil {
		return cehttp.NewResult(http.StatusServiceUnavailable, "the function could not start; its log says why")
	}
	return f.host.Handle(ctx, received)
}

// Stop shuts the host down. Unfinished work is left to the next process.
func (f *Function) Stop(ctx context.Context) error {
	if f.host == nil {
		return nil
	}
	return f.host.Stop(ctx)
}
