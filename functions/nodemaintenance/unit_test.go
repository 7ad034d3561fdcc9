package nodemaintenance

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

func TestCouldRun(t *testing.T) {
	requiring := func(terms string) string {
		return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + terms + "]}}}"
	}
	for _, test := range []struct {
		taint, podSpec string
		want           bool
	}{
		{"", "", true},
		{"{key: gpu, effect: PreferNoSchedule}", "", true},
		{"{key: gpu, effect: NoSchedule}", "", false},
		{"{key: gpu, effect: NoExecute}", "tolerations: [{key: gpu, operator: Exists, effect: NoSchedule}]", false},
		{"{key: gpu, value: a, effect: NoSchedule}", "tolerations: [{key: gpu, value: b}]", false},
		{"{key: gpu, value: a, effect: NoSchedule}", "tolerations: [{operator: Exists}]", true},
		{"", "nodeSelector: {pool: system}", true},
		{"", "nodeSelector: {pool: gpu}", false},
		{"", requiring("{}"), false},
		{"", requiring("{matchExpressions: [{key: pool, operator: NotIn, values: [system]}]}"), false},
		{"", requiring("{matchExpressions: [{key: zone, operator: Exists}]}, {matchExpressions: [{key: cores, operator: Gt, values: ['4']}]}"), true},
		{"", requiring("{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}"), false},
		{"", requiring("{matchFields: [{key: metadata.name, operator: In, values: [n2]}]}"), true},
		// A node's name may be longer than a label's value.
		{"", requiring("{matchFields: [{key: metadata.name, operator: NotIn, values: [" + strings.Repeat("n", 64) + "]}]}"), true},
		{"", requiring("{matchExpressions: [{key: cores, operator: Gt, values: [many]}]}"), false},
	} {
		var n candidateNode
		var p pod
		if err := yaml.Unmarshal([]byte("{metadata: {name: n2, labels: {pool: system, cores: '8'}}, spec: {taints: ["+test.taint+"]}}"), &n); err != nil {
			t.Fatal(err)
		}
		if err := yaml.Unmarshal([]byte("spec: {"+test.podSpec+"}"), &p); err != nil {
			t.Fatal(err)
		}
		if got := n.couldRun(&p); got != test.want {
			t.Errorf("taint %q, pod %q: got %t", test.taint, test.podSpec, got)
		}
	}
}

func TestABadNamespaceNamesItsVariable(t *testing.T) {
	for _, variable := range []string{"CLUSTERFN_CONFIG_NAMESPACE", "CLUSTERFN_KNATIVE_NAMESPACES"} {
		_, err := declare(config.New(map[string]string{variable: `"quoted"`}, nil))
		if err == nil || !strings.Contains(err.Error(), variable) {
			t.Errorf("%s: got %v", variable, err)
		}
	}
}

func TestNoSourceOnNodesOrPods(t *testing.T) {
	declared, err := declare(config.New(nil, nil))
	if err != nil {
		t.Fatal(err)
	}
	for _, watch := range declared.Watches {
		if watch.Kind == functions.Nodes || watch.Kind == functions.Pods {
			t.Errorf("the heartbeats of %s would keep the function awake", watch.Kind.Resource)
		}
	}
}
