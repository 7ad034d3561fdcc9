package engine

import (
	"context"
	"errors"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// Sleeper is all that a waiting wake needs of timers, goroutines and watches. The fault explorer
// has one of its own, with which it runs the waiter deterministically.
type Sleeper interface {
	// Version returns the resourceVersion from which a watch sees only what is new.
	Version(ctx context.Context, query functions.Query) (string, error)
	// Watch returns at once. Until ctx ends, it sends each change after version to events.
	Watch(ctx context.Context, query functions.Query, version string, events chan<- Signal)
	// Sleep blocks until the given time, the end of ctx, or a value on either channel.
	Sleep(ctx context.Context, until time.Time, requeued <-chan struct{}, events <-chan Signal) Signal
}

// Signal is what ended a Sleep.
type Signal struct {
	Type SignalType
	// Change is set for ObjectChanged. Err may be set for WatchEnded.
	Change functions.Hint
	Err    error
}

// SignalType tells signals apart.
type SignalType int

// The types of signal.
const (
	TimeUp SignalType = iota
	Canceled
	Requeued
	ObjectChanged
	WatchEnded
)

var errNoWatcher = errors.New("this run has no way to watch")

// realSleeper uses the real clock. Its watcher may be nil.
type realSleeper struct{ watcher kube.Watcher }

func (s realSleeper) Version(ctx context.Context, query functions.Query) (string, error) {
	if s.watcher == nil {
		return "", errNoWatcher
	}
	return s.watcher.Version(ctx, query)
}

func (s realSleeper) Watch(ctx context.Context, query functions.Query, version string, events chan<- Signal) {
	send := func(signal Signal) {
		select {
		case events <- signal:
		case <-ctx.Done():
		}
	}
	go func() {
		err := errNoWatcher
		if s.watcher != nil {
			_, err = s.watcher.Watch(ctx, query, version, func(change functions.Hint) { send(Signal{Type: ObjectChanged, Change: change}) })
		}
		if ctx.Err() == nil {
			send(Signal{Type: WatchEnded, Err: err})
		}
	}()
}

func (realSleeper) Sleep(ctx context.Context, until time.Time, requeued <-chan struct{}, events <-chan Signal) Signal {
	select {
	case <-ctx.Done():
		return Signal{Type: Canceled}
	case <-time.After(time.Until(until)):
		return Signal{Type: TimeUp}
	case <-requeued:
		return Signal{Type: Requeued}
	case signal := <-events:
		return signal
	}
}
