package volumeclaim_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/functions/volumeclaim"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

func load(values map[string]string) (*loaded.Function, error) {
	return settingsfile.Of("the test's settings", values).Load(volumeclaim.Function())
}

func TestABadSettingIsNamed(t *testing.T) {
	for variable, value := range map[string]string{
		"CLUSTERFN_OPENEBS_NAMESPACE":      "Open EBS",
		"CLUSTERFN_OPENEBS_VERSION":        `"3.6.0"`,
		"CLUSTERFN_TARGET_IMAGE":           `"openebs/cstor-istgt:3.6.0"`,
		"CLUSTERFN_EXPORTER_IMAGE":         "one two",
		"CLUSTERFN_MANAGER_IMAGE":          "one,two",
		"CLUSTERFN_IMAGE_PULL_SECRETS":     "good, Not Good",
		"CLUSTERFN_TARGET_SERVICE_ACCOUNT": "openebs/operator",
		"CLUSTERFN_BASE_DIR":               "/var/../openebs",
	} {
		if _, err := load(map[string]string{variable: value}); err == nil || !strings.Contains(err.Error(), variable+"=") {
			t.Errorf("%s=%s: got the error %v", variable, value, err)
		}
	}
}

func TestRightsAreConfinedToTwoNamespaces(t *testing.T) {
	for setting, want := range map[string]string{"": "openebs", "storage": "storage"} {
		function, err := load(map[string]string{"CLUSTERFN_OPENEBS_NAMESPACE": setting})
		testbed.Must(t, err)
		sources, _, err := manifests.Sources(loaded.Alone(function))
		testbed.Must(t, err)
		for _, access := range loaded.Accesses(slices.Concat(function.Role(), manifests.GroupAccounts(loaded.Alone(function), sources)[0].Role)) {
			if access.Namespace != want && (access.Namespace != "clusterfn" || access.Name != function.State().Name) {
				t.Errorf("with the namespace %q, a right reaches further: %+v", setting, access)
			}
		}
	}
}

func TestDoctorChecks(t *testing.T) {
	const (
		account = `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: openebs, name: openebs-cstor-operator}}`
		webhook = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: openebs-cstor-validation-webhook}}`
		pod     = `{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: openebs, name: pod, labels: {openebs.io/component-name: `
		claim   = `{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeConfig, metadata: {namespace: openebs, name: pv-2`
	)
	healthy, err := os.ReadFile("testdata/objects/bound-three.yaml")
	testbed.Must(t, err)
	function, err := load(nil)
	testbed.Must(t, err)

	for name, c := range map[string]struct{ objects, want []string }{
		"all is well":      {[]string{account, webhook, pod + `cstor-admission-webhook}}, status: {readyReplicas: 1}}`}, nil},
		"no account":       {nil, []string{"warning AccountMissing"}},
		"peer running":     {[]string{account, pod + `cvc-operator}}, spec: {replicas: 1}}`}, []string{"warning PeerRunning"}},
		"peer stopped":     {[]string{account, pod + `cvc-operator}}, spec: {replicas: 0}}`}, nil},
		"webhook unserved": {[]string{account, webhook}, []string{"warning WebhookUnserved"}},
		"pending":          {[]string{account, claim + `}, status: {phase: Pending}}`}, []string{"ClaimPending"}},
		"other version":    {[]string{account, claim + `}, versionDetails: {status: {current: 2.12.0}}}`}, []string{"warning VersionMismatch"}},
		"unreadable objects hide no other": {[]string{
			account, claim + `}, spec: {policy: {provision: {blockSize: 9999999999}}}, status: {phase: Pending}}`,
			`{apiVersion: cstor.openebs.io/v1, kind: CStorVolume, metadata: {namespace: openebs, name: pv-2}, spec: {capacity: "1e-999999999"}}`,
			`{apiVersion: cstor.openebs.io/v1, kind: CStorVolumePolicy, metadata: {namespace: openebs, name: p}, spec: {target: {resources: {limits: {cpu: "1e1.5"}}}}}`,
		}, []string{"ClaimPending", "warning Unreadable", "warning Unreadable", "warning Unreadable"}},
		"cancelling": {[]string{account, claim + `, annotations: {clusterfn.dev/restore-pools: pool-a}}}`}, []string{"ScalingBeingCancelled"}},
		"not released": {
			[]string{account, claim + `, finalizers: [cvc.openebs.io/finalizer], deletionTimestamp: "2026-01-01T00:00:00Z"}}`},
			[]string{"warning ClaimNotReleased"},
		},
		"unlisted replica": {[]string{account, `{apiVersion: cstor.openebs.io/v1, kind: CStorVolumeReplica, metadata: {namespace: openebs, name: pv-1-pool-d,
  labels: {openebs.io/persistent-volume: pv-1, cstorpoolinstance.openebs.io/name: pool-d}}}`}, []string{"warning ReplicaUnlisted"}},
		"budgets overlap": {[]string{account, `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: openebs, name: other},
  spec: {selector: {matchExpressions: [{key: openebs.io/cstor-pool-instance, operator: In, values: [pool-c, pool-d, pool-e]}]}}}`}, []string{"BudgetsOverlap"}},
	} {
		t.Run(name, func(t *testing.T) {
			trees, err := objects.Read(name, []byte(strings.Join(append(c.objects, string(healthy)), "\n---\n")))
			testbed.Must(t, err)
			cluster, catalog := memory.New(time.Now), objects.Catalog(function.Kinds())
			for _, tree := range trees {
				testbed.Must(t, cluster.Seed(t.Context(), catalog.Ref(tree), tree))
			}
			var got []string
			for _, check := range function.Checks {
				findings, err := check.Run(t.Context(), reconcile.NewView(cluster, time.Now))
				testbed.Must(t, err)
				for _, finding := range findings {
					got = append(got, map[bool]string{true: "warning "}[finding.Warning]+finding.Reason)
				}
			}
			if diff := cmp.Diff(slices.Sorted(slices.Values(append(c.want, "FinalizersHeld"))), slices.Sorted(slices.Values(got))); diff != "" {
				t.Error(diff)
			}
		})
	}
}
