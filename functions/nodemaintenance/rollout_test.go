package nodemaintenance_test

import (
	"context"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// rolloutPatience only ends a rollout that would hang.
const rolloutPatience = 10 * time.Minute

// rollOut plays a requestor that files a request for each of the first nodes, and deletes each
// when it is Ready. It returns the time until the last was Ready, and until the last had gone.
func (b *bed) rollOut(count int, drain *api.DrainSpec) (ready, gone time.Duration) {
	ctx, cancel := context.WithTimeout(b.Context(), rolloutPatience)
	defer cancel()
	becameReady, went, seen := make(chan string, count), make(chan string, count), map[string]bool{}
	b.watch(ctx, api.Requests, func(change functions.Hint) {
		r, _ := functions.Decode[api.NodeMaintenance](change.Object)
		if change.Action == functions.Deleted {
			went <- r.Name
		} else if r.Is(api.ConditionReady) && !seen[r.Name] {
			seen[r.Name] = true
			becameReady <- r.Name
		}
	})
	start := time.Now()
	for i := range count {
		testbed.Must(b, b.file(nodeName(i), i, drain))
	}
	for left := count; left > 0; {
		select {
		case name := <-becameReady:
			ready = time.Since(start)
			testbed.Must(b, b.end(name))
		case <-went:
			left--
		case <-ctx.Done():
			b.Fatalf("%d of %d requests never ended", left, count)
		}
	}
	return ready, time.Since(start)
}

// quiet waits until the function has stopped calling the API server, and returns its calls.
func quiet(requests *testbed.Requests) (calls []string) {
	for {
		time.Sleep(time.Second)
		latest := requests.TakeWork()
		if calls = append(calls, latest...); len(latest) == 0 {
			return calls
		}
	}
}

func writes(calls []string) (toObjects, events int) {
	for _, call := range calls {
		switch {
		case strings.HasPrefix(call, "GET "):
		case strings.HasSuffix(call, "/events"):
			events++
		default:
			toObjects++
		}
	}
	return toObjects, events
}
