//go:build release

package release

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/clusterfn/clusterfn/catalog"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const chart, someRegistry = "deploy/chart", "registry.example.com/fn"

var (
	runtimes     = []string{"knative", "standalone"}
	settingsHash = regexp.MustCompile(`-(settings|files)-[a-z0-9]{10}\b`)
)

// comparableObjects returns objects by kind, namespace and name. It evens out what may differ: the hash in the name
// of a ConfigMap, the annotation that has Helm keep them, and how a role's rights are grouped into rules.
func comparableObjects(t *testing.T, stream string) map[string]*objects.Tree {
	t.Helper()
	all, err := objects.Read("the output", []byte(settingsHash.ReplaceAllString(stream, "-$1")))
	testbed.Must(t, err)
	named := map[string]*objects.Tree{}
	for _, tree := range all {
		named[tree.GetKind()+"/"+tree.GetNamespace()+"/"+tree.GetName()] = tree
		if annotations := tree.GetAnnotations(); len(annotations) == 1 && annotations["helm.sh/resource-policy"] != "" {
			tree.SetAnnotations(nil)
		}
		role, err := functions.Decode[rbacv1.Role](objects.JSON(tree))
		if testbed.Must(t, err); role.Rules != nil {
			var rights []string
			for _, rule := range role.Rules {
				for _, verb := range rule.Verbs {
					rights = append(rights, fmt.Sprint(verb, rule.APIGroups, rule.Resources, rule.ResourceNames))
				}
			}
			tree.Object["rules"] = slices.Compact(slices.Sorted(slices.Values(rights)))
		}
	}
	return named
}

func valuesFile(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "values.yaml")
	testbed.Must(t, os.WriteFile(file, []byte(text), 0o600))
	return file
}

func template(t *testing.T, code int, chart, values string, args ...string) string {
	t.Helper()
	return run(t, checkout(t), code, "helm", append([]string{"template", "fn", chart, "-n", "ops", "--set", "registry=" + someRegistry, "-f", valuesFile(t, values)}, args...)...)
}

func TestChartAndKustomizeGiveTheSameObjects(t *testing.T) {
	clusterfn := testbed.Build(t, "cmd/clusterfn")
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	rules := filepath.Join(checkout(t), "functions/expandtemplate/byoh.yaml")
	for _, c := range []struct {
		function string
		// given go to both. baked are rendered into a chart of the test's own.
		given, baked []string
	}{
		{function: "annotate-pv"}, {function: "node-maintenance"}, {function: "node-rollout"}, {function: "expand-template"}, {function: "volume-claim"}, {function: "cloudflow-app"},
		{function: "annotate-pv", given: []string{"MODE=apply", "SWEEP_PERIOD=6h", "MAPPINGS=cinder, gce-pd", "WATCH_NAMESPACES=a"}},
		{function: "node-maintenance", given: []string{"CONFIG_NAMESPACE=nvidia", "SWEEP_PERIOD=1h0m"}},
		{function: "volume-claim", given: []string{"OPENEBS_NAMESPACE=storage", `BASE_DIR=/$(SETTINGS)/{{.}}"`}},
		{function: "volume-claim", given: []string{"OPENEBS_NAMESPACE=ops"}},
		{function: "cloudflow-app", given: []string{"APP_NAMESPACES=shop, ops,billing,shop,"}},
		{function: "cloudflow-app", given: []string{"APP_NAMESPACES=ops"}},
		{function: "cloudflow-app", given: []string{"APP_NAMESPACES=123"}},
		{function: "mirror"}, {function: "pull-secret"}, {function: "restart-on-change"}, {function: "expire"}, {function: "clean-up"}, {function: "off-hours"},
		{function: "namespace-baseline", given: []string{`PARAM_QUOTA={"pods":10}`}}, {function: "default-budget"}, {function: "node-labels"}, {function: "retain-volumes"},
		{function: "mirror", given: []string{"PARAM_SELECTOR=example.com/shared", "PARAM_FROM=infra,certs"}},
		{function: "expire", given: []string{"PARAM_SELECTOR=!a"}},
		{function: "pull-secret", given: []string{"PARAM_FROM=infra", "PARAM_NAME=registry", "PARAM_SELECTOR=a==b, c in (e, d),f notin (g),h!=i"}},
		{function: "drain-unhealthy", given: []string{"PARAM_NAMESPACE=nodes"}},
		{function: "expand-template", baked: []string{"RULES=" + rules, "WATCH_NAMESPACES=a"}, given: []string{"WATCH_NAMESPACES=c,b"}},
		{function: "node-maintenance", baked: []string{"WATCH_NAMESPACES=a"}, given: []string{"WATCH_NAMESPACES=ops,gpu"}},
	} {
		for _, runtime := range runtimes {
			t.Run(fmt.Sprint(c.function, c.given, runtime), func(t *testing.T) {
				folder, from := t.TempDir(), chart
				render := func(settings []string, args ...string) {
					for _, setting := range settings {
						args = append(args, "--set", "CLUSTERFN_"+setting)
					}
					run(t, folder, 0, clusterfn, append([]string{"manifests", c.function, "-o", "."}, args...)...)
				}
				if c.baked != nil {
					from = filepath.Join(folder, "chart")
					render(c.baked, "--chart", from)
				}
				render(c.given, "-n", "ops", "--registry", someRegistry, "--runtime", runtime, "--pull-secret", "pull")
				var built []string
				for _, part := range []string{c.function, "doctor/" + c.function, "monitoring"} {
					built = append(built, run(t, folder, 0, kubectl, "kustomize", part))
				}

				values := fmt.Sprintf("runtime: %s\nimagePullSecrets: [pull]\ndoctor: {enabled: true}\nmonitoring: {enabled: true}\nfunctions:\n", runtime)
				if c.function != "annotate-pv" && c.baked == nil {
					values += "  annotate-pv: {enabled: false}\n"
				}
				values += fmt.Sprintf("  %s:\n    enabled: true\n    group: ''\n    settings: {", c.function)
				for _, setting := range c.given {
					name, value, _ := strings.Cut(setting, "=")
					values += fmt.Sprintf("CLUSTERFN_%s: %q, ", name, value)
				}
				if diff := cmp.Diff(comparableObjects(t, strings.Join(built, "---\n")), comparableObjects(t, template(t, 0, from, values+"}\n"))); diff != "" {
					t.Errorf("(-kustomize +helm):\n%s", diff)
				}
			})
		}
	}
}

func TestChartAndKustomizeGiveTheSameGroups(t *testing.T) {
	clusterfn, examples := testbed.Build(t, "cmd/clusterfn"), filepath.Join(checkout(t), "examples/yaml")
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	inYAML := func(names ...string) (files []string) {
		for _, name := range names {
			files = append(files, filepath.Join(examples, name, name+".fn.yaml"))
		}
		return files
	}
	for name, members := range map[string][]string{
		"built in": strings.Fields("annotate-pv cloudflow-app expand-template node-maintenance node-rollout volume-claim"),
		"in YAML":  inYAML("copy-pull-secret", "expire-namespaces", "restart-on-config", "retain-volumes"),
		"mixed":    append(inYAML("retain-volumes"), "cloudflow-app"),
	} {
		for _, runtime := range runtimes {
			t.Run(name+" "+runtime, func(t *testing.T) {
				folder := t.TempDir()
				manifests := func(args ...string) {
					run(t, folder, 0, clusterfn, slices.Concat([]string{"manifests"}, members, args)...)
				}
				manifests("-o", "deploy", "--chart", "chart")
				values := "runtime: " + runtime + "\nfunctions:\n"
				for _, member := range members {
					values += fmt.Sprintf("  %s: {enabled: true, group: chores}\n", strings.TrimSuffix(filepath.Base(member), ".fn.yaml"))
				}
				manifests("-o", "deploy", "--group", "chores", "-n", "ops", "--registry", someRegistry, "--runtime", runtime)
				built := run(t, folder, 0, kubectl, "kustomize", "deploy/chores")
				if diff := cmp.Diff(comparableObjects(t, built), comparableObjects(t, template(t, 0, filepath.Join(folder, "chart"), values))); diff != "" {
					t.Errorf("(-kustomize +helm):\n%s", diff)
				}
			})
		}
	}
}

func TestChartRunsTheCatalogueInOneGroup(t *testing.T) {
	clusterfn, folder := testbed.Build(t, "cmd/clusterfn"), t.TempDir()
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	values := "functions:\n  annotate-pv: {enabled: false}\n"
	for _, name := range catalog.Names() {
		values += "  " + name + ": {enabled: true}\n"
	}
	for _, runtime := range runtimes {
		run(t, folder, 0, clusterfn, append([]string{"manifests", "-o", runtime, "--group", catalog.Group, "-n", "ops", "--registry", someRegistry, "--runtime", runtime}, catalog.Names()...)...)
		built := run(t, folder, 0, kubectl, "kustomize", runtime+"/"+catalog.Group)
		if strings.Contains(built, "namespace: clusterfn") {
			t.Errorf("%s: a release in ops needs the namespace clusterfn", runtime)
		}
		// helm upgrade --reuse-values leaves out the default group.
		if diff := cmp.Diff(comparableObjects(t, built), comparableObjects(t, template(t, 0, chart, values, "--set", "functions.mirror.group=null,runtime="+runtime))); diff != "" {
			t.Errorf("%s (-kustomize +helm):\n%s", runtime, diff)
		}
	}
}

func TestReleasedValuesGiveTheSameObjects(t *testing.T) {
	released := run(t, checkout(t), 0, "git", "show", testbed.UnbrakedRelease+":deploy/chart/values.yaml")
	// helm upgrade --reuse-values leaves out the defaults that are new.
	old := comparableObjects(t, template(t, 0, chart, released, "--set", "groups=null,groupDigest=null,functions.annotate-pv.group=null"))
	if diff := cmp.Diff(comparableObjects(t, template(t, 0, chart, "")), old); diff != "" {
		t.Error(diff)
	}
}

func TestChartTakesValuesAsPeopleWriteThem(t *testing.T) {
	all := comparableObjects(t, template(t, 0, chart, `
runtime: standalone
tag: 20300101
imagePullSecrets: [{name: pull}]
nodeSelector: {pool: system}
tolerations: [{key: system, operator: Exists}]
resources: {limits: {memory: 1Gi}}
doctor: {enabled: true, pushgateway: "http://gateway:9091"}
functions:
  annotate-pv:
    settings: {CLUSTERFN_MODE: null, CLUSTERFN_PARALLELISM: 4, CLUSTERFN_ALLOW_DISK_DELETION: false, CLUSTERFN_MAPPINGS: [cinder, gce-pd]}
  node-maintenance: {enabled: true, replicas: 2, nodeSelector: {}, resources: {requests: {cpu: 1}}}
`))
	for name, wanted := range map[string][]string{
		"ConfigMap/ops/annotate-pv-settings": {`_MODE":"report"`, `_PARALLELISM":"4"`, `_DELETION":"false"`, `_MAPPINGS":"cinder,gce-pd"`},
		"Deployment/ops/annotate-pv": {
			`/annotate-pv:20300101"`, `"imagePullSecrets":[{"name":"pull"}]`, `"nodeSelector":{"kubernetes.io/os":"linux","pool":"system"}`, `"key":"system"`, `"replicas":1`,
			`"limits":{"cpu":"1","memory":"1Gi"}`, `"value":"768MiB"`,
		},
		"Deployment/ops/node-maintenance": {`"replicas":2`, `"requests":{"cpu":1,"memory":"32Mi"}`, `"value":"96MiB"`, `"key":"system"`},
		"CronJob/ops/annotate-pv-doctor":  {`/clusterfn:20300101"`, `"--push=http://gateway:9091"`, `"nodeSelector":{"kubernetes.io/os":"linux","pool":"system"}`},
	} {
		contains(t, string(objects.JSON(all[name])), wanted...)
	}
	if pod := string(objects.JSON(all["Deployment/ops/node-maintenance"])); strings.Contains(pod, "pool") {
		t.Errorf("the function's own empty selector did not replace the general one: %s", pod)
	}
}

func TestChartRefusesWhatItCannotInstall(t *testing.T) {
	setting := func(function, assignment string) string {
		return fmt.Sprintf("functions: {%s: {enabled: true, settings: {CLUSTERFN_%s}}}", function, assignment)
	}
	for values, want := range map[string]string{
		"runtime: docker":                                      "standalone",
		"groups: {chroes: {replicas: 2}}":                      "no enabled function has group: chroes",
		"functions: {annotate-pv: {group: volume-claim}}":      "is the name of a function",
		"functions: {annotate-pv: {group: a, replicas: 2}}":    "give this as groups.a.replicas",
		"function: {}":                                         "function",
		"functions: {anotate-pv: {}}":                          "anotate-pv",
		setting("annotate-pv", "MOED: apply"):                  "CLUSTERFN_MOED",
		setting("annotate-pv", "MODE: yes"):                    "CLUSTERFN_MODE",
		setting("annotate-pv", "RUNTIME: standalone"):          "CLUSTERFN_RUNTIME",
		setting("annotate-pv", "SWEEP_PERIOD: 7m"):             "whole minutes that divide an hour",
		setting("annotate-pv", "SWEEP_PERIOD: soon"):           "whole minutes that divide an hour",
		setting("expand-template", "RULES: mine.yaml"):         "clusterfn manifests expand-template --set CLUSTERFN_RULES=VALUE. Then render all of the chart's functions again, with --chart",
		setting("node-maintenance", "WATCH_NAMESPACES: gpu"):   "the roles follow from it",
		setting("volume-claim", `OPENEBS_NAMESPACE: "a,b"`):    "name one namespace",
		setting("mirror", "PARAM_FORM: infra"):                 "CLUSTERFN_PARAM_FORM",
		setting("expire", `PARAM_SELECTOR: ""`):                "is no selector",
		setting("expire", `PARAM_SELECTOR: "a b"`):             "is no selector",
		setting("pull-secret", `PARAM_NAME: 'a", "b'`):         "is not the name of an object",
		setting("cloudflow-app", `APP_NAMESPACES: ""`):         "name at least one namespace",
		setting("cloudflow-app", `APP_NAMESPACES: 'a", "B c'`): "is not the name of a namespace",
	} {
		contains(t, template(t, 1, chart, values), want)
	}
	contains(t, template(t, 1, chart, "", "--set", "registry="), "say where the images are")
}

func TestChartLintsInstallsUpgradesAndUninstalls(t *testing.T) {
	root, cluster, clusterfn := checkout(t), testbed.Start(t), testbed.Build(t, "cmd/clusterfn")
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	t.Setenv("KUBECONFIG", cluster.Kubeconfig)
	t.Setenv("HOME", t.TempDir())
	run(t, root, 0, "helm", "lint", chart)
	everything := valuesFile(t, `{doctor: {enabled: true}, functions: {annotate-pv: {settings: {CLUSTERFN_MODE: apply}},
  node-maintenance: {enabled: true}, node-rollout: {enabled: true},
  expand-template: {enabled: true}, volume-claim: {enabled: true}, cloudflow-app: {enabled: true}}}`)
	for _, runtime := range runtimes {
		run(t, root, 0, "helm", "lint", "--strict", chart, "-f", everything, "--set", "monitoring.enabled=true,registry="+someRegistry+",runtime="+runtime)
	}
	installed := func(kinds string) string {
		return run(t, root, 0, kubectl, "get", kinds, "-A", "-l", "clusterfn.dev/function", "-o", "name")
	}
	const builtIn = "deployments,networkpolicies,cronjobs,configmaps,secrets,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings"
	testbed.Must(t, cluster.EnsureNamespace(t.Context(), "ops"))
	testbed.Must(t, cluster.EnsureNamespace(t.Context(), "openebs"))

	contains(t, run(t, root, 0, "helm", "install", "fn", chart, "-n", "ops", "--set", "runtime=standalone,registry="+someRegistry), "annotate-pv is in report mode")
	if got := installed("deployments,cronjobs"); got != "deployment.apps/annotate-pv\n" {
		t.Errorf("the least values installed:\n%s", got)
	}
	settings := func() string {
		return run(t, root, 0, kubectl, "get", "deployment/annotate-pv", "-n", "ops", "-o", "jsonpath={..envFrom[0].configMapRef.name}")
	}
	modeIn := func(name string) string {
		return run(t, root, 0, kubectl, "get", "configmap", name, "-n", "ops", "-o", "jsonpath={.data.CLUSTERFN_MODE}")
	}
	first := settings()
	run(t, root, 0, "helm", "upgrade", "fn", chart, "-n", "ops", "--reuse-values", "-f", everything)
	// The first settings are still there, for a pod of the old revision that has to start again.
	if before, after := modeIn(first), modeIn(settings()); before != "report" || after != "apply" {
		t.Errorf("the upgrade took the mode from %q to %q", before, after)
	}
	everyFunctionHasOne := func(kind string) {
		t.Helper()
		labels := run(t, root, 0, kubectl, "get", kind, "-n", "ops", "-o", `jsonpath={.items[*].metadata.labels.clusterfn\.dev/function}`)
		if want := "annotate-pv cloudflow-app expand-template node-maintenance node-rollout volume-claim"; labels != want {
			t.Errorf("the %s are those of %q, not of %q", kind, labels, want)
		}
	}
	everyFunctionHasOne("deployments")
	everyFunctionHasOne("cronjobs")

	testbed.Must(t, cluster.ApplyFiles(t.Context(), filepath.Join(root, "cmd/clusterfn/testdata/fixtures/knative.yaml")))
	run(t, root, 0, "helm", "upgrade", "fn", chart, "-n", "ops", "--reuse-values", "--set", "runtime=knative")
	if left := installed("deployments,networkpolicies"); left != "" {
		t.Errorf("the move to Knative left:\n%s", left)
	}
	everyFunctionHasOne("triggers")

	contains(t, run(t, root, 1, clusterfn, "remove", "annotate-pv", "-n", "ops", "--yes"), "--set functions.annotate-pv.enabled=false")
	run(t, root, 0, "helm", "uninstall", "fn", "-n", "ops")
	for _, function := range strings.Fields("annotate-pv cloudflow-app expand-template node-maintenance node-rollout volume-claim") {
		run(t, root, 0, clusterfn, "remove", function, "-n", "ops", "--yes")
	}
	if left := installed(builtIn + ",knative"); left != "" {
		t.Errorf("the removal left:\n%s", left)
	}
	run(t, root, 0, kubectl, "get", "namespace", "ops")
}
