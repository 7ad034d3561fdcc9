//go:build cluster

package realcluster

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/knative"
)

// stranger has a pod with no rights flood expand-template with forged events.
func (c cluster) stranger() {
	const length, atOnce, interval = 35 * time.Second, 3, 10 * time.Second
	c.awaitAsleep(expandTemplate) // The limit is for each process, and an earlier revision's may linger.
	c.applyYAML(`{apiVersion: v1, kind: Pod, metadata: {namespace: %s, name: stranger, labels: {app: stranger}},
  spec: {automountServiceAccountToken: false, containers: [{name: helper, image: %q}]}}`, work, c.helperImage)
	c.afterwards("delete", "pod", "-n", work, "stranger")
	c.awaitRunning("app=stranger", 1)
	// With one owner, a sweep that skips its list has another count than a true one.
	owner, _ := c.addOwner()
	defer c.delete(owner)

	summaries, start := c.watchSweeps(expandTemplate), time.Now()
	sent := c.helperIn("stranger", "flood", get[object](c, knative.Services.Ref(home, unitOf(expandTemplate))).Status.URL, length.String())
	swept := c.loggedSweeps(expandTemplate, start)
	c.figure("Sweeps in a stranger's flood", "%d for %s events in %s", len(swept), sent, seconds(length))
	if len(swept) == 0 || len(summaries.all()) == 0 {
		c.Fatal("the flood started no sweep, so it may not have reached the function")
	}
	for i, ended := range swept {
		// The log has the ends of sweeps, and the first can have taken longer than a later one.
		const slack = 2 * time.Second
		if since := ended.Sub(swept[0]); i >= atOnce+int((since+slack)/interval) {
			c.Errorf("sweep %d ended %s after the first, want at most %d at once and then one every %s", i+1, seconds(since), atOnce, interval)
			break
		}
	}
	for _, summary := range summaries.all() {
		if summary.Objects != 1 {
			c.Fatalf("a summary counts %d objects, and there is 1", summary.Objects)
		}
	}
}

// loggedSweeps returns when a function's pods ended sweeps. Summaries cannot be counted: two of one second are equal.
func (c cluster) loggedSweeps(function string, since time.Time) (ended []time.Time) {
	c.Helper()
	log := c.kubectl("logs", "-n", home, "-l", serviceLabel+"="+unitOf(function), "-c", "function", "--tail=-1", "--since="+time.Since(since).String())
	for line := range strings.Lines(log) {
		var entry struct {
			Time     time.Time `json:"time"`
			Message  string    `json:"msg"`
			Function string    `json:"function"`
		}
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Message == "swept" && entry.Function == function {
			ended = append(ended, entry.Time)
		}
	}
	slices.SortFunc(ended, time.Time.Compare)
	return ended
}
