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
		if room <= 0 || !e.worksInWakes(key) {
			kept = append(kept, key)
		} else if lock := e.locks.tryLock(key, false); lock != nil { // Otherwise its holder reconciles it again.
			lock.unlock()
			e.postKeys(ctx, []functions.Ref{key})
			room--
		}
	}
	return kept
}

func (e *Engine) worksInWakes(key functions.Ref) bool {
	chore := e.function.Chore(key.Kind)
	return chore != nil && chore.InWake
}
