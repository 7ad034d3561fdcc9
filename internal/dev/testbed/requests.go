package testbed

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"
)

// Requests records the requests that a client sends to the API server, as "METHOD /path".
type Requests struct {
	mutex sync.Mutex
	sent  []string
	read  atomic.Int64
}

// RoundTripFunc adapts a function to http.RoundTripper.
type RoundTripFunc func(*http.Request) (*http.Response, error)

// RoundTrip implements http.RoundTripper.
func (f RoundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// Counting returns a copy of a connection whose requests are recorded.
func (r *Requests) Counting(connection *rest.Config) *rest.Config {
	connection = rest.CopyConfig(connection)
	connection.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return RoundTripFunc(func(request *http.Request) (*http.Response, error) {
			r.mutex.Lock()
			r.sent = append(r.sent, request.Method+" "+request.URL.Path)
			r.mutex.Unlock()
			response, err := next.RoundTrip(request)
			if err == nil {
				response.Body = countedBody{response.Body, &r.read}
			}
			return response, err
		})
	})
	return connection
}

type countedBody struct {
	io.ReadCloser
	total *atomic.Int64
}

func (b countedBody) Read(into []byte) (int, error) {
	count, err := b.ReadCloser.Read(into)
	b.total.Add(int64(count))
	return count, err
}

// BytesRead is the size of all response bodies so far, uncompressed.
func (r *Requests) BytesRead() int64 { return r.read.Load() }

// Take returns the requests since the last call.
func (r *Requests) Take() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	taken := slices.Clone(r.sent)
	r.sent = nil
	return taken
}

// TakeWork is Take, less the writes to a function's own ConfigMap. Whether work lasts long enough for those depends on
// the machine's speed.
func (r *Requests) TakeWork() []string {
	return slices.DeleteFunc(r.Take(), func(request string) bool {
		return strings.HasPrefix(request, http.MethodPatch) && strings.HasSuffix(request, "-state")
	})
}

// TakeStart waits for the read that a replica makes in the background as it starts, and then calls Take.
func (r *Requests) TakeStart(tb testing.TB) (taken []string) {
	tb.Helper()
	Eventually(tb, func() error {
		if taken = r.Take(); len(taken) == 0 {
			return errors.New("the replica has made no request")
		}
		return nil
	})
	return taken
}
