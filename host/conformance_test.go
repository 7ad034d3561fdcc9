package host_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

var recordedKinds = []functions.Kind{
	functions.ConfigMaps,
	functions.PersistentVolumes,
	functions.Nodes,
	{APIVersion: "maintenance.nvidia.com/v1alpha1", Name: "NodeMaintenance", Resource: "nodemaintenances", Namespaced: true},
	{APIVersion: "infrastructure.cluster.x-k8s.io/v1beta1", Name: "ByoMachine", Resource: "byomachines", Namespaced: true},
	{APIVersion: "infrastructure.cluster.x-k8s.io/v1beta1", Name: "K8sInstallerConfigTemplate", Resource: "k8sinstallerconfigtemplates", Namespaced: true},
}

// recording is what a recorded request says, read here without the SDK.
type recording struct {
	Type, Kind, Namespace, Name string
	Data                        json.RawMessage
}

// listener serves a function that only passes on the hints that it gets.
type listener struct {
	url   string
	hints chan functions.Hint
	log   logBuffer
	pings int
}

func listen(t *testing.T, cluster *rest.Config) *listener {
	t.Helper()
	l := &listener{hints: make(chan functions.Hint, 1)}
	l.url, _ = serve(t, functions.Function{Name: "listener", Declare: func(config.Settings) (d functions.Declaration, _ error) {
		for _, kind := range recordedKinds {
			d.Watches = append(d.Watches, functions.Watch{Kind: kind, Route: func(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
				l.hints <- hint
				return nil, nil
			}})
		}
		return d, nil
	}}, cluster, nil, &l.log)
	return l
}

func TestSlowEveryRequestRecordedFromKnative(t *testing.T) {
	files := testbed.Upstream(t, "knative/events/*")
	testbed.Must(t, startShared())
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			l := listen(t, sharedCluster.Admin)
			text, err := os.ReadFile(file)
			testbed.Must(t, err)
			if strings.HasSuffix(file, ".http") {
				l.takesBytes(t, text)
				return
			}
			for line := range bytes.Lines(text) {
				var want recording
				testbed.Must(t, json.Unmarshal(line, &want))
				code, answer := request(t, http.MethodPost, l.url, http.Header{"Content-Type": {"application/cloudevents+json"}}, bytes.NewReader(line))
				l.check(t, want, code, answer)
			}
		})
	}
}

func (l *listener) takesBytes(t *testing.T, text []byte) {
	t.Helper()
	recorded, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(text)))
	testbed.Must(t, err)
	body, err := io.ReadAll(recorded.Body)
	testbed.Must(t, err)

	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(l.url, "http://"))
	testbed.Must(t, err)
	defer connection.Close()
	_, err = connection.Write(text)
	testbed.Must(t, err)
	response, err := http.ReadResponse(bufio.NewReader(connection), nil)
	testbed.Must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	testbed.Must(t, err)
	header := recorded.Header.Get
	l.check(t, recording{header("Ce-Type"), header("Ce-Kind"), header("Ce-Namespace"), header("Ce-Name"), body}, response.StatusCode, string(answer))
}

func (l *listener) check(t *testing.T, want recording, code int, answer string) {
	t.Helper()
	if code != http.StatusOK || answer != "" {
		t.Fatalf("answered %d %q", code, answer)
	}
	if want.Type == "dev.knative.sources.ping" {
		l.pings++
		testbed.Eventually(t, func() error {
			if strings.Count(l.log.String(), `"msg":"swept"`) < l.pings {
				return fmt.Errorf("no sweep:\n%s", l.log.String())
			}
			return nil
		})
		return
	}
	if len(l.hints) == 0 {
		t.Fatalf("no hint for %+v", want)
	}
	got := <-l.hints
	if !strings.Contains(want.Type, ".resource.") {
		want.Data = nil
	}
	if got.Ref.Kind.Name != want.Kind || got.Ref.Namespace != want.Namespace || got.Ref.Name != want.Name ||
		!strings.HasSuffix(want.Type, "."+string(got.Action)) || !bytes.Equal(got.Object, want.Data) {
		t.Errorf("got %s %s with %s\nwant %s", got.Action, got.Ref, got.Object, want)
	}
}
