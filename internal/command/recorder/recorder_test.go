package recorder_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/command/recorder"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// mirror gives every Secret the data of the one named source.
var mirror = functions.Function{Name: "mirror", Declare: func(config.Settings) (functions.Declaration, error) {
	return functions.Declaration{
		Permissions: []functions.Permission{functions.Secrets.Allow("patch")},
		Chores: []functions.Chore{{Kind: functions.Secrets, Decide: func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
			source, err := functions.Get[corev1.Secret](ctx, view, functions.Secrets.Ref(key.Namespace, "source"))
			if err != nil {
				return functions.Plan{}, err
			}
			copied, err := functions.Subject[corev1.Secret](ctx, view)
			if err != nil {
				return functions.Plan{}, err
			}
			return functions.Do(functions.Patch(functions.Secrets, copied, "copy", func(s *corev1.Secret) { s.Data = source.Data })), nil
		}}},
	}, nil
}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// secrets returns a cluster in which one copy of the source is in step, and the other has an old password.
func secrets(t *testing.T, password string) (*loaded.Function, kube.Client) {
	t.Helper()
	var text string
	for name, value := range map[string]string{"source": password, "in-step": password, "drifted": "old-" + password} {
		text += fmt.Sprintf("---\n{apiVersion: v1, kind: Secret, metadata: {name: %s}, data: {user: YWRtaW4=, password: %s}}\n", name, base64.StdEncoding.EncodeToString([]byte(value)))
	}
	trees, err := objects.Read("secrets.yaml", []byte(text))
	must(t, err)
	function, err := loaded.Load(mirror, config.New(nil, nil))
	must(t, err)
	cluster, err := preview.ClusterOf(function, trees)
	must(t, err)
	return function, cluster
}

// record returns the Secrets' values in a recording of a sweep, and its expectation.
func record(t *testing.T, password string) (values, expect string) {
	t.Helper()
	_, cluster := secrets(t, password)
	settings := settingsfile.Of("settings", nil)
	function, err := settings.Load(mirror)
	testbed.Must(t, err)
	recording, err := recorder.New(function, settings, cluster)
	must(t, err)
	must(t, recording.Record(t.Context(), events.Ping("test")))
	text, err := recording.Case(t.Context(), "recorded.case.yaml")
	must(t, err)
	for line := range strings.Lines(string(text)) {
		if strings.Contains(line, "password:") || strings.Contains(line, "user:") {
			values += line
		}
	}
	_, expect, _ = strings.Cut(string(text), "expect:")
	return values, expect
}

func TestARecordingKeepsDriftBetweenSecretsAndNothingElseOfTheirValues(t *testing.T) {
	values, expect := record(t, "hunter2")
	if !strings.Contains(expect, "patch Secret/default/drifted") || !strings.Contains(expect, "swept 3, 1 changed") {
		t.Errorf("the replay does this:%s", expect)
	}
	if other, _ := record(t, "a much longer password"); other != values || strings.Contains(values, "YWRtaW4=") {
		t.Errorf("the stand-ins depend on the values:\n%s\nand\n%s", values, other)
	}
}

func TestAPlanShowsWhichKeysOfASecretChange(t *testing.T) {
	run, err := preview.New(secrets(t, "hunter2"))
	must(t, err)
	must(t, run.Sweep(t.Context()))
	const want = " data:\n-  password: concealed-1\n+  password: concealed-3\n   user: concealed-2\n"
	if diff := run.Diff(functions.Secrets.Ref("default", "drifted")); !strings.Contains(diff, want) {
		t.Errorf("the diff is:\n%s", diff)
	}
}
