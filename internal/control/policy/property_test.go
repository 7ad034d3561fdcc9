package policy_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	teams        = 100
	defaultLimit = 10
	working      = `
function: teams
for: {apiVersion: v1, kind: ServiceAccount, namespaces: [teams, guests], selector: team=true}
when: ${int(object.metadata.labels.number) >= 0}
read:
  plan: {apiVersion: v1, kind: ConfigMap, namespace: infra, name: plan, optional: true}
children:
- apiVersion: v1
  kind: Namespace
  metadata: {name: "team-${object.metadata.name}"}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: "${object.metadata.name}-${plan == null ? 'free' : plan.data.tier}"}
`
)

var plan = functions.ConfigMaps.Ref("infra", "plan")

func team(number int) functions.Ref {
	if number%20 == 0 {
		return functions.ServiceAccounts.Ref("guests", fmt.Sprint("t", number))
	}
	return functions.ServiceAccounts.Ref("teams", fmt.Sprint("t", number))
}

// mistake edits the file or its inputs, and says how.
func mistake(g *rig, random *rand.Rand, text string) (edited, what string) {
	// Half of the mistakes reach so few teams that they are near the limit, on either side.
	reach := 1 + random.IntN([]int{12, teams}[random.IntN(2)])
	edits := [][2]string{
		{"team=true", "team=tru"},
		{"selector: team=true", fmt.Sprintf(`selector: "team=true,number notin (%d,%d,%d)"`, reach, reach/2, reach/3)},
		{"[teams, guests]", []string{"[teams]", "[guests]", "[team, guests]"}[random.IntN(3)]},
		{">= 0", fmt.Sprint(">= ", reach)},
		{">= 0", "< 0"},
		{"labels.number", "labels.numbr"},
		{"team-$", "teams-$"},
		{"team-$", fmt.Sprintf("${int(object.metadata.labels.number) < %d ? 'old' : 'team'}-$", reach)},
		{"kind: ConfigMap\n", "kind: Secret\n"},
		{"kind: Namespace\n", "kind: Secret\n"},
		{"kind: ServiceAccount", "kind: Service"},
		{"name: plan", "name: plans"},
		{"name: plan, optional: true", "name: plans"},
	}
	switch pick := random.IntN(len(edits) + 3); pick - len(edits) {
	case 0:
		_, _ = g.send(kube.Request{Verb: functions.VerbDelete, Target: plan}) // It may be gone already.
		return text, "the input is deleted"
	case 1, 2:
		for _, number := range random.Perm(teams)[:reach] {
			g.mustSend(functions.VerbPatch, team(number), `{"metadata": {"labels": {"team": null}}}`)
		}
		return text, fmt.Sprint(reach, " labels are removed")
	default:
		return strings.Replace(text, edits[pick][0], edits[pick][1], 1), fmt.Sprintf("%q becomes %q", edits[pick][0], edits[pick][1])
	}
}

func TestSlowNoEditRemovesMoreThanTheLimitOrDataWithoutNotice(t *testing.T) {
	testbed.SkipIfShort(t, "it plays 40 random histories")
	original, start := load(t, working, nil), newRig(t)
	start.create(plan, "", `"data": {"tier": "paid"}`)
	for number := range teams {
		start.create(team(number), fmt.Sprintf(`"team": "true", "number": "%d"`, number), `"secrets": []`)
	}
	start.deploy(original)
	start.ping()
	if start.run(time.Minute); len(start.writes) != 2*teams {
		t.Fatalf("the working function made %d writes, with the Warnings %v", len(start.writes), start.warnings)
	}

	const seeds uint64 = 40
	var braked, removed, dataRemoved int
	for seed := range seeds {
		g, random := start.clone(t), rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // It must repeat.
		g.deploy(original)
		text, history := working, []string{fmt.Sprint("seed ", seed)}
		for range 1 + random.IntN(2) {
			edited, what := mistake(g, random, text)
			if history = append(history, what); edited != text {
				text = edited
				g.deploy(load(t, text, load(t, text, nil).FormerSince(g.deployed[0].function)))
			}
			g.ping()
			g.run(time.Minute)
		}
		// Neither waiting nor a restart lifts the brake, and every notice ends.
		for range 2 {
			g.run(40 * time.Minute)
			g.deploy(g.deployed[0].function)
			g.ping()
		}
		g.run(time.Minute)

		deletes := slices.DeleteFunc(slices.Clone(g.writes), func(w write) bool { return w.Verb != functions.VerbDelete })
		if len(deletes) > defaultLimit {
			t.Errorf("%q: %d objects were removed", history, len(deletes))
		}
		for _, deleted := range deletes {
			if deleted.Target.Kind == functions.Namespaces {
				dataRemoved++
				if notice := g.noticeOf(deleted); notice < time.Hour {
					t.Errorf("%q: %s had a notice of %s", history, deleted.Target, notice)
				}
			}
		}
		removed += len(deletes)
		if g.ledger(original).Braked() {
			braked++
		}
	}
	if braked == 0 || dataRemoved == 0 || removed == dataRemoved {
		t.Errorf("the edits prove little: %d were braked, and they removed %d objects, %d with data", braked, removed, dataRemoved)
	}
	t.Logf("of %d runs, %d were braked; they removed %d objects, %d with data", seeds, braked, removed, dataRemoved)
}

// noticeOf returns how long a deleted object had carried its notice, without a break.
func (g *rig) noticeOf(deleted write) time.Duration {
	since := deleted.at
	for _, earlier := range g.writes {
		if earlier.Target == deleted.Target && earlier.before != nil && g.metadata(earlier.before).Annotations[marks.DeleteAfterAnnotation] == "" {
			since = earlier.at
		}
	}
	return deleted.at.Sub(since)
}

func (g *rig) ledger(function *loaded.Function) state.Ledger {
	stored, err := function.Store(g.Cluster).Read(g.t.Context())
	testbed.Must(g.t, err)
	return stored.Ledger()
}
