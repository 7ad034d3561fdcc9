package functions

import "time"

// Wait says what a key is waiting for, and so whether a pod must stay alive for it.
//
//   - With Watch, a pod stays alive until the wait ends.
//   - With only Until, a pod stays alive for at most the last sweep period and a minute. A deadline further
//     off is left to the sweep, and the last sweep before it sets a timer. With MayBeLate there is no timer at all.
//   - With neither, the key is left to its next event or to the sweep.
//
// A sweep finds only objects that exist and match their chore's Selector, so the deadline of any
// other key always gets a timer. In report mode no wait is followed. A key whose wait is followed is also decided every 25 s.
type Wait struct {
	// For completes the words "waiting for", in logs and reports.
	For string
	// Watch ends the wait when a selected object is created, changed or deleted. It needs the rights
	// to list and watch. A query that the decision has listed is the cheapest to watch.
	Watch []Query
	// Matters, if set, picks the watched changes that end the wait.
	Matters func(Hint) bool
	// Until ends the wait at a time.
	Until time.Time
	// MayBeLate says that it is enough to act on Until at the first sweep after it, which can be a
	// whole sweep period later. It suits an expiry or a periodic check.
	MayBeLate bool
}
