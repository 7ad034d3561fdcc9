package cases

import (
	"context"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// givesUpTooSoon survives any one failed read of the ledger, but takes two for its absence.
var givesUpTooSoon = once(func(ctx context.Context, c *clerk, order *corev1.ConfigMap) functions.Plan {
	for range 2 {
		if c.get(ctx, "ledger") != nil {
			return functions.Do(set(order, "done", "yes"))
		}
	}
	return functions.Do(set(order, "done", "without a ledger"))
})

func TestPairsCatchWhatNoSingleFaultDoes(t *testing.T) {
	singles, err := exploreText(t, givesUpTooSoon, orders, Exploration{Seed: 1})
	if err != nil {
		t.Fatalf("a single fault broke it: %v", err)
	}
	options := Exploration{Seed: 1, Sample: 1, Pairs: 300}
	if schedules, err := exploreText(t, sound, orders, options); schedules != 301 || err != nil {
		t.Errorf("the sound function ran %d schedules, beside %d singles: %v", schedules, singles, err)
	}
	_, err = exploreText(t, givesUpTooSoon, orders, options)
	if err == nil || !strings.Contains(err.Error(), "without a ledger") {
		t.Fatalf("the broken function was not caught: %v", err)
	}
	if _, again := exploreText(t, givesUpTooSoon, orders, options); again == nil || again.Error() != err.Error() {
		t.Errorf("the same seed gave %v", again)
	}
	printed := regexp.MustCompile(`--fault (\S+\+\S+) --seed 1`).FindStringSubmatch(err.Error())[1]
	if schedules, again := exploreText(t, givesUpTooSoon, orders, Exploration{Seed: 1, Only: printed}); schedules != 1 || again == nil || !strings.HasPrefix(err.Error(), again.Error()) {
		t.Errorf("--fault %s ran %d schedules, and gave %v", printed, schedules, again)
	}
}

func TestAMalformedPairMatchesNoSchedule(t *testing.T) {
	for _, only := range []string{"1/500/1+", "1/500/1+drop/1", "1/500/1+500/0", "1/500/1+500/x", "9/500/1+500/2", "+500/2"} {
		if schedules, err := exploreText(t, sound, orders, Exploration{Only: only, Pairs: 5}); schedules != 0 || err != nil {
			t.Errorf("%s: %d schedules: %v", only, schedules, err)
		}
	}
}
