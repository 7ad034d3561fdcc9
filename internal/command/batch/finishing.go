package batch

import (
	"context"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

const answerGrace = 5 * time.Second

type finishing struct{ kube.Client }

// FinishingWrites returns a client that, when a run is interrupted, starts no write but waits a little for
// the answers to those under way. Otherwise the run's report could lack a change that was made.
func FinishingWrites(cluster kube.Client) kube.Client { return finishing{cluster} }

func (f finishing) Write(run context.Context, request kube.Request) (functions.Object, error) {
	if err := run.Err(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(run))
	defer cancel()
	defer context.AfterFunc(run, func() { time.AfterFunc(answerGrace, cancel) })()
	return f.Client.Write(ctx, request)
}
