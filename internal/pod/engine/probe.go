package engine

import (
	"context"

	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// ProbeExtension is the attribute that makes an event a probe. It holds the probe's id.
const ProbeExtension = "clusterfnprobe"

// AnnounceProbe stores the id of a probe that is about to be sent.
func AnnounceProbe(ctx context.Context, cluster kube.Client, function *loaded.Function, id string) error {
	return applyState(ctx, cluster, function, "clusterfn-doctor", State{Probe: id})
}

// ForgetProbe removes what a probe has stored.
func ForgetProbe(ctx context.Context, cluster kube.Client, function *loaded.Function) error {
	return removeFromState(ctx, cluster, function, "probe", "probeSeen")
}

// AnswerProbe confirms only a probe that was announced, so a stranger's causes no write.
func (e *Engine) AnswerProbe(ctx context.Context, id string) error {
	ctx, cancel := e.withTimeout(ctx, answerLimit)
	defer cancel()
	state, err := ReadState(ctx, e.Cluster, e.function)
	if err == nil && !e.NoSummary && id != "" && state.Probe == id && state.ProbeSeen != id {
		err = applyState(ctx, e.Cluster, e.function, "clusterfn-probe", State{ProbeSeen: id})
	}
	if err != nil && !kube.Transient(err) {
		e.Observe(ctx, Record{Type: Trouble, Err: err})
		return nil
	}
	return err
}
