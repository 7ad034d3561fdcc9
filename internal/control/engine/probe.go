package engine

import (
	"context"

	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// ProbeExtension is the attribute that makes an event a probe. It holds the probe's id.
const ProbeExtension = "clusterfnprobe"

// AnswerProbe confirms a probe, unless the engine stores nothing.
func (e *Engine) AnswerProbe(ctx context.Context, id string) error {
	if e.NoSummary {
		return nil
	}
	ctx, cancel := e.reconciler.WithTimeout(ctx, answerLimit)
	defer cancel()
	err := e.store.ConfirmProbe(ctx, id)
	if err != nil && !kube.Transient(err) {
		e.Observe(ctx, activity.Record{Type: activity.Trouble, Err: err})
		return nil
	}
	return err
}
