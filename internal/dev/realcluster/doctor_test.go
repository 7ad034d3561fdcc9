//go:build cluster

package realcluster

import (
	"encoding/json"
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/internal/command/doctor"
	"github.com/clusterfn/clusterfn/internal/control/knative"
)

// doctor returns the checks of clusterfn doctor, and those of them that failed. The exit code must agree with them.
func (c cluster) doctor(args ...string) (checks, failed []doctor.Result) {
	c.Helper()
	output, err := c.try(c.path("clusterfn"), append([]string{"doctor", "--context", *contextName, "-n", home, "-o", "json"}, args...)...)
	var report struct {
		Checks []doctor.Result `json:"checks"`
	}
	if json.Unmarshal([]byte(output), &report) != nil {
		c.Fatalf("the doctor gave no report: %v\n%s", err, output)
	}
	failed = slices.DeleteFunc(slices.Clone(report.Checks), func(check doctor.Result) bool { return check.Status != doctor.Failed })
	if exit, _ := errors.AsType[*exec.ExitError](err); (len(failed) > 0) != (exit != nil && exit.ExitCode() == 1) {
		c.Fatalf("%d checks failed, but the doctor ended with %v", len(failed), err)
	}
	return report.Checks, failed
}

func (c cluster) awaitHealthy(args ...string) {
	c.Helper()
	if _, failed := c.doctor(append(args, "--wait")...); len(failed) > 0 {
		c.Fatalf("the doctor fails: %+v", failed)
	}
}

func isProbe(check doctor.Result) bool { return strings.HasPrefix(check.Check, "probe") }

var timeTaken = regexp.MustCompile(`\d ?m?s\b`)

// probe sends the doctor's event along every function's healthy path.
func (c cluster) probe() {
	start := time.Now()
	checks, failed := c.doctor("--probe")
	c.figure("doctor --probe of all functions", "%s", seconds(time.Since(start)))
	if len(failed) > 0 {
		c.Errorf("the doctor fails: %+v", failed)
	}
	for _, function := range allFunctions {
		if !slices.ContainsFunc(checks, func(check doctor.Result) bool {
			return check.Function == function && isProbe(check) && check.Status == doctor.OK && timeTaken.MatchString(check.Detail)
		}) {
			c.Errorf("no probe of %s passed and gave its time: %+v", function, checks)
		}
	}
}

// brokenPath breaks a function's path in two ways, and expects the probe to say where.
func (c cluster) brokenPath() {
	c.Run("a deleted Trigger", func(t *testing.T) {
		c := c.in(t)
		c.delete(knative.Triggers.Ref(home, unitOf(cloudflowApp)))
		c.awaitGone(knative.Triggers.Ref(home, unitOf(cloudflowApp)))
		defer c.awaitHealthy(cloudflowApp, "--probe") // A new Trigger is Ready some seconds before it gets events.
		defer c.configure(cloudflowApp)
		c.expectProbeToStop("its Trigger deleted", "has no Trigger")
	})
	c.Run("a dead subscriber", func(t *testing.T) {
		c := c.in(t)
		c.breakBroker()
		c.expectProbeToStop("a dead subscriber in its Broker", "reached the function")
	})
}

func (c cluster) expectProbeToStop(fault, place string) {
	c.Helper()
	start := time.Now()
	checks, failed := c.doctor(cloudflowApp, "--probe")
	c.figure("doctor --probe of a function with "+fault, "%s", seconds(time.Since(start)))
	i := slices.IndexFunc(failed, func(check doctor.Result) bool {
		return isProbe(check) && strings.Contains(check.Check+check.Detail, place)
	})
	if i < 0 {
		c.Fatalf("no failed probe says %q: %+v", place, slices.DeleteFunc(checks, func(check doctor.Result) bool { return !isProbe(check) }))
	}
	c.Logf("%s: %s", failed[i].Check, failed[i].Detail)
}

// awaitOnlyLeftovers waits until nothing else fails the doctor, and returns the commands that it gives for them.
func (c cluster) awaitOnlyLeftovers(names ...string) (script string) {
	c.Helper()
	var cures []string
	c.await("only leftovers to fail the doctor", func() bool {
		_, failed := c.doctor(names...)
		cures = nil
		for _, check := range failed {
			if _, command, found := strings.Cut(check.Cure, ", run "); found && strings.HasPrefix(check.Check, "no leftover") {
				cures = append(cures, strings.NewReplacer("kubectl ", "kubectl --context '"+*contextName+"' ",
					"clusterfn remove", c.path("clusterfn")+" remove --yes --context '"+*contextName+"'").Replace(command))
			}
		}
		return len(cures) > 0 && len(cures) == len(failed)
	})
	return strings.Join(cures, "\n")
}
