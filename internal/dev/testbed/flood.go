package testbed

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// floodConnections is more than a host accepts at once, and within the usual limit on open files.
const floodConnections = 2000

// Flood sends count events at once. Like Knative, each sender retries after a failed connection, a 429 or a 5xx.
// It returns how many senders ended with each HTTP status.
func Flood(tb testing.TB, url string, count int, event func(i int) (http.Header, string)) map[int]int {
	tb.Helper()
	client := &http.Client{Transport: &http.Transport{MaxConnsPerHost: floodConnections, MaxIdleConnsPerHost: floodConnections}}
	defer client.CloseIdleConnections()
	var mutex sync.Mutex
	var senders sync.WaitGroup
	statuses := map[int]int{}
	for i := range count {
		senders.Go(func() {
			header, body := event(i)
			status := 0
			_ = wait.PollUntilContextTimeout(tb.Context(), 200*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
				request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
				if err != nil {
					return false, err
				}
				request.Header = header
				if response, err := client.Do(request); err == nil {
					status = response.StatusCode
					_ = response.Body.Close()
				}
				return status != 0 && status != http.StatusTooManyRequests && status < http.StatusInternalServerError, nil
			})
			mutex.Lock()
			defer mutex.Unlock()
			statuses[status]++
		})
	}
	senders.Wait()
	return statuses
}
