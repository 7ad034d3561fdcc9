package engine

import (
	"sync"
	"sync/atomic"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// lockTable lets a process reconcile each key in only one goroutine at a time.
type lockTable struct {
	mutex sync.Mutex
	held  map[functions.Ref]*keyLock
	// passes counts the holders that are working, and not waiting.
	passes atomic.Int64
}

// keyLock is a held lock on one key.
type keyLock struct {
	table *lockTable
	key   functions.Ref
	// requeued holds a signal once someone else has tried to lock the key.
	requeued chan struct{}
	// swept is set if that was a sweep. A waiting key is locked nearly all the time, so without this
	// its function would never see [functions.View.Sweeping].
	swept atomic.Bool
	// standing is how a wake's last pass over the key ended, for a sweep that finds the key locked.
	standing atomic.Pointer[reconcile.Result]
}

// standingOf returns whether a locked key is waiting, held or failing, as far as its holder has said.
func (t *lockTable) standingOf(key functions.Ref) reconcile.Result {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if holder := t.held[key]; holder != nil && holder.standing.Load() != nil {
		return *holder.standing.Load()
	}
	return reconcile.Result{}
}

// tryLock never blocks. If the key is locked, it asks the holder to reconcile once more, and returns nil.
func (t *lockTable) tryLock(key functions.Ref, bySweep bool) *keyLock {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if holder := t.held[key]; holder != nil {
		if bySweep {
			holder.swept.Store(true)
		}
		select {
		case holder.requeued <- struct{}{}:
		default:
		}
		return nil
	}
	if t.held == nil {
		t.held = map[functions.Ref]*keyLock{}
	}
	t.held[key] = &keyLock{table: t, key: key, requeued: make(chan struct{}, 1)}
	return t.held[key]
}

// dropRequeue forgets the requeue, if any, for a holder that is about to read the cluster anyway.
// A sweep's requeue stays, since it asks for a pass of its own.
func (l *keyLock) dropRequeue() {
	l.table.mutex.Lock()
	defer l.table.mutex.Unlock()
	if len(l.requeued) > 0 && !l.swept.Load() {
		<-l.requeued
	}
}

// unlock frees the key, and reports whether a requeue is still unanswered. A second call does no
// harm, so holders also defer it: a panic must not leave the key locked for the life of the process.
func (l *keyLock) unlock() (requeued bool) {
	l.table.mutex.Lock()
	defer l.table.mutex.Unlock()
	if l.table.held[l.key] == l {
		delete(l.table.held, l.key)
	}
	return len(l.requeued) > 0
}
