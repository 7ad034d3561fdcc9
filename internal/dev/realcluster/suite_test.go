//go:build cluster

package realcluster

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"
)

var (
	contextName = flag.String("context", "", "the kubeconfig context of a throwaway cluster")
	runtime     = flag.String("runtime", "knative", "knative, which the cluster must then have, or standalone")
	group       = flag.String("group", "", "the name of a group in which to run all the functions")
	registry    = flag.String("registry", "", "where to push images that the cluster can pull")
	baseImage   = flag.String("base-image", "", "the base of the images, in place of ko's")
)

// removalTime is kept back from the test's deadline, at which no cleanup would run.
const removalTime = 6 * time.Minute

// A subject needs only the installation, so that -run can pick it alone.
type subject struct {
	name string
	run  func(cluster)
}

// stages run in order. The subjects of one stage run at once: they mostly wait, and each has a function to itself.
var stages = map[string][][]subject{"knative": knativeStages, "standalone": standaloneStages}

var knativeStages = [][]subject{
	{{"layout", cluster.layout}},
	{{"idle", cluster.idle}},
	{{"volume", cluster.volume}},
	{{"drain", cluster.drain}},
	{{"template", cluster.template}, {"claim", cluster.claim}, {"streamlet", cluster.streamlet}},
	{{"probe", cluster.probe}},
	{{"isolation", cluster.isolation}},
	{{"ping", cluster.ping}, {"restart", cluster.restart}, {"stranger", cluster.stranger}, {"broken-path", cluster.brokenPath}},
	{{"burst", cluster.burst}},
	{{"new-namespaces", cluster.newNamespaces}},
	{{"named-namespaces", cluster.namedNamespaces}},
	{{"cronjob", cluster.cronJob}},
	{{"yaml", cluster.inYAML}},
	{{"group", cluster.groupInYAML}},
	{{"regroup", cluster.regroup}},
	{{"move", cluster.move}},
	{{"upgrade-in-drain", cluster.upgradeInDrain}},
	{{"upgrade", cluster.upgrade}},
	{{"rollout", cluster.rollout}},
	{{"brake", cluster.brake}},
	{{"chart", cluster.chart}},
	{{"catalog", cluster.catalog}},
}

var standaloneStages = [][]subject{
	{{"idle", cluster.idleStandalone}},
	{{"volume", cluster.volumeStandalone}},
	{{"drain", cluster.drain}},
	{{"template", cluster.template}, {"claim", cluster.claim}, {"streamlet", cluster.streamlet}},
	{{"probe", cluster.probe}},
	{{"restart", cluster.restart}},
	{{"burst", cluster.burst}},
	{{"new-namespaces", cluster.newNamespaces}},
	{{"memory", cluster.memoryAfterWork}},
	{{"own-node", cluster.ownNode}},
	{{"cronjob", cluster.cronJob}},
	{{"yaml", cluster.inYAML}},
	{{"group", cluster.groupInYAML}},
	{{"regroup", cluster.regroup}},
	{{"rollout", cluster.rollout}},
	{{"brake", cluster.brake}},
	{{"chart", cluster.chart}},
	{{"catalog", cluster.catalog}},
}

// groupedStages are for Knative. No two subjects run at once, since all functions share a process.
var groupedStages = [][]subject{
	{{"idle", cluster.idleGroup}},
	{{"volume", cluster.volume}},
	{{"drain", cluster.drain}},
	{{"template", cluster.template}},
	{{"claim", cluster.claim}},
	{{"streamlet", cluster.streamlet}},
	{{"probe", cluster.probe}},
	{{"hung-member", cluster.hungMember}},
	{{"restart", cluster.restart}},
	{{"ping", cluster.ping}},
	{{"stranger", cluster.stranger}},
	{{"broken-path", cluster.brokenPath}},
	{{"burst", cluster.burst}},
	{{"new-namespaces", cluster.newNamespaces}},
	{{"named-namespaces", cluster.namedNamespaces}},
	{{"cronjob", cluster.cronJob}},
	{{"rollout", cluster.rollout}},
	{{"chart", cluster.chart}},
}

// unitOf names what runs a built-in function.
func unitOf(function string) string {
	if *group != "" && slices.Contains(allFunctions, function) {
		return *group
	}
	return function
}

func isStandalone() bool { return *runtime == "standalone" }

func TestCluster(t *testing.T) {
	if *contextName == "" || *registry == "" || stages[*runtime] == nil {
		t.Fatal("Name a throwaway cluster, and a registry that it can pull from: make test-cluster CONTEXT=… REGISTRY=… RUNTIME=knative|standalone")
	}
	if *group != "" {
		stages["knative"] = groupedStages
	}
	if *group != "" && isStandalone() {
		t.Fatal("GROUP goes with Knative. Standalone, the subjects group and regroup test groups.")
	}
	// Signals stay caught until all is removed.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	t.Cleanup(stop)
	if deadline, ok := t.Deadline(); ok {
		ctx, stop = context.WithDeadline(ctx, deadline.Add(-removalTime))
		t.Cleanup(stop)
	}
	c := connect(ctx, t)
	c.checkFit()
	c.build()
	t.Cleanup(c.figures.print)
	t.Cleanup(c.remove)
	c.install()
	for _, stage := range stages[*runtime] {
		var running sync.WaitGroup
		for _, subject := range stage {
			running.Go(func() { t.Run(subject.name, func(t *testing.T) { subject.run(c.in(t)) }) })
		}
		running.Wait()
		c.must(context.Cause(ctx))
	}
}

// figures are the rows of the table that ends a run.
type figures struct {
	sync.Mutex
	rows []string
}

func (f *figures) print() {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\nWHAT\tFIGURE")
	for _, row := range f.rows {
		fmt.Fprintln(table, row)
	}
	fmt.Fprintln(table)
	_ = table.Flush() // Nothing is left to report an error to.
}

func (c cluster) figure(what, format string, args ...any) {
	c.figures.Lock()
	defer c.figures.Unlock()
	c.figures.rows = append(c.figures.rows, what+"\t"+fmt.Sprintf(format, args...))
}

// within records a time, and fails the test if it is over its limit.
func (c cluster) within(what string, took, limit time.Duration) {
	c.Helper()
	verdict := "limit"
	if took > limit {
		verdict = "OVER the limit of"
		c.Errorf("%s: %s, and the limit is %s", what, seconds(took), seconds(limit))
	}
	c.figure(what, "%s (%s %s)", seconds(took), verdict, seconds(limit))
}

func seconds(d time.Duration) string {
	if d >= 10*time.Second {
		return fmt.Sprintf("%.0f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
