package cases

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
)

// refusedOnce is the steps in which one patch is refused with a message, and the warning ends in advice.
func refusedOnce(message, advice string) string {
	return fmt.Sprintf(`refuse: {request: patch ConfigMap/*, times: 1, message: %q}
---
deliver: add ConfigMap/default/order-1
expect: |
  refused: patch ConfigMap/default/order-1
  warning ConfigMap/default/order-1 Forbidden: cannot patch ConfigMap/default/order-1: %s. %s
---
`, message, message, advice)
}

const (
	fullQuota   = "exceeded quota: team, requested: cpu=9, used: cpu=1, limited: cpu=9"
	quotaAdvice = "Raise that ResourceQuota, or delete something that it counts; the next event or sweep tries again"
)

func TestACaseWithTheReleasedAdviceForA403Passes(t *testing.T) {
	for name, steps := range map[string]string{
		"a quota":                     refusedOnce(fullQuota, releasedAdvice),
		"a quota whose usage changes": refusedOnce(fullQuota, releasedAdvice) + refusedOnce(strings.Replace(fullQuota, "=1", "=2", 1), releasedAdvice),
		"a webhook":                   refusedOnce(`admission webhook "a.b.c" denied the request: no`, releasedAdvice),
		"another admission plugin":    refusedOnce(`configmaps "order-1" is forbidden: not today`, releasedAdvice),
		"the author's own words":      refusedOnce("not today", releasedAdvice),
	} {
		if err := run(t.Context(), sound, oneOrder+steps+delivered); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheReleasedAdviceExcusesNoOtherDifference(t *testing.T) {
	saved := refusedOnce(fullQuota, releasedAdvice)
	for name, steps := range map[string]string{
		"another cause":    strings.Replace(saved, "team", "other", 1),
		"another reason":   strings.Replace(saved, "times: 1", "times: 1, code: 422", 1),
		"other advice":     refusedOnce(fullQuota, "Remove that cause; the next event or sweep tries again"),
		"a second warning": refusedOnce("not today", releasedAdvice) + refusedOnce("not today", releasedAdvice),
	} {
		if err := run(t.Context(), sound, oneOrder+steps+delivered); err == nil || !strings.Contains(err.Error(), "the step went otherwise") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAnUpdateReplacesTheReleasedAdvice(t *testing.T) {
	c, err := Parse("my.case.yaml", []byte(oneOrder+refusedOnce(fullQuota, releasedAdvice)+delivered), []functions.Function{clerkFunction(sound, "")})
	if err != nil {
		t.Fatal(err)
	}
	if updated, err := c.Updated(t.Context()); err != nil || !strings.Contains(string(updated), quotaAdvice) {
		t.Errorf("got %v and:\n%s", err, updated)
	}
}
