package noderollout_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// startPrometheus runs a real Prometheus on loopback, whose alert DiskFull fires while full is set.
func startPrometheus(t *testing.T, full *atomic.Bool) (address string, stop func()) {
	testbed.SkipIfShort(t, "it starts Prometheus")
	program, err := sandbox.Program("prometheus")
	if err != nil {
		t.Fatal("There is no Prometheus in .tools/bin. Run make test-full, which gets one.")
	}
	target := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4")
		fmt.Fprintln(w, "disk_full", map[bool]int{true: 1}[full.Load()])
	}))
	t.Cleanup(target.Close)
	folder := t.TempDir()
	for name, content := range map[string]string{
		"prometheus.yml": fmt.Sprintf(`{global: {scrape_interval: 1s, evaluation_interval: 1s}, rule_files: [rules.yml],
  scrape_configs: [{job_name: disk, static_configs: [{targets: [%q]}]}]}`, target.Listener.Addr()),
		"rules.yml": `{groups: [{name: disk, rules: [{alert: DiskFull, expr: disk_full > 0, labels: {severity: critical}}]}]}`,
	} {
		testbed.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	free := httptest.NewServer(nil)
	free.Close()
	ctx, cancel := context.WithCancel(t.Context())
	command := exec.CommandContext(ctx, program, "--config.file=prometheus.yml", "--storage.tsdb.path=data", "--web.listen-address="+free.Listener.Addr().String())
	command.Dir = folder
	testbed.Must(t, command.Start())
	stop = sync.OnceFunc(func() {
		cancel()
		_ = command.Wait() // It is killed.
	})
	t.Cleanup(stop)
	return free.URL, stop
}

func TestSlowAGateFollowsARealPrometheus(t *testing.T) {
	var full atomic.Bool
	full.Store(true)
	address, stop := startPrometheus(t, &full)
	b := newBed(t, testbed.Install(t, testbed.Start(t), noderollout.Function(), nil), "", nil)
	b.addNodes(1)
	b.succeedJobs()
	url, _ := b.Serve(t)
	b.Feed(t, url)
	gate := func(url, query string) string {
		return fmt.Sprintf("minReadySeconds: 0, gates: [{prometheus: {url: %q, blockOn: %q}}]", url, query)
	}

	// Until the alert has fired, the second half keeps the gate closed.
	const critical = `ALERTS{severity="critical",alertstate="firing"}`
	b.create(gate(address, critical+" or absent(ALERTS)"))
	b.awaitState(rollout.Blocked, "gives DiskFull")
	for query, cause := range map[string]string{`up{job="a&b=#`: "parse error", "1": "the result is a scalar", `up{job="disk"}`: "job=disk"} {
		b.create(gate(address, query))
		b.awaitState(rollout.Blocked, cause)
	}
	b.create(gate(address+"/elsewhere", critical))
	b.awaitState(rollout.Blocked, "it answers with 404 Not Found")
	b.create(gate(address+"/", critical))
	b.awaitState(rollout.Blocked, "gives DiskFull")
	if requests, err := functions.List[api.NodeMaintenance](t.Context(), b.view(), functions.Query{Kind: api.Requests}); len(requests) > 0 || err != nil {
		t.Fatalf("behind a closed gate there are %d requests: %v", len(requests), err)
	}

	full.Store(false)
	b.awaitState(rollout.Complete, "Every node is at version v2")

	stop()
	b.apply(`{apiVersion: v1, kind: Node, metadata: {name: later}, status: {conditions: [{type: Ready, status: "True"}]}}`)
	testbed.Ping(t, url)
	b.awaitState(rollout.Blocked, "connection refused")
}
