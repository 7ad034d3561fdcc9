package yamlfn

import (
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// maxLinks take about 8 MiB. With more, each event lists the subjects.
	maxLinks = 40_000
	// indexLife is how long links stay that may be of subjects which are gone.
	indexLife = time.Hour
	// maxNarrowListings is how many events list one namespace each, before one lists all and so spares the later ones.
	maxNarrowListings = 3
)

// digest is a hash of what expressions use of an object.
type digest uint64

// unseen is that of an object which no decision is known to have seen.
const unseen digest = 0

type objectName struct{ namespace, name string }

func nameOf(ref functions.Ref) objectName { return objectName{ref.Namespace, ref.Name} }

// link is one subject's read of one object, or with no name of a list.
type link struct{ subject, target objectName }

type reader struct {
	objectName
	seen digest
}

// readerIndex knows which subjects read which objects, through one entry of read. It may have links that no longer hold. Once
// complete it lacks none: a subject that changes is decided, and that notes what it reads.
type readerIndex struct {
	// listing is held while subjects are listed, so that a burst of events waits for one list.
	listing sync.Mutex

	mutex    sync.Mutex
	seen     map[link]digest
	subjects map[objectName][]objectName
	since    time.Time
	// generation counts the times that it was emptied.
	generation     int
	complete       bool
	narrowListings int
	// tooMany says that the subjects have more links than it can hold.
	tooMany bool
}

func (x *readerIndex) empty() {
	x.seen, x.subjects, x.complete = map[link]digest{}, map[objectName][]objectName{}, false
	x.generation++
}

func (x *readerIndex) expire(now time.Time) {
	if x.seen == nil || now.Sub(x.since) > indexLife {
		x.empty()
		x.since, x.narrowListings, x.tooMany = now, 0, false
	}
}

func (x *readerIndex) put(l link, seen digest) {
	if _, known := x.seen[l]; !known {
		if len(x.seen) == maxLinks {
			x.empty()
		}
		x.subjects[l.target] = append(x.subjects[l.target], l.subject)
	}
	x.seen[l] = seen
}

// note records what a decision has seen.
func (x *readerIndex) note(subject, target functions.Ref, seen digest, now time.Time) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.expire(now)
	x.put(link{nameOf(subject), nameOf(target)}, seen)
}

// add records a link that a list has shown, and returns what a decision has seen through it.
func (x *readerIndex) add(subject, target functions.Ref) digest {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	l := link{nameOf(subject), nameOf(target)}
	seen := x.seen[l]
	x.put(l, seen)
	return seen
}

func (x *readerIndex) readersOf(target functions.Ref, now time.Time) (readers []reader, complete bool) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.expire(now)
	names := []objectName{nameOf(target), {}}
	if target.Namespace != "" {
		names = append(names, objectName{namespace: target.Namespace})
	}
	for _, name := range names {
		for _, subject := range x.subjects[name] {
			readers = append(readers, reader{subject, x.seen[link{subject, name}]})
		}
	}
	return readers, x.complete
}

// beginListing reports whether to list all subjects, if fewer would do for the event at hand.
func (x *readerIndex) beginListing(fewerWouldDo bool) (generation int, whole bool) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.narrowListings++
	return x.generation, !fewerWouldDo || x.narrowListings > maxNarrowListings && !x.tooMany
}

// endListing follows a list of all subjects.
func (x *readerIndex) endListing(generation int) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.complete, x.tooMany = generation == x.generation, generation != x.generation
}
