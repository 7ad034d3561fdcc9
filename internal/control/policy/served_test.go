package policy_test

import (
	"fmt"
	"testing"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

func installTeams(t *testing.T, cluster *sandbox.Cluster, settings map[string]string) *testbed.Installed {
	t.Helper()
	settings[yamlfn.FileVariable] = "testdata/teams.fn.yaml"
	file, err := yamlfn.FromSettings(config.New(settings, nil))
	testbed.Must(t, err)
	return testbed.Install(t, cluster, file.Function(), settings)
}

func addTeams(t *testing.T, cluster *sandbox.Cluster, count int) {
	t.Helper()
	for i := range count {
		testbed.Must(t, cluster.ApplyYAML(t.Context(), fmt.Sprintf(`{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: default, name: t%d, labels: {team: "true"}}}`, i)))
	}
}

func TestOnlyAWordEndsReportMode(t *testing.T) {
	cluster := testbed.Start(t)
	addTeams(t, cluster, 1)
	for _, revision := range []struct {
		settings map[string]string
		changed  int
	}{{map[string]string{"CLUSTERFN_MODE": "report"}, 0}, {map[string]string{}, 0}, {map[string]string{"CLUSTERFN_MODE": "apply"}, 1}} {
		t.Run(fmt.Sprint(revision.settings), func(t *testing.T) {
			installed := installTeams(t, cluster, revision.settings)
			url, _ := installed.Serve(t)
			if summary, _ := installed.Sweep(t, url); summary.Changed != revision.changed || summary.Changed+summary.Withheld != 1 {
				t.Errorf("swept %s", &summary)
			}
		})
	}
}

func TestReplicasThatGetTheSameEventsShareOneLimit(t *testing.T) {
	const count, limit = 40, 7
	cluster := testbed.Start(t)
	addTeams(t, cluster, count)
	installed := installTeams(t, cluster, map[string]string{"CLUSTERFN_MAX_REMOVALS": fmt.Sprint(limit)})
	var url string
	for replica := range 3 {
		if url, _ = installed.Serve(t); replica == 0 {
			installed.Sweep(t, url)
		}
		installed.Feed(t, url)
	}
	for i := range count {
		_, err := cluster.Client.Write(t.Context(), kube.Request{
			Verb: functions.VerbPatch, Target: functions.ServiceAccounts.Ref("default", fmt.Sprint("t", i)), Body: []byte(`{"metadata": {"labels": null}}`),
		})
		testbed.Must(t, err)
	}
	installed.Sweep(t, url)

	left, err := cluster.Client.List(t.Context(), functions.Query{Kind: functions.ConfigMaps, Labels: marks.OwnerLabel}, "")
	testbed.Must(t, err)
	stored, err := installed.Store(cluster.Client).Read(t.Context())
	if testbed.Must(t, err); len(left.Items) < count-limit || !stored.Ledger().Braked() {
		t.Errorf("%d of %d children are left, and the brake has %s", len(left.Items), count, stored.Removals)
	}
}
