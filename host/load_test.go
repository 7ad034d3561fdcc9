package host_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// Every sender retries what Knative retries, so every object must be stamped with no ping.
func TestSlowTenThousandMixedEventsAtOnceLoseNothing(t *testing.T) {
	testbed.SkipIfShort(t, "it sends 10,000 events")
	const objects = 500
	f := newFixture(t)
	url, _ := f.serve(nil)
	f.createMany(objects, "")

	statuses := testbed.Flood(t, url, 10_000, func(i int) (http.Header, string) {
		switch i % 20 {
		case 0:
			return binary(update, "Ce-Apiversion", "v1", "Ce-Kind", "ConfigMap", "Ce-Namespace", f.namespace, "Ce-Name", fmt.Sprint("c-", i/20)), "{}"
		case 1:
			return binary(update, "Ce-Apiversion", "v1", "Ce-Kind", "ConfigMap", "Ce-Namespace", f.namespace, "Ce-Name", fmt.Sprint("gone-", i)), "{}"
		case 2:
			return http.Header{}, "not an event"
		case 3:
			return binary("com.example.other"), "{}"
		default:
			return binary(update, "Ce-Apiversion", "v1", "Ce-Kind", "Pod", "Ce-Namespace", "default", "Ce-Name", "p"), "{}"
		}
	})
	if statuses[200] != 9500 || statuses[400] != 500 {
		t.Errorf("the final answers: %v", statuses)
	}
	f.awaitStamped(objects)
}

func TestTooManyDeliveriesAreRefusedWith429(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	release := make(chan struct{})
	f.interceptWith(func(*http.Request) (*http.Response, error) { <-release; return nil, nil })
	codes := make(chan int, 100)
	var senders sync.WaitGroup
	for i := range cap(codes) {
		senders.Go(func() { codes <- f.send(url, fmt.Sprint("c-", i)) })
	}
	if first := <-codes; first != http.StatusTooManyRequests {
		t.Errorf("while the API server hung, the first answer was %d", first)
	}
	close(release)
	senders.Wait()
}

func TestManyWaitsShareOneWatch(t *testing.T) {
	const objects = 300
	f := newFixture(t)
	url, _ := f.serve(nil)
	f.createMany(objects, "gate")
	var watches atomic.Int32
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if isWatch(r) {
			watches.Add(1)
		}
		return nil, nil
	})
	f.Sweep(t, url)
	f.awaitLog(`"msg":"waiting"`, objects)
	testbed.Must(t, f.create("gate", ""))
	f.awaitStamped(objects)
	if count := watches.Load(); count != 1 {
		t.Errorf("it opened %d watches", count)
	}
}

func TestASweepOutlivesAnExpiredContinuation(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	f.createMany(600, "")
	var expired atomic.Bool
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if r.URL.Query().Has("continue") && !expired.Swap(true) {
			return status(http.StatusGone, http.Header{}), nil
		}
		return nil, nil
	})
	if summary, _ := f.Sweep(t, url); summary.String() != "600, 600 changed" || !expired.Load() {
		t.Errorf("swept %s", &summary)
	}
}

func TestSlowASweepOutlivesARestartOfTheAPIServer(t *testing.T) {
	testbed.SkipIfShort(t, "it restarts an API server of its own")
	f := newFixtureOn(t, testbed.Start(t))
	url, _ := f.serve(nil)
	f.createMany(600, "")
	var patches atomic.Int32
	midway, down := make(chan struct{}), make(chan struct{})
	f.interceptWith(func(r *http.Request) (*http.Response, error) {
		if r.Method == http.MethodPatch {
			if sent := patches.Add(1); sent == 100 {
				close(midway)
			} else if sent > 100 {
				<-down
			}
		}
		return nil, nil
	})
	var pinging sync.WaitGroup
	pinging.Go(func() { _, _ = source.Send(t.Context(), url, events.Ping("test")) })
	<-midway
	testbed.Must(t, f.Cluster.RestartAPIServer(func() {
		close(down)
		f.awaitLog("no answer from the API server", 1)
	}))
	pinging.Wait()
	f.awaitStamped(600)
}

func TestAHugeBodyIsRefusedUnread(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	for framing, start := range map[string]string{"Content-Length: 104857600": "", "Transfer-Encoding: chunked": "6400000\r\n"} {
		connection := open(t, url, framing+"\r\n\r\n"+start)
		// Only 5 of the 100 MiB are ever sent, so an answer shows that it did not wait for the rest.
		go func() { _, _ = io.WriteString(connection, strings.Repeat("x", 5<<20)) }()
		if code := answerOn(t, connection); code != http.StatusRequestEntityTooLarge {
			t.Errorf("%s: answered %d", framing, code)
		}
	}
}

func TestStalledSendersHoldUpNoOneAndAreCutOff(t *testing.T) {
	f := newFixture(t)
	url, _ := f.serve(nil)
	testbed.Must(t, f.create("a", ""))
	var slow []net.Conn
	for range 200 {
		slow = append(slow, open(t, url, "Content-Length: 100\r\n\r\n{"))
	}
	if code := f.send(url, "a"); code != http.StatusOK {
		t.Errorf("answered %d beside slow senders", code)
	}
	for _, connection := range slow {
		if code := answerOn(t, connection); code != http.StatusRequestTimeout {
			t.Fatalf("answered %d to a slow sender", code)
		}
	}
}

// open starts a POST by hand.
func open(t *testing.T, url, rest string) net.Conn {
	t.Helper()
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(url, "http://"))
	testbed.Must(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	_, err = io.WriteString(connection, "POST / HTTP/1.1\r\nHost: function\r\n"+rest)
	testbed.Must(t, err)
	return connection
}

func answerOn(t *testing.T, connection net.Conn) int {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	testbed.Must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}
