package cloudflowapp_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	appsv1 "k8s.io/api/apps/v1"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// private stands in every value that must stay in its Secret.
const private = "hunter2"

func login(password string) string {
	return fmt.Sprintf(`, "connection-config": {"security": {"protocol": "SASL_PLAINTEXT"}, "sasl": {"mechanism": "PLAIN",
		"jaas": {"config": "PlainLoginModule required username=\"shop\" password=\"%s\";"}}}`, password)
}

func (l live) command(wantCode int, args ...string) string {
	l.Helper()
	var output bytes.Buffer
	root := cli.New(cloudflowapp.Function())
	root.SetArgs(append(args, "--kubeconfig", l.Cluster.Kubeconfig))
	root.SetOut(&output)
	root.SetErr(&output)
	if code := cli.Run(root); code != wantCode {
		l.Fatalf("clusterfn %v ended with %d, want %d:\n%s", args, code, wantCode, &output)
	}
	return output.String()
}

// expectDiscreet fails unless text says what it should, and nothing private, even in base64.
func (l live) expectDiscreet(what, text, says string) {
	l.Helper()
	if !strings.Contains(text, says) {
		l.Errorf("%s lacks %q:\n%s", what, says, text)
	}
	for line := range strings.Lines(text) {
		_, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if decoded, _ := base64.StdEncoding.DecodeString(value); strings.Contains(line+string(decoded), private) {
			l.Errorf("%s gives a Secret away: %s", what, line)
		}
	}
}

func (l live) dump(kind functions.Kind) (text string) {
	l.Helper()
	for page, err := range kube.Pages(l.Context(), l.client, functions.Query{Kind: kind}) {
		testbed.Must(l.T, err)
		text += fmt.Sprintf("%s\n", page.Items)
	}
	return text
}

func TestPlanDialsNothingAndSecretsStayPrivate(t *testing.T) {
	l := startLive(t, cloudflowapp.Function())
	kafka, fussy := startBroker(t, kfake.EnableSASL(), kfake.Superuser("PLAIN", "shop", private)), startBroker(t)
	fussy.refuseConfigs()
	l.apply(application("shop", "akka"), secret("shop", "shop", topicConfig("shop", at(kafka.address())+login(private)), podConfig(
		`"annotations": {"token": "`+private+`"}, "containers": {"container": {"env": [{"name": "PASSWORD", "value": "`+private+`"}]}}`)))
	l.apply(application("hocon", "akka"), secret("hocon", "hocon", "password = "+private, `{"kubernetes": `+private+`}`))
	l.apply(feed("intruder", at(kafka.address())+login(private+"-wrong"))...)
	l.apply(feed("refused", at(fussy.address())+`, "topic": {"cleanup.policy": "`+private+`"}`)...)

	plan := l.command(1, "plan", "cloudflow-app")
	l.expectDiscreet("the plan", plan, "create topic shop unless it exists")
	l.expectDiscreet("the plan's JSON", l.command(1, "plan", "cloudflow-app", "-o", "json"), "shop-main")
	if kafka.dials.Load()+fussy.dials.Load() > 0 || len(list[appsv1.Deployment](l.bed, functions.Deployments)) > 0 {
		t.Fatalf("a plan dialled a broker or wrote to the cluster:\n%s", plan)
	}

	var log bytes.Buffer
	serving, stop := context.WithCancel(t.Context())
	defer stop()
	url, stopped, err := local.Serve(serving, cloudflowapp.Function(), host.Options{
		Settings: new(l.Values.Settings()), Cluster: l.AsFunction, Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	testbed.Must(t, err)
	testbed.Ping(t, url)
	l.awaitDeployment("to have the password", func(d *appsv1.Deployment) bool { return d.Spec.Template.Spec.Containers[0].Env[1].Value == private })
	l.awaitStatus("hocon", "Error", "pods-config.conf in Secret hocon is not JSON, and HOCON is not read; save it as JSON")
	l.awaitStatus("intruder", "Error", "Topic intruder cannot be created")
	l.awaitStatus("refused", "Error", "INVALID_CONFIG about cleanup.policy")
	l.apply(podOf(l.bed, "shop-main", "first"))
	l.Sweep(t, url)
	l.awaitStatus("shop", "Running", "")
	l.until("the Events", func() bool { return strings.Count(l.dump(functions.Events), `"reason":"TopicFailed"`) >= 2 })
	stop()
	testbed.Must(t, stopped())

	l.expectDiscreet("the log", log.String(), "INVALID_CONFIG")
	l.expectDiscreet("the Events", l.dump(functions.Events), "save it as JSON")
	l.expectDiscreet("the statuses", l.dump(applications), "save it as JSON")
	l.expectDiscreet("the doctor's report", l.command(1, "doctor", "cloudflow-app"), "save it as JSON")

	l.apply(secret("shop", "shop", topicConfig("shop", at(kafka.address())+login(private)), container(`"env": [{"name": "TOKEN", "value": "new-`+private+`"}]`)))
	l.expectDiscreet("the plan of a change", l.command(1, "plan", "cloudflow-app", "shop"), "restart streamlet main")
	path := filepath.Join(t.TempDir(), "recorded.case.yaml")
	l.command(0, "record", "cloudflow-app", "--sweep", "--events", "1", "-o", path)
	recording, err := os.ReadFile(path)
	testbed.Must(t, err)
	l.expectDiscreet("the recording", string(recording), "kind: Pod")
}
