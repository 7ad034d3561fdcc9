package functions

import "time"

// Wait says what a key is waiting for. With Watch or Until, a wake keeps a pod alive for it.
// With neither, it is left to an event or to the sweep.
type Wait struct {
	// For completes "waiting for", for people.
	For string
	// Watch ends the wait when a selected object comes, changes or goes. It needs the rights to
	// list and watch. A query that the decision has listed is the cheapest to watch.
	Watch []Query
	// Matters, if set, picks the watched changes that end the wait.
	Matters func(Hint) bool
	// Until ends the wait at a time.
	Until time.Time
}
