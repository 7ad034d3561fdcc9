package batch

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
)

// Total counts the objects of a kind that have the same change, or the same reason for having none.
type Total struct {
	Count   int            `json:"count"`
	Outcome Outcome        `json:"outcome"`
	Kind    string         `json:"kind"`
	Verb    functions.Verb `json:"verb,omitempty"`
	// Reason is a change's summary, or the reason of a Fate. A * stands for a name that differs between the objects.
	Reason string `json:"reason,omitempty"`
	// Details are those of the skipped objects, each once.
	Details []string `json:"details,omitempty"`
}

var (
	totalsOrder = []Outcome{Done, Failed, Withheld, Held, Waiting, Unfinished, Skipped}
	nameLike    = regexp.MustCompile(`[\pL\d]+([.-][\pL\d]+)*`)
)

// Anonymous replaces with a * whatever in a text only names the object: its name, its namespace, the names
// of the keys that it was changed for, and any UID. Texts that are then equal say the same of their objects.
func (r Result) Anonymous(ref functions.Ref, text string) string {
	own := append([]functions.Ref{ref}, r.MadeFor[ref]...)
	return nameLike.ReplaceAllStringFunc(text, func(word string) string {
		for _, named := range own {
			if word == named.Name || word == named.Namespace || len(word) == len(uuid.Nil.String()) && uuid.Validate(word) == nil {
				return "*"
			}
			if suffix, derived := strings.CutPrefix(word, named.Name+"-"); derived {
				return "*-" + suffix
			}
		}
		return word
	})
}

func (r Result) totals(fates []Fate) []Total {
	type group struct {
		outcome      Outcome
		kind, reason string
		verb         functions.Verb
	}
	type tally struct {
		objects          sets.Set[functions.Ref]
		reasons, details sets.Set[string]
	}
	tallies := map[group]tally{}
	add := func(ref functions.Ref, outcome Outcome, verb functions.Verb, reason string) tally {
		g := group{outcome, ref.Kind.Name, reason, verb}
		if outcome == Done || outcome == Waiting { // The other reasons are constants.
			g.reason = r.Anonymous(ref, reason)
		}
		if _, known := tallies[g]; !known {
			tallies[g] = tally{sets.New[functions.Ref](), sets.New[string](), sets.New[string]()}
		}
		tallies[g].objects.Insert(ref)
		tallies[g].reasons.Insert(reason)
		return tallies[g]
	}
	for ref, changes := range r.Changes {
		for _, change := range changes {
			add(ref, Done, change.Verb, change.Summary)
		}
	}
	for _, fate := range fates {
		if fate.Outcome != Done {
			if t := add(fate.Ref, fate.Outcome, "", fate.Reason); fate.Outcome == Skipped && fate.Detail != "" {
				t.details.Insert(fate.Detail)
			}
		}
	}

	totals := []Total{}
	for g, t := range tallies {
		if t.reasons.Len() == 1 {
			g.reason, _ = t.reasons.PopAny()
		}
		totals = append(totals, Total{t.objects.Len(), g.outcome, g.kind, g.verb, g.reason, sets.List(t.details)})
	}
	slices.SortFunc(totals, func(a, b Total) int {
		return cmp.Or(cmp.Compare(slices.Index(totalsOrder, a.Outcome), slices.Index(totalsOrder, b.Outcome)), cmp.Compare(b.Count, a.Count),
			cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Verb, b.Verb), cmp.Compare(a.Reason, b.Reason))
	})
	return totals
}
