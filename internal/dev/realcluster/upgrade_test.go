//go:build cluster

package realcluster

import (
	"os"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

var eventPath = []functions.Kind{knative.APIServerSources, knative.PingSources, knative.Triggers, knative.Brokers}

// oneBrokerRelease is the release whose Knative objects differ from today's: all functions shared one Broker.
const oneBrokerRelease = "f1f7e12abcf4508e929f83c6a866ea9a9759ee6f"

// upgrade replaces the installation with that of oneBrokerRelease, and upgrades it as CHANGELOG.md says.
func (c cluster) upgrade() {
	current := c.eventPath()
	c.installReleased()
	leftovers := slices.DeleteFunc(c.eventPath(), func(ref functions.Ref) bool { return slices.Contains(current, ref) })
	if len(leftovers) == 0 {
		c.Fatal("the released manifests have no object that the present ones lack")
	}

	start := time.Now()
	c.kubectl("apply", "-k", c.path("deploy", "shared"))
	for _, function := range allFunctions {
		c.configure(function)
	}
	c.run("sh", "-ec", c.awaitOnlyLeftovers(allFunctions...))
	c.kubectl("-n", home, "delete", "broker", "clusterfn")
	c.awaitHealthy(allFunctions...)
	c.figure("Upgrade from the released manifests, until the doctor passes", "%s", seconds(time.Since(start)))

	if got := c.eventPath(); !slices.Equal(got, current) {
		c.Errorf("the upgrade leaves %v, and a new install has %v", got, current)
	}
	c.awaitSourcePods()
	c.annotateOne()
	c.answerTime("upgraded")
	if _, failed := c.doctor("--probe"); len(failed) > 0 {
		c.Errorf("the doctor fails: %+v", failed)
	}
}

func (c cluster) eventPath() (refs []functions.Ref) {
	for _, kind := range eventPath {
		for _, name := range c.names(kind, "") {
			refs = append(refs, kind.Ref(home, name))
		}
	}
	return refs
}

// installReleased uses the release's manifests with the present images. Only its Knative objects matter here.
func (c cluster) installReleased() {
	c.run("git", "archive", "--prefix=released/", "-o", c.path("released.tar"), oneBrokerRelease, "deploy")
	c.run("tar", "-xf", c.path("released.tar"), "-C", c.folder)
	for _, function := range allFunctions {
		c.kubectl("delete", "-k", c.path("deploy", function), "--wait=false")
	}
	releasedFunctions := slices.DeleteFunc(slices.Clone(allFunctions), func(function string) bool { return function == nodeRollout })
	for _, function := range releasedFunctions {
		file := c.path("released", "deploy", function, "service.yaml")
		service, err := os.ReadFile(file)
		c.must(err)
		c.must(os.WriteFile(file, []byte(strings.ReplaceAll(string(service), "ko://github.com/clusterfn/clusterfn/cmd/"+function, c.image(function))), 0o600))
	}
	c.await("the present installation to go", func() bool { return len(c.eventPath())+len(c.names(knative.Services, "")) == 0 })
	for _, folder := range append([]string{"shared"}, releasedFunctions...) {
		c.kubectl("apply", "-k", c.path("released", "deploy", folder))
	}
	c.kubectl("-n", home, "wait", "--for=condition=Ready", "--timeout=5m", "ksvc,apiserversource,pingsource,trigger,broker", "--all")
}

// upgradeInDrain runs the image and the manifests of the last release, and upgrades them while a budget holds a drain.
func (c cluster) upgradeInDrain() {
	source := c.path("last-release")
	c.run("git", "archive", "--prefix=last-release/", "-o", source+".tar", testbed.UnbrakedRelease)
	c.run("tar", "-xf", source+".tar", "-C", c.folder)
	c.shell(`cd last-release
image=$(KO_DOCKER_REPO=$registry/last-release ko build --base-import-paths --sbom none --image-user 65532:65532 ./cmd/node-maintenance)
kubectl kustomize deploy/node-maintenance | sed "s|ko://[^\"]*|$image|" | kubectl apply -f -
kubectl -n clusterfn wait --for=condition=Ready --timeout=3m ksvc/node-maintenance`)
	c.await("only the released image to run", func() bool {
		return !slices.ContainsFunc(c.podsOf(nodeMaintenance), func(pod *corev1.Pod) bool { return !strings.Contains(pod.Spec.Containers[0].Image, "last-release") })
	})
	request := c.startHeldDrain()
	released := c.podsOf(nodeMaintenance)
	c.configure(nodeMaintenance)
	c.finishHeldDrain("Upgraded from the last release in mid-drain", request, released)
	c.awaitHealthy(nodeMaintenance, "--probe")
}
