package engine

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
)

// handOver posts a wake for each key whose chore asks for that, and returns the other keys. A process
// that is working on as many keys as it may send requests hands over no more, which slows its source down.
func (e *Engine) handOver(ctx context.Context, keys []functions.Ref) (kept []functions.Ref) {
	if !e.Served {
		return keys
	}
	room := e.function.Parallelism - int(e.locks.passes.Load())
	for _, key := range e.ours(keys) {
		if room <= 0 || !e.function.Chore(key.Kind).InWake {
			kept = append(kept, key)
		} else if lock := e.locks.tryLock(key, false); lock != nil { // Otherwise its holder reconciles it again.
			lock.unlock()
			e.postKeys(ctx, []functions.Ref{key})
			room--
		}
	}
	return kept
}

// answersRequeue reports whether the next decision can stand for a new pass: it reads everything live, and
// leaves out no change for having been sent in vain. The chore must allow that, since the decision still sees outcomes.
func (p *pass) answersRequeue() bool {
	for _, outcome := range p.outcomes {
		if outcome.Refusal != nil {
			return false
		}
	}
	return p.function.Chore(p.key.Kind).InWake && !p.subjectCurrent && len(p.ineffective) == 0
}
