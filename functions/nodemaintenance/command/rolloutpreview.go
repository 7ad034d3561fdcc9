package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/aymanbagabas/go-udiff"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// maxObstacles bounds the lines about pods and budgets.
const maxObstacles = 50

// previewRollout is --dry-run. With no rules it is about the rollout that exists.
func previewRollout(ctx context.Context, out io.Writer, cluster *deployed.Cluster, key functions.Ref, rules *rollout.Rules, replace bool) error {
	existing, err := functions.Get[rollout.Stored](ctx, cluster.View(), key)
	switch {
	case err != nil && !errors.Is(err, functions.ErrKindNotServed):
		return err
	case rules == nil && existing == nil:
		return noSuchRollout(key)
	case rules == nil:
		rules, err = existing.Rules()
	case existing != nil && replace:
		err = showChanges(ctx, out, cluster, existing, rules.Spec)
	case existing != nil:
		say(out, "The rollout %s exists, so this needs --replace.", key.Name)
	default:
		err = nil
	}
	if err != nil {
		return err
	}
	fleet, err := survey(ctx, cluster, key.Namespace, rules)
	if err != nil {
		return err
	}
	queueSettings, err := deployedSettings(ctx, cluster, key.Namespace, "node-maintenance")
	if err != nil {
		return err
	}
	forecast, err := nodemaintenance.Foresee(ctx, cluster.View(), queueSettings, fleet.Left(), rules.DrainSpec)
	if err != nil {
		return err
	}
	showOrder(out, rules, fleet, forecast)
	return nil
}

// showChanges compares the specs as the API server stores them, so that its defaults are no difference.
func showChanges(ctx context.Context, out io.Writer, cluster *deployed.Cluster, existing *rollout.Stored, spec rollout.Spec) error {
	request := kube.RequestFor(replacement(existing, spec))
	request.DryRun = true
	stored, err := cluster.Write(ctx, request)
	if err != nil {
		return fmt.Errorf("the rollout %s could not be replaced: %w", existing.Name, err)
	}
	replaced, err := functions.Decode[rollout.Stored](stored)
	if err != nil {
		return err
	}
	before, errBefore := yaml.JSONToYAML(existing.Spec)
	after, errAfter := yaml.JSONToYAML(replaced.Spec)
	diff := udiff.Unified("live/"+existing.Name, "planned/"+existing.Name, string(before), string(after))
	fmt.Fprint(out, terminal.Lines(cmp.Or(diff, "The spec would not change.\n")))
	return errors.Join(errBefore, errAfter)
}

// survey fails on a selector that matches nothing, which is most often a typo.
func survey(ctx context.Context, cluster *deployed.Cluster, namespace string, rules *rollout.Rules) (rollout.Fleet, error) {
	settings, err := deployedSettings(ctx, cluster, namespace, "node-rollout")
	if err != nil {
		return rollout.Fleet{}, err
	}
	var known struct {
		ZoneLabel api.ZoneLabel `split_words:"true" default:"topology.kubernetes.io/zone"`
	}
	if err := settings.Decode(&known); err != nil {
		return rollout.Fleet{}, err
	}
	fleet, err := rules.Survey(ctx, cluster.View(), known.ZoneLabel, nil)
	if err == nil && len(fleet.Zones) == 0 {
		err = fmt.Errorf("no node in %s matches %q; compare that with kubectl get nodes --show-labels", cluster, rules.Selector)
	}
	return fleet, err
}

// deployedSettings are the defaults if the function is not installed, or its settings may not be read.
func deployedSettings(ctx context.Context, cluster *deployed.Cluster, namespace, function string) (config.Settings, error) {
	values := map[string]string{"CLUSTERFN_NAMESPACE": namespace}
	file, err := cluster.Settings(ctx, namespace, function)
	if file != nil {
		values = file.Values
	}
	if apierrors.IsForbidden(err) {
		err = nil
	}
	return config.New(values, nil), err
}

func showOrder(out io.Writer, rules *rollout.Rules, fleet rollout.Fleet, forecast nodemaintenance.Forecast) {
	total := rollout.Status{Zones: fleet.Zones}.Totals().Nodes
	waves, asked := describeWaves(rules, total, len(fleet.Left()), forecast.AtOnce)
	would := "would go"
	if rules.Prepare != nil {
		would = "would be prepared, and go if they need to"
	}
	say(out, "%d of %d selected nodes %s, %d at a time, in this order:", len(fleet.Left()), total, would, min(asked, forecast.AtOnce))
	for _, line := range fleet.Order() {
		say(out, "  %s", line)
	}
	if asked > forecast.AtOnce {
		say(out, "The rollout asks for %d at a time, but the queue allows %d: %s.", asked, forecast.AtOnce, forecast.Limit)
	}
	if min(asked, forecast.AtOnce) > 1 {
		say(out, "The first node goes alone.")
	}
	if len(rules.Waves) > 0 {
		for _, line := range waves {
			say(out, "%s", line)
		}
	}
	if len(rules.After) > 0 {
		say(out, "It comes after %s.", api.Some(rules.After))
	}
	if open, until := rules.Schedule.At(time.Now()); !open {
		say(out, "The next window opens at %s.", until.Format(time.RFC3339))
	}
	showObstacles(out, forecast.Obstacles)
}

// describeWaves also returns the highest concurrency that a wave asks for.
func describeWaves(rules *rollout.Rules, fleet, left, allowed int) (lines []string, asked int) {
	for number := 1; number == 1 || left > 0; number++ {
		wave := rules.Wave(number, fleet)
		line := fmt.Sprintf("Wave %d has %d of them, %d at a time", number, min(wave.Nodes, left), min(wave.Concurrency, wave.Nodes, allowed))
		if wave.Soak > 0 {
			line += ", and soaks for " + wave.Soak.String()
		}
		lines = append(lines, line+".")
		asked = max(asked, min(wave.Concurrency, wave.Nodes))
		left -= wave.Nodes
	}
	return lines, asked
}

func showObstacles(out io.Writer, obstacles []string) {
	if len(obstacles) > 0 {
		say(out, "These would block a drain:")
	}
	for _, obstacle := range obstacles[:min(len(obstacles), maxObstacles)] {
		say(out, "  %s", obstacle)
	}
	if more := len(obstacles) - maxObstacles; more > 0 {
		say(out, "  and %d more", more)
	}
}
