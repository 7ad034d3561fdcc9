package engine

import (
	"hash/maphash"
	"time"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// freeRepeats of one change are made at full speed. Each further one waits twice as long.
	freeRepeats  = 5
	firstRest    = time.Second
	longestRest  = 2 * time.Minute
	fightTimeout = 5 * time.Minute
)

// fightLog notices a change that has to be made again and again because another writer undoes it.
// A process that loses the log merely repeats the change sooner.
type fightLog struct{ recent[uint64, fight] }

type fight struct {
	change  uint64
	repeats int
	last    time.Time
}

var fightSeed = maphash.MakeSeed()

// fightIDs hashes a change's target and its content. The content includes the UID, so that the same
// change to a new object of that name is not counted as a repeat.
func fightIDs(key functions.Ref, change functions.Change) (place, content uint64) {
	type destination struct {
		key functions.Ref
		changeID
	}
	place = maphash.Comparable(fightSeed, destination{key, changeID{change.Verb, change.Target}})
	return place, maphash.Bytes(fightSeed, change.Body) ^ maphash.Comparable(fightSeed, change.UID)
}

func (l *fightLog) find(place, content uint64) fight {
	known := l.get(place)
	if known.change != content {
		return fight{change: content}
	}
	return known
}

func (l *fightLog) note(key functions.Ref, change functions.Change, now time.Time) {
	place, content := fightIDs(key, change)
	known := l.find(place, content)
	if now.Sub(known.last) > fightTimeout {
		known.repeats = 0
	}
	l.put(place, fight{change: content, repeats: known.repeats + 1, last: now})
}

// restUntil returns the time before which the change must not be made again.
func (l *fightLog) restUntil(key functions.Ref, change functions.Change) time.Time {
	known := l.find(fightIDs(key, change))
	if known.repeats < freeRepeats {
		return time.Time{}
	}
	return known.last.Add(doubled(firstRest, known.repeats-freeRepeats, longestRest))
}

func doubled(first time.Duration, times int, longest time.Duration) time.Duration {
	return min(first<<min(max(times, 0), 16), longest)
}
