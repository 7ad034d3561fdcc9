package host_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

var (
	sharedCluster *sandbox.Cluster
	startShared   = sync.OnceValue(func() (err error) { sharedCluster, err = sandbox.Start(); return err })
	namespaces    atomic.Int32
)

func TestMain(m *testing.M) {
	code := m.Run()
	if sharedCluster != nil && sharedCluster.Stop() != nil {
		code = 1
	}
	os.Exit(code)
}

// stamper labels the ConfigMaps in a namespace. One whose data has "after" waits until a ConfigMap
// of that name exists.
func stamper(namespace string) functions.Function {
	decide := func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
		c, err := functions.Subject[corev1.ConfigMap](ctx, view)
		if c == nil || c.Labels["stamped"] != "" {
			return functions.Plan{}, err
		}
		if name := c.Data["after"]; name != "" {
			if awaited, err := view.Get(ctx, functions.ConfigMaps.Ref(key.Namespace, name)); awaited == nil {
				return functions.Plan{Wait: &functions.Wait{For: name, Watch: []functions.Query{{Kind: functions.ConfigMaps, Namespace: namespace}}}}, err
			}
		}
		return functions.Do(functions.Patch(functions.ConfigMaps, c, "stamp it", func(c *corev1.ConfigMap) {
			metav1.SetMetaDataLabel(&c.ObjectMeta, "stamped", "true")
		})), nil
	}
	return functions.Function{Name: namespace, Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{
			Chores:      []functions.Chore{{Kind: functions.ConfigMaps, Namespaces: []string{namespace}, Decide: decide}},
			Watches:     []functions.Watch{{Kind: functions.ConfigMaps, Namespaces: []string{namespace}}},
			Permissions: []functions.Permission{functions.ConfigMaps.Allow("patch", "watch").In(namespace)},
		}, nil
	}}
}

// fixture is a stamper with a namespace of its own on a real API server.
type fixture struct {
	*testbed.Installed
	t         *testing.T
	namespace string
	log       logBuffer
	// intercept, if it returns a response or an error, answers in the API server's place.
	intercept atomic.Pointer[testbed.RoundTripFunc]
	requests  testbed.Requests
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	testbed.Must(t, startShared())
	return newFixtureOn(t, sharedCluster)
}

func newFixtureOn(t *testing.T, cluster *sandbox.Cluster) *fixture {
	t.Helper()
	namespace := fmt.Sprintf("stamp-%d", namespaces.Add(1))
	return &fixture{Installed: testbed.Install(t, cluster, stamper(namespace), nil), t: t, namespace: namespace}
}

// serve starts a replica, which stop or the end of the test stops.
func (f *fixture) serve(settings map[string]string) (url string, stop func()) {
	connection := f.requests.Counting(f.AsFunction)
	connection.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return testbed.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
			if intercept := f.intercept.Load(); intercept != nil {
				if response, err := (*intercept)(r); response != nil || err != nil {
					return response, err
				}
			}
			return next.RoundTrip(r)
		})
	})
	return serve(f.t, f.Function.Function, connection, settings, &f.log)
}

func serve(t *testing.T, function functions.Function, cluster *rest.Config, settings map[string]string, log io.Writer) (url string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	url, stopped, err := local.Serve(ctx, function, host.Options{
		Settings: new(config.New(settings, nil)), Cluster: cluster, Log: slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	testbed.Must(t, err)
	stop = sync.OnceFunc(func() { cancel(); testbed.Must(t, stopped()) })
	t.Cleanup(stop)
	return url, stop
}

func (f *fixture) interceptWith(intercept testbed.RoundTripFunc) { f.intercept.Store(&intercept) }

// status is an API server's error.
func status(code int, header http.Header) *http.Response {
	header.Set("Content-Type", "application/json")
	body := fmt.Sprintf(`{"apiVersion":"v1","kind":"Status","status":"Failure","code":%d,"message":%q}`, code, strings.Repeat("no ", 1000))
	return &http.Response{StatusCode: code, Header: header, Body: io.NopCloser(strings.NewReader(body))}
}

func (f *fixture) create(name, after string) error {
	c := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{"after": after}}
	_, err := testbed.Typed(f.Cluster).CoreV1().ConfigMaps(f.namespace).Create(f.t.Context(), c, metav1.CreateOptions{})
	return err
}

func (f *fixture) createMany(count int, after string) {
	var all errgroup.Group
	all.SetLimit(16)
	for i := range count {
		all.Go(func() error { return f.create(fmt.Sprintf("c-%d", i), after) })
	}
	testbed.Must(f.t, all.Wait())
}

func (f *fixture) hint(name string) functions.Hint {
	return functions.Hint{Ref: functions.ConfigMaps.Ref(f.namespace, name), Action: functions.Updated}
}

// send delivers an event about a ConfigMap once, and returns the answer's status.
func (f *fixture) send(url, name string) int {
	code, _ := source.Send(f.t.Context(), url, events.FromHint("test", f.hint(name)))
	return code
}

func (f *fixture) stamped() int {
	list, err := testbed.Typed(f.Cluster).CoreV1().ConfigMaps(f.namespace).List(f.t.Context(), metav1.ListOptions{LabelSelector: "stamped"})
	if err != nil {
		return -1
	}
	return len(list.Items)
}

func (f *fixture) awaitStamped(want int) {
	f.t.Helper()
	testbed.Eventually(f.t, func() error {
		if got := f.stamped(); got != want {
			return fmt.Errorf("%d are stamped, not %d", got, want)
		}
		return nil
	})
}

func (f *fixture) awaitLog(text string, times int) {
	f.t.Helper()
	testbed.Eventually(f.t, func() error {
		if log := f.log.String(); strings.Count(log, text) < times {
			return fmt.Errorf("the log does not have %s %d times:\n%.5000s", text, times, log)
		}
		return nil
	})
}

type logBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// request returns the status and the body of the answer.
func request(t *testing.T, method, url string, header http.Header, body io.Reader) (int, string) {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, url, body)
	testbed.Must(t, err)
	r.Header = header
	response, err := http.DefaultClient.Do(r)
	testbed.Must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	testbed.Must(t, err)
	return response.StatusCode, string(answer)
}

// binary returns the headers of a CloudEvent in binary mode, with more given as pairs.
func binary(eventType string, more ...string) http.Header {
	header := http.Header{"Ce-Specversion": {"1.0"}, "Ce-Id": {"id-1"}, "Ce-Source": {"test"}, "Ce-Type": {eventType}, "Content-Type": {"application/json"}}
	for pair := range slices.Chunk(more, 2) {
		header.Set(pair[0], pair[1])
	}
	return header
}
