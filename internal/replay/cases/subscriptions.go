package cases

import (
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// subscriptions stand in for a process's watches. Each reads the history of the writes at its own pace.
type subscriptions struct {
	history []*watchedWrite
	// fed is how much of the history had been told when the process last settled.
	fed int
	// positions says how long the history was when a list had a resourceVersion.
	positions map[listVersion]int
	open      []*subscription
	// inheriting says that a new subscription continues one that was open before the history began.
	inheriting bool
	// held keeps them all from hearing anything.
	held bool
	// subscribed is told of each query.
	subscribed func(functions.Query)
}

type listVersion struct {
	kind    functions.Kind
	version string
}

type subscription struct {
	watch.Listener
	query functions.Query
	// position is the next write in the history to look at. It is noPosition until the listener has had Synced.
	position int
}

const noPosition = -1

// noteVersion ties a list's resourceVersion to the present, so that a watch can start from it later.
func (s *subscriptions) noteVersion(kind functions.Kind, version string) {
	if s.positions == nil {
		s.positions = map[listVersion]int{}
	}
	s.positions[listVersion{kind, version}] = len(s.history)
}

// Subscribe implements dispatch.Watches.
func (s *subscriptions) Subscribe(_ kube.Watcher, query functions.Query, version string, listener watch.Listener) (cancel func()) {
	s.subscribed(query)
	position, listed := s.positions[listVersion{query.Kind, version}]
	if !listed && !s.inheriting {
		position = noPosition
	}
	added := &subscription{listener, query, position}
	s.open = append(s.open, added)
	return func() { s.open = slices.DeleteFunc(s.open, func(other *subscription) bool { return other == added }) }
}

// feedNext tells the oldest subscription that is behind all that it has missed, and reports whether there was one.
func (s *subscriptions) feedNext() bool {
	i := slices.IndexFunc(s.open, func(open *subscription) bool { return open.position < len(s.history) })
	if i < 0 || s.held {
		return false
	}
	behind := s.open[i]
	from := behind.position
	behind.position = len(s.history)
	if from == noPosition {
		behind.Synced()
		return true
	}
	for _, write := range s.history[from:] {
		if hint, seen := write.seenBy(behind.query); seen {
			behind.Changed(watch.Change{Hint: hint, Version: kube.MetaOf(write.After).ResourceVersion})
		}
	}
	return true
}

// lose ends every watch. Each comes back with no word of what it has missed.
func (s *subscriptions) lose() {
	for _, open := range s.open {
		open.position = noPosition
	}
}
