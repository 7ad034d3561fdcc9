package api_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

func request(t *testing.T, spec string) *api.NodeMaintenance {
	r := &api.NodeMaintenance{}
	if err := yaml.Unmarshal([]byte("spec: {"+spec+"}"), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func filters(patterns ...string) string {
	return "drainSpec: {podEvictionFilters: [{byResourceNameRegex: '" + strings.Join(patterns, "'}, {byResourceNameRegex: '") + "'}]}"
}

func TestLimits(t *testing.T) {
	many := func(count int) []string { return strings.Split(strings.Repeat("a,", count-1)+"a", ",") }
	for _, test := range []struct{ spec, want string }{
		{filters(`nvidia.com/gpu-*`, `^(amd|nvidia)\.com/[a-z0-9-]{1,63}$`), ""},
		{filters(many(64)...), ""},
		{filters(many(65)...), "podEvictionFilters has 65 entries, and the limit is 64"},
		{filters(strings.Repeat("a", 512)), ""},
		{filters(strings.Repeat("a{1000}", 3000)), "has 21000 bytes, and the limit is 512"},
		{filters(strings.Repeat("a{1000}", 70)), "podEvictionFilters[0]: the pattern expands to"},
		{filters(`^\pL{900}$`), "the limit is 4096"},
		{"drainSpec: {podSelector: '" + strings.Join(many(3000), ",") + "'}", "spec.drainSpec.podSelector has 5999 bytes"},
		{"waitForPodCompletion: {podSelector: '" + strings.Join(many(3000), ",") + "'}", "spec.waitForPodCompletion.podSelector has 5999 bytes"},
		{"additionalRequestors: [" + strings.Join(many(257), ",") + "]", "has 257 entries, and the limit is 256"},
		{"drainSpec: {timeoutSeconds: 9999999999}", "spec.drainSpec.timeoutSeconds is the number 9999999999"},
	} {
		if _, err := request(t, test.spec).Rules(); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.80s: got %v, want %q", test.spec, err, test.want)
		}
	}
}

func TestShortfall(t *testing.T) {
	const all = "drainSpec: {}"
	for _, test := range []struct{ has, wanted, want string }{
		{all, all, ""},
		{all, "", ""},
		{all, filters("gpu"), ""},
		{filters("gpu", "rdma"), filters("rdma"), ""},
		{"drainSpec: {podSelector: 'tier in (a,b)'}", "drainSpec: {podSelector: 'app,tier=a'}", ""},
		{"drainSpec: {force: true, deleteEmptyDir: true, timeoutSeconds: 1}", all, ""},
		{"waitForPodCompletion: {}", "waitForPodCompletion: {podSelector: job}", ""},
		{"", all, "does not drain"},
		{"cordon: false", "", "does not cordon"},
		{filters("gpu"), all, "certain resources"},
		{filters("gpu"), filters("gpu", "rdma"), "certain resources"},
		{"drainSpec: {podSelector: tier=a}", "drainSpec: {podSelector: 'tier in (a,b)'}", "only the pods that match"},
		{all, "drainSpec: {force: true}", "no controller"},
		{all, "drainSpec: {deleteEmptyDir: true}", "emptyDir"},
		{all, "waitForPodCompletion: {podSelector: job}", "does not wait"},
		{"waitForPodCompletion: {timeoutSeconds: 60}", "waitForPodCompletion: {}", "for only 60 s"},
	} {
		if got := request(t, test.has).Shortfall(request(t, test.wanted)); (got == "") != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("%s for %s: got %q, want %q", test.has, test.wanted, got, test.want)
		}
	}
}

// Every pair of selectors of up to two of these terms is tried on every set of labels that tells them apart.
func TestARequestThatCoversSelectsEveryPodThatIsWanted(t *testing.T) {
	terms := []string{"a", "!a", "a=1", "a!=1", "a in (1,2)", "a notin (1,2)", "a>1", "b", "b=1", "b!=2"}
	selectors := []string{""}
	for i, term := range terms {
		selectors = append(selectors, term)
		for _, other := range terms[i+1:] {
			selectors = append(selectors, term+","+other)
		}
	}
	var pods []labels.Set
	for _, a := range []labels.Set{nil, {"a": "1"}, {"a": "2"}, {"a": "3"}} {
		for _, b := range []labels.Set{nil, {"b": "1"}, {"b": "2"}} {
			pods = append(pods, labels.Merge(a, b))
		}
	}
	for _, has := range selectors {
		for _, wanted := range selectors {
			r, w := request(t, fmt.Sprintf("drainSpec: {podSelector: %q}", has)), request(t, fmt.Sprintf("drainSpec: {podSelector: %q}", wanted))
			drains, _ := r.Rules()
			wants, _ := w.Rules()
			for _, pod := range pods {
				if wants.Drained.Matches(pod) && !drains.Drained.Matches(pod) && r.Shortfall(w) == "" {
					t.Errorf("%q is taken to cover %q, but leaves a pod with %v", has, wanted, pod)
				}
			}
		}
	}
}
