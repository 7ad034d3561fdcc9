package engine

import (
	"hash/maphash"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// freeRepeats of one change are made at full speed. Each further one waits twice as long.
	freeRepeats  = 5
	firstRest    = time.Second
	longestRest  = 2 * time.Minute
	fightTimeout = 5 * time.Minute
	// maxFights bounds each of the log's two generations.
	maxFights = 2048
)

// fightLog notices a change that has to be made again and again. Losing it only speeds a fight up.
type fightLog struct {
	mutex         sync.Mutex
	recent, older map[uint64]fight
}

type fight struct {
	change  uint64
	repeats int
	last    time.Time
}

var fightSeed = maphash.MakeSeed()

// fightIDs hashes where a change goes, and what it is. The UID tells a new object from a reverted one.
func fightIDs(key functions.Ref, change functions.Change) (place, content uint64) {
	type destination struct {
		key functions.Ref
		changeID
	}
	place = maphash.Comparable(fightSeed, destination{key, changeID{change.Verb, change.Target}})
	return place, maphash.Bytes(fightSeed, change.Body) ^ maphash.Comparable(fightSeed, change.UID)
}

func (l *fightLog) find(place, content uint64) fight {
	known, ok := l.recent[place]
	if !ok {
		known = l.older[place]
	}
	if known.change != content {
		return fight{change: content}
	}
	return known
}

func (l *fightLog) note(key functions.Ref, change functions.Change, now time.Time) {
	place, content := fightIDs(key, change)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	known := l.find(place, content)
	if now.Sub(known.last) > fightTimeout {
		known.repeats = 0
	}
	if l.recent == nil || len(l.recent) >= maxFights {
		l.older, l.recent = l.recent, map[uint64]fight{}
	}
	l.recent[place] = fight{change: content, repeats: known.repeats + 1, last: now}
}

// restUntil returns the time before which the change must not be made again.
func (l *fightLog) restUntil(key functions.Ref, change functions.Change) time.Time {
	place, content := fightIDs(key, change)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	known := l.find(place, content)
	if known.repeats < freeRepeats {
		return time.Time{}
	}
	return known.last.Add(doubled(firstRest, known.repeats-freeRepeats, longestRest))
}

func doubled(first time.Duration, times int, longest time.Duration) time.Duration {
	return min(first<<min(max(times, 0), 16), longest)
}
