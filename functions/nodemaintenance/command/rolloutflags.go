package command

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
)

const week = 7 * 24 * time.Hour

// rolloutFlags make a rollout's spec.
type rolloutFlags struct {
	spec                                rollout.Spec
	selector, awaited, prometheus       string
	all                                 bool
	windows, waves, gates, blockOn      []string
	nodeTimeout, minReady, drainTimeout time.Duration
	drain                               drainFlags
	jobs                                jobFlags
}

func (f *rolloutFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.spec.Version, "version", "", "what the Job brings about, such as 6.12.9; a new version rolls again")
	flags.StringVarP(&f.selector, "selector", "l", "", "roll the nodes with these labels, such as pool=gpu")
	flags.BoolVar(&f.all, "all", false, "roll every node")
	flags.BoolVar(&f.spec.Reboot, "reboot", false, "the Job reboots its node, which must come back with a new boot ID")
	flags.DurationVar(&f.nodeTimeout, "node-timeout", 15*time.Minute, "how long a node may take to come back and to be healthy, and a Job's pod to start")
	flags.DurationVar(&f.minReady, "min-ready", 30*time.Second, "how long a node, its DaemonSets and its workloads must stay healthy")
	flags.Int32Var(&f.spec.Concurrency, "concurrency", 1, "how many nodes at once after the first, within the limits of node-maintenance")
	flags.Int32Var(&f.spec.MaxFailures, "max-failures", 1, "start no more Jobs once this many nodes have failed")
	flags.StringArrayVar(&f.windows, "window", nil, "start drains and Jobs only then, such as 'Sat,Sun 22:00-04:00 Europe/Berlin'; days and zone are optional (repeatable)")
	flags.StringArrayVar(&f.waves, "wave", nil, "a wave, such as nodes=10%,concurrency=2,soak=1h; the rest follow the last (repeatable)")
	flags.StringSliceVar(&f.spec.After, "after", nil, "the rollouts that must be complete first")
	flags.StringVar(&f.spec.Repeat, "repeat", "", "run --prepare again on each done node after this long, such as 24h")
	flags.StringArrayVar(&f.gates, "gate", nil, "go on only while this holds, such as 'apps/v1 Deployment shop/web object.status.readyReplicas >= 3' (repeatable)")
	flags.StringVar(&f.prometheus, "prometheus", "", "the URL, from within the cluster, of the Prometheus that --block-on asks")
	flags.StringArrayVar(&f.blockOn, "block-on", nil, `wait while this query has a result, such as 'ALERTS{alertstate="firing"}' (repeatable)`)
	flags.StringVar(&f.awaited, "after-pods", "", "first let the pods that match this label selector finish")
	flags.DurationVar(&f.drainTimeout, "drain-timeout", 0, "give back a node whose drain takes longer, and try it again last (0 is never)")
	flags.BoolVar(&f.spec.Suspend, "suspend", false, "create it suspended")
	f.drain.addTo(command)
	f.jobs.addTo(command)
	command.MarkFlagsMutuallyExclusive("selector", "all")
	command.MarkFlagsRequiredTogether("prometheus", "block-on")
}

func (f rolloutFlags) build(command *cobra.Command, program []string) (spec rollout.Spec, err error) {
	spec = f.spec
	f.jobs.fill(&spec, program)
	if err := f.check(spec); err != nil {
		return spec, err
	}
	spec.NodeSelector, err = manifests.LabelSelector(f.selector)
	if err != nil {
		return spec, fmt.Errorf("--selector: %w", err)
	}
	var badWindow, badWave, badGate error
	spec.Windows, badWindow = parseEach(f.windows, parseWindow)
	spec.Waves, badWave = parseEach(f.waves, parseWave)
	spec.Gates, badGate = parseEach(f.gates, parseGate)
	for _, query := range f.blockOn {
		spec.Gates = append(spec.Gates, rollout.Gate{Prometheus: &rollout.PrometheusGate{URL: f.prometheus, BlockOn: query}})
	}
	if f.awaited != "" {
		spec.WaitForPodCompletion = &api.WaitSpec{PodSelector: f.awaited}
	}
	if command.Flags().Changed("min-ready") {
		spec.MinReadySeconds = new(seconds(f.minReady))
	}
	spec.NodeTimeoutSeconds = seconds(f.nodeTimeout)
	spec.DrainTimeoutSeconds = seconds(f.drainTimeout)
	spec.DrainSpec = f.drain.build()
	return spec, cmp.Or(badWindow, badWave, badGate)
}

func (f rolloutFlags) check(spec rollout.Spec) error {
	switch {
	case spec.Version == "" || spec.Job.Template.Spec.Containers[0].Image == "":
		return errors.New("a new rollout needs --version and --image; to follow one that exists, give only its name")
	case strings.TrimSpace(f.selector) == "" && !f.all:
		return errors.New("select the nodes with -l, or give --all")
	case spec.Concurrency < 1 || spec.MaxFailures < 1:
		return errors.New("--concurrency and --max-failures must be at least 1")
	case f.nodeTimeout < time.Second || f.nodeTimeout > week || f.jobs.timeout < time.Second || f.jobs.timeout > week:
		return errors.New("--node-timeout and --job-timeout must be from 1s to 168h")
	case f.minReady < 0 || f.minReady > 24*time.Hour:
		return errors.New("--min-ready must be from 0s to 24h")
	case f.drainTimeout < 0 || f.drainTimeout > week:
		return errors.New("--drain-timeout must be from 0s to 168h")
	default:
		return nil
	}
}

// seconds rounds up, so that a short time does not become none. It is for times of at most a week.
func seconds(duration time.Duration) int32 { return int32((duration + time.Second - 1) / time.Second) } //nolint:gosec // See above.
