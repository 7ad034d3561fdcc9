//go:build cluster

package realcluster

import (
	"fmt"
	"os"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/doctor"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	teamNamespaces = "team-namespaces"
	teamsFile      = `function: team-namespaces
for: {apiVersion: v1, kind: ConfigMap, namespaces: [%s], selector: example.com/team=%s}
children:
- {apiVersion: v1, kind: Namespace, metadata: {name: "team-${object.metadata.name}", labels: {%s: "true"}}}
`
	teamCount, leavingTeams = 200, 15
	defaultLimit            = 10
	shortNotice             = 30 * time.Second
)

// brake deploys a typo in a selector, corrects it, and then approves removals that are meant.
func (c cluster) brake() {
	c.removeAfterwards(teamNamespaces)
	c.afterwards("delete", "namespaces", "-l", functionLabel+"="+teamNamespaces, "--wait=false")
	for i := range teamCount {
		c.applyYAML(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: t%d, labels: {example.com/team: "true", leaves: "%t"}}}`, work, i, i < leavingTeams)
	}
	c.deployTeams("true")
	c.await("the namespaces", func() bool { return len(c.teams()) == teamCount })

	start := time.Now()
	c.deployTeams("tru")
	c.await("the brake", c.teamsAreBraked)
	c.figure("A typo that would delete 200 namespaces, from its rollout to the brake", "%s", seconds(time.Since(start)))
	c.sleep(shortNotice + 10*time.Second)
	if _, failed := c.doctor(teamNamespaces); !slices.ContainsFunc(failed, func(check doctor.Result) bool { return check.Check == "brake" }) {
		c.Errorf("the doctor does not fail for the brake: %+v", failed)
	}
	if c.kubectl("get", "events", "-n", work, "--field-selector", "reason=Braked", "-o", "name") == "" {
		c.Error("there is no Warning")
	}
	c.wantTeams(teamCount, defaultLimit) // Events that were still on their way can bring notices before a sweep has counted.

	c.deployTeams("true")
	c.await("the correction to lift the brake", func() bool { return !c.teamsAreBraked() })
	c.wantTeams(teamCount, 0)

	c.kubectl("delete", "configmaps", "-n", work, "-l", "leaves=true")
	c.await("the brake", c.teamsAreBraked)
	c.sleep(shortNotice + 10*time.Second)
	c.wantTeams(teamCount, defaultLimit)
	start = time.Now()
	c.run(c.path("clusterfn"), "approve", teamNamespaces, "--yes", "--context", *contextName)
	c.await("the approved namespaces to go", func() bool { return len(c.teams()) <= teamCount-leavingTeams })
	c.figure("From clusterfn approve to the last deletion, with a notice of 30 s", "%s", seconds(time.Since(start)))
	c.wantTeams(teamCount-leavingTeams, 0)

	c.run(c.path("clusterfn"), "remove", teamNamespaces, "--yes", "--context", *contextName)
	c.await("its pods to go", func() bool { return len(c.podsOf(teamNamespaces)) == 0 })
	c.wantTeams(teamCount-leavingTeams, 0)
}

// deployTeams has the function swept every minute, since under Knative an approval waits for a ping.
func (c cluster) deployTeams(selected string) {
	c.must(os.WriteFile(c.path("teams.fn.yaml"), fmt.Appendf(nil, teamsFile, work, selected, ownLabel), 0o600))
	c.shell(fmt.Sprintf(`clusterfn manifests teams.fn.yaml -o - --images images.txt --runtime "$runtime" \
  --set CLUSTERFN_DELETE_NOTICE=%s --set CLUSTERFN_SWEEP_PERIOD=1m | kubectl apply -f -`, shortNotice))
}

// teams returns the function's namespaces that are not being deleted.
func (c cluster) teams() []*metav1.PartialObjectMetadata {
	all := list[metav1.PartialObjectMetadata](c, functions.Namespaces, "", functionLabel+"="+teamNamespaces)
	return slices.DeleteFunc(all, func(namespace *metav1.PartialObjectMetadata) bool { return namespace.DeletionTimestamp != nil })
}

func (c cluster) wantTeams(count, mostUnderNotice int) {
	c.Helper()
	teams := c.teams()
	if len(teams) != count {
		c.Fatalf("%d namespaces are left, not %d", len(teams), count)
	}
	noticed := slices.DeleteFunc(teams, func(namespace *metav1.PartialObjectMetadata) bool { return marks.ReadNotice(namespace).Ends.IsZero() })
	if len(noticed) > mostUnderNotice {
		c.Errorf("%d namespaces are under notice", len(noticed))
	}
}

func (c cluster) teamsAreBraked() bool {
	stored, err := c.api.Get(c.ctx, functions.ConfigMaps.Ref(home, teamNamespaces+"-state"))
	c.must(err)
	return state.In(stored).Ledger().Braked()
}
