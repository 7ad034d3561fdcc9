package cases

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// triesPerPair bounds the search in a case that has fewer pairs than were asked for.
const triesPerPair = 3

// samplePairs returns up to count schedules with two faults.
//
// The first fault changes which requests follow, so each is run alone to learn them. The second
// then hits one of those, often in the very work that repairs the first.
func (x *explorer) samplePairs(ctx context.Context, singles []schedule, count int, random *rand.Rand) (pairs []schedule) {
	if count <= 0 {
		return nil
	}
	firsts := slices.DeleteFunc(slices.Clone(singles), func(s schedule) bool { return !s.canPair() })
	for try := 0; len(firsts) > 0 && len(pairs) < count && try/triesPerPair < count && ctx.Err() == nil; try++ {
		pair := firsts[random.IntN(len(firsts))]
		w, err := x.before(ctx, pair.step)
		if err != nil || w.playFaults(ctx, pair) != nil {
			continue // It fails, or does not apply, with one fault already.
		}
		kind := requestFaults[random.IntN(len(requestFaults))]
		var places []int
		for i, verb := range w.replicas[0].requests {
			if later := i+1 > pair.n || !slices.Contains(requestFaults, pair.kind); later && kind.canHit(verb) {
				places = append(places, i+1)
			}
		}
		if len(places) == 0 {
			continue
		}
		if pair.second = (fault{kind, places[random.IntN(len(places))]}); !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// canPair is false for freeze-to-end. That goes on to the case's later steps, which expect the
// second fault to be repaired already.
func (s schedule) canPair() bool { return s.kind != freezeToEnd }

// findPair returns the schedule with two faults that a text names, as a failure prints it.
func findPair(singles []schedule, text string) (_ schedule, found bool) {
	first, second, _ := strings.Cut(text, "+")
	kind, number, _ := strings.Cut(second, "/")
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || !slices.Contains(requestFaults, faultKind(kind)) {
		return schedule{}, false
	}
	i := slices.IndexFunc(singles, func(s schedule) bool { return s.String() == first && s.canPair() })
	if i < 0 {
		return schedule{}, false
	}
	pair := singles[i]
	pair.second = fault{faultKind(kind), n}
	return pair, true
}
