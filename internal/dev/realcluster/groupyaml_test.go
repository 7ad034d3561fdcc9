//go:build cluster

package realcluster

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

const (
	chores           = "chores"
	groupMemoryLimit = 50 << 20
	// marker is a member beside the examples, whose work is quick to make and to see.
	marker = `function: marker
for: {apiVersion: v1, kind: ConfigMap, selector: example.com/mark}
patch: {metadata: {labels: {example.com/marked: "true"}}}
`
)

// groupInYAML runs twelve functions in YAML as one group.
func (c cluster) groupInYAML() {
	c.addNamespace(infra)
	members := append(testbed.ExampleMembers(c.T, 11), testbed.Member{Function: functions.Function{Name: "marker"}, File: marker})
	args := []string{"manifests", "-o", c.path("deploy"), "--images", c.path("images.txt"), "--runtime", *runtime, "--group", chores}
	for _, member := range members {
		args = append(args, c.path(member.Function.Name+yamlfn.Suffix))
		c.must(os.WriteFile(args[len(args)-1], []byte(member.File), 0o600))
	}
	c.run(c.path("clusterfn"), args...)
	c.addMarked(work, "existing")
	c.afterwards("delete", "-k", c.path("deploy", chores), "--ignore-not-found", "--cascade=foreground")
	start := time.Now()
	c.kubectl("apply", "-k", c.path("deploy", chores))
	c.awaitMarked(work, "existing")
	c.within("Twelve in YAML, from kubectl apply until an existing object is changed", time.Since(start), time.Minute)
	c.awaitHealthy("--probe")

	if isStandalone() {
		pods := c.podsOf(chores)
		resident, _ := c.bytesOf(pods...)
		c.figure("Twelve in YAML, idle", "%s", c.memory(pods))
		if len(pods) != 1 || resident >= groupMemoryLimit {
			c.Errorf("%d pods have %d bytes resident", len(pods), resident)
		}
	} else {
		c.groupRolls()
		c.groupSleeps()
	}
	c.eventAfterBurst()
	c.commandsOnAMember()
}

func (c cluster) addMarked(namespace, name string) {
	c.Helper()
	c.applyYAML(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s, labels: {example.com/mark: "true"}}}`, namespace, name)
}

func (c cluster) isMarked(namespace, name string) bool {
	return get[object](c, functions.ConfigMaps.Ref(namespace, name)).Labels["example.com/marked"] != ""
}

func (c cluster) awaitMarked(namespace, name string) {
	c.Helper()
	c.await(name+" to be marked", func() bool { return c.isMarked(namespace, name) })
}

// groupRolls makes a namespace while the source's pod cannot be replaced, and then loses the events of a longer gap
// than any real roll has.
func (c cluster) groupRolls() {
	if sources := c.names(knative.APIServerSources, functionLabel+"="+chores); len(sources) != 1 {
		c.Fatalf("the group has the sources %q", sources)
	}
	const adapter = knative.SourceLabel + "=" + chores
	c.awaitSourcePods()
	c.figure("Twelve in YAML: their sources", "%s", c.memory(c.pods(home, adapter)))
	c.awaitAsleep(chores)

	deployment := c.names(functions.Deployments, adapter)[0]
	c.applyYAML(`
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: slow-roll, labels: {%[1]s: "true"}}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
  validations: [{expression: "!object.metadata.?labels[?'%[2]s'].orValue('').startsWith('%[3]s')"}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: slow-roll, labels: {%[1]s: "true"}},
  spec: {policyName: slow-roll, validationActions: [Deny]}}`, ownLabel, knative.SourceLabel, chores)
	lift := []string{"delete", "validatingadmissionpolicybinding,validatingadmissionpolicy", "slow-roll", "--ignore-not-found"}
	c.afterwards(lift...)
	c.sleep(2 * time.Second)
	namespace := work + "-slow-roll"
	c.addNamespace(namespace)
	c.sleep(50 * time.Second)
	c.kubectl("delete", "pods", "-n", home, "-l", adapter)
	c.addMarked(namespace, "lost")
	c.kubectl(lift...)
	c.kubectl("annotate", "replicasets", "-n", home, "-l", adapter, "example.com/retry=now") // That ends their backoff.
	c.kubectl("rollout", "status", "-n", home, "deployment/"+deployment)
	start := time.Now()
	c.awaitMarked(namespace, "lost")
	c.within("An event lost 50 s into a roll, from the roll's end to its repair", time.Since(start), 30*time.Second)
}

// groupSleeps measures one whole sweep period, since every idle one is the same.
func (c cluster) groupSleeps() {
	const period = 10 * time.Minute
	c.awaitAsleep(chores)
	var awake time.Duration
	for start, last := time.Now(), time.Now(); time.Since(start) < period; last = time.Now() {
		c.sleep(time.Second)
		if len(c.podsOf(chores)) > 0 {
			awake += time.Since(last)
		}
	}
	c.within("Twelve in YAML: awake in ten idle minutes, until the pod is gone", awake, period/10)
	if awake == 0 {
		c.Error("no ping woke the group")
	}
}

func (c cluster) eventAfterBurst() {
	const count = 1800
	c.afterwards("delete", "--raw", "/api/v1/namespaces/"+work+"/configmaps?labelSelector=example.com/mark")
	start := time.Now()
	var making errgroup.Group
	making.SetLimit(16)
	for i := range count {
		making.Go(func() error {
			made := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("burst-", i), Labels: map[string]string{"example.com/mark": "true"}}}
			_, err := c.core.ConfigMaps(work).Create(c.ctx, made, metav1.CreateOptions{})
			return err
		})
	}
	c.must(making.Wait())
	made := time.Since(start)
	c.await("the burst to be done", func() bool {
		c.sleep(200 * time.Millisecond)
		return len(list[metav1.PartialObjectMetadata](c, functions.ConfigMaps, work, "example.com/mark,!example.com/marked")) == 0
	})
	c.figure("A burst of 1,800 objects", "made in %s, and done in %s", seconds(made), seconds(time.Since(start)))
	start = time.Now()
	c.addMarked(work, "single")
	c.awaitMarked(work, "single")
	c.within("One event after that burst", time.Since(start), 2*time.Second)
}

// commandsOnAMember gives each command one function's name.
func (c cluster) commandsOnAMember() {
	clusterfn := func(args ...string) string {
		return c.run(c.path("clusterfn"), append(args, "--context", *contextName)...)
	}
	clusterfn("pause", "marker")
	c.addMarked(work, "paused")
	c.sleep(5 * time.Second)
	if explained := clusterfn("explain", "marker", work+"/paused"); c.isMarked(work, "paused") || !strings.Contains(explained, "paused") {
		c.Errorf("the pause has no effect, or is not explained:\n%s", explained)
	}
	clusterfn("remove", "marker", "--yes")
	if left, err := c.api.WorkloadNamed(c.ctx, home, chores); len(left.Members()) != 11 {
		c.Errorf("the group has %q: %v", left.Members(), err)
	}
	c.awaitHealthy("retain-volumes-3", "--probe")
}
