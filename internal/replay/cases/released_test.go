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
	// releasedAdvice ended every Forbidden warning in f1f7e12.
	releasedAdvice = "If a right is missing, render and apply the manifests again; clusterfn doctor checks each right"
	fullQuota      = "exceeded quota: team, requested: cpu=9, used: cpu=1, limited: cpu=9"
	quotaAdvice    = "Raise that ResourceQuota, or delete something that it counts; the next event or sweep tries again"
)

func TestAnUpdateReplacesTheReleasedAdvice(t *testing.T) {
	c, err := Parse("my.case.yaml", []byte(oneOrder+refusedOnce(fullQuota, releasedAdvice)+delivered), []functions.Function{clerkFunction(sound, "")})
	if err != nil {
		t.Fatal(err)
	}
	if updated, err := c.Updated(t.Context()); err != nil || !strings.Contains(string(updated), quotaAdvice) {
		t.Errorf("got %v and:\n%s", err, updated)
	}
}
