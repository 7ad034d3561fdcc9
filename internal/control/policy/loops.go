package policy

import (
	"context"
	"hash/maphash"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/recent"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

const (
	// ContestedReason is that of the Warning for a loop.
	ContestedReason = "Contested"
	// LongestRest is the most that a change is put off.
	LongestRest = 2 * time.Minute
	firstRest   = time.Second

	// freeRepeats of one change are made at full speed, unless they are over fightTimeout apart.
	freeRepeats  = 5
	fightTimeout = 5 * time.Minute

	// freeWrites to one object in a run are made at full speed. After trialRests more, the run is taken for a loop.
	freeWrites = 8
	trialRests = 2
	// calm after a write ends a run: whatever comes later was not brought on by that write.
	calm = time.Second
	// maxPlaces bounds the memory of one run.
	maxPlaces = 4096
)

// Loops slows down a key whose writes never end, by rests that double. It knows two sorts. In a fight, another writer
// undoes one change again and again. In a run, each write brings on the next, whatever its content.
//
// A process that loses this memory merely writes a few more times.
type Loops struct {
	// FightsOnly leaves runs alone.
	FightsOnly bool

	mutex  sync.Mutex
	fights recent.Cache[place, fight]
	runs   recent.Cache[functions.Ref, *run]
}

// place is a hash of a key, a verb and a target.
type place uint64

type fight struct {
	content uint64
	repeats int
	last    time.Time
}

type run struct {
	writes map[place]int
	last   time.Time
	// answered is set once the key has wanted to write again. wanted is a hash of what it last wanted.
	answered bool
	wanted   uint64
}

var seed = maphash.MakeSeed()

func placeOf(key functions.Ref, change functions.Change) place {
	type destination struct {
		key, target functions.Ref
		verb        functions.Verb
	}
	return place(maphash.Comparable(seed, destination{key, change.Target, change.Verb}))
}

// contentOf includes the UID, so that the same change to a new object of that name is not a repeat.
func contentOf(body []byte, change functions.Change) uint64 {
	return maphash.Bytes(seed, body) ^ maphash.Comparable(seed, change.UID)
}

// Review implements Policy.
func (l *Loops) Review(_ context.Context, p *Proposal) error {
	if len(p.Changes) == 0 {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	current := l.runOf(p)
	return p.Sift(func(change *Change) (Cause, error) {
		until, warning := l.rest(p, change.Change, current)
		if !until.After(p.Now) {
			return "", nil
		}
		if warning.Warning {
			p.Findings = append(p.Findings, warning)
		}
		if p.NotBefore.IsZero() || until.Before(p.NotBefore) {
			p.NotBefore = until
		}
		return Contested, nil
	})
}

// rest returns the time before which a change must not be made, with the Warning for that once it is due.
func (l *Loops) rest(p *Proposal, change functions.Change, current *run) (until time.Time, warning functions.Finding) {
	at := placeOf(p.Key, change)
	known := l.fightAt(at, change)
	if end := restEnd(known.last, known.repeats-freeRepeats); end.After(p.Now) {
		return end, functions.Warn(ContestedReason, "Another writer keeps undoing this change to %s, so it is made less and less often: %s. "+
			"Find that writer with kubectl get --show-managed-fields, and stop it or this function", change.Target, change.Summary)
	}
	excess := current.writes[at] - freeWrites
	if excess >= trialRests {
		warning = functions.Warn(ContestedReason, "Each %s of %s calls for the next, so they are made less and less often: %s. "+
			"See whether the function reacts to its own write, or to another writer that does", change.Verb, change.Target, change.Summary).Once(change.Target.String())
	}
	return restEnd(current.last, excess), warning
}

// runOf returns the run that a proposal continues. A rest is also a test: in a loop nothing moves until the next
// write. So if what the key wants changes during a rest, its cause is elsewhere, and the rests stay short.
func (l *Loops) runOf(p *Proposal) *run {
	current := l.runs.Get(p.Key)
	if current == nil || l.FightsOnly || !current.answered && p.Now.Sub(current.last) > calm {
		l.runs.Put(p.Key, nil)
		return &run{}
	}
	var wanted uint64
	for _, change := range p.Changes {
		if current.writes[placeOf(p.Key, change.Change)] >= freeWrites {
			wanted ^= contentOf([]byte(timeless.Text(string(change.Body))), change.Change)
		}
	}
	if current.answered && current.wanted != wanted {
		current.limitTo(freeWrites)
	}
	current.answered, current.wanted = true, wanted
	return current
}

func (r *run) limitTo(most int) {
	for at, writes := range r.writes {
		r.writes[at] = min(writes, most)
	}
}

func (l *Loops) fightAt(at place, change functions.Change) fight {
	content := contentOf(change.Body, change)
	if known := l.fights.Get(at); known.content == content {
		return known
	}
	return fight{content: content}
}

func (l *Loops) made(key functions.Ref, change functions.Change, now time.Time) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	at := placeOf(key, change)
	known := l.fightAt(at, change)
	if now.Sub(known.last) > fightTimeout {
		known.repeats = 0
	}
	l.fights.Put(at, fight{known.content, known.repeats + 1, now})

	current := l.runs.Get(key)
	if current == nil || len(current.writes) == maxPlaces {
		current = &run{writes: map[place]int{}}
	}
	// Work that reaches one more object is progress, as in a drain. A loop can create objects without end, though.
	if _, reached := current.writes[at]; !reached && change.Verb != functions.VerbCreate {
		current.limitTo(0)
	}
	current.writes[at]++
	current.last, current.answered = now, false
	l.runs.Put(key, current)
}

// restEnd is when the rest after a write is over. There is none before the first excess write.
func restEnd(write time.Time, excess int) time.Time {
	if excess < 0 {
		return time.Time{}
	}
	return write.Add(min(firstRest<<min(excess, 16), LongestRest))
}
