package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

const (
	zoneBarWidth      = 20
	noWordFromRollout = "No word from node-rollout yet"
)

// followRollout shows a rollout's progress until it is complete, or cannot go on without a person.
func followRollout(command *cobra.Command, cluster *deployed.Cluster, key functions.Ref, o rolloutOptions) error {
	display := &rolloutProgress{progress: progress{to: command.ErrOrStderr()}, told: map[string]string{}}
	var last *rollout.Stored
	interrupted, err := poll(command.Context(), o.timeout, func(ctx context.Context) (bool, error) {
		r, err := readRollout(ctx, cluster, key)
		if r == nil {
			return false, cmp.Or(err, noSuchRollout(key))
		}
		last = r
		if !o.wait || needsNoFollowing(r) {
			return true, nil
		}
		display.show(r)
		return false, nil
	})
	display.clearBar()
	if last == nil || err != nil && !interrupted {
		return err
	}
	state, message := last.State()
	if o.output == "json" {
		if err := printJSON(command.OutOrStdout(), viewOf(last)); err != nil {
			return err
		}
	} else {
		printRollout(command.OutOrStdout(), last, interrupted)
	}
	switch {
	case state.Stuck():
		return fmt.Errorf("%s: %s", state, message)
	case interrupted:
		return fmt.Errorf("the rollout is not complete yet, and goes on. To follow it again: clusterfn maintenance rollout %s", key.Name)
	default:
		return nil
	}
}

// needsNoFollowing is false for most that are Blocked, since a budget or a gate may yet let them go on.
func needsNoFollowing(r *rollout.Stored) bool {
	switch state, _ := r.State(); state {
	case rollout.Complete, rollout.Halted, rollout.InvalidSpec:
		return true
	case rollout.Suspended:
		return !slices.ContainsFunc(r.Status.Nodes, func(n rollout.NodeStatus) bool { return !n.Phase.Dormant() })
	default:
		return r.Cause() == rollout.NoNodes
	}
}

// printRollout leaves the state of a rollout that is stuck or still goes on to the command's error.
func printRollout(out io.Writer, r *rollout.Stored, interrupted bool) {
	state, message := r.State()
	if state != "" {
		printZones(out, r.Status.Zones)
	}
	for _, n := range currentNodes(r) {
		if n.Message == "" || !strings.HasSuffix(message, n.Message) {
			say(out, "%s", nodeLine(n))
		}
		if n.Log != "" {
			say(out, "The log of the Job on %s ends:", n.Name)
			fmt.Fprint(out, terminal.Indent("  ", terminal.Lines(strings.TrimRight(n.Log, "\n")+"\n")))
		}
	}
	if !state.Stuck() && !interrupted {
		say(out, "%s", stateLine(r))
	}
}

// rolloutProgress prints a line for each change of a node or of the state. On a terminal, a bar with each zone's count
// stays below those.
type rolloutProgress struct {
	progress
	// told holds the last line about each node.
	told map[string]string
}

func (p *rolloutProgress) show(r *rollout.Stored) {
	state, _ := r.State()
	// A rollout that is Blocked at a node says the same as that node.
	if state != rollout.Rolling && !slices.ContainsFunc(r.Status.Nodes, func(n rollout.NodeStatus) bool { return n.Blocked != "" }) {
		p.line(stateLine(r))
	}
	if state == "" { // The counts may be those of an earlier spec.
		return
	}
	for _, n := range currentNodes(r) {
		if line := nodeLine(n); p.told[n.Name] != line {
			p.line(line)
			p.told[n.Name] = line
		}
	}
	var zones []string
	for _, zone := range r.Status.Zones {
		zones = append(zones, fmt.Sprintf("%s %d/%d", zone, zone.Finished(), zone.Nodes))
	}
	counts := terminal.Some(zones, ", ", 4)
	switch totals := r.Status.Totals(); {
	case totals.Nodes == 0:
	case terminal.Is(p.to):
		p.setBar(terminal.Line(counts), totals.Finished(), totals.Nodes)
	case p.told[""] != r.Status.Progress:
		p.line(fmt.Sprintf("%s: %s", r.Status.Progress, counts))
		p.told[""] = r.Status.Progress
	}
}

// currentNodes leaves out what is about an earlier spec, such as a failure that a new version is about to retry.
func currentNodes(r *rollout.Stored) []rollout.NodeStatus {
	state, _ := r.State()
	return slices.DeleteFunc(slices.Clone(r.Status.Nodes), func(n rollout.NodeStatus) bool {
		return state == "" || state == rollout.Rolling && n.Phase == rollout.Failed && n.Version != r.Status.Version
	})
}

func stateLine(r *rollout.Stored) string {
	state, message := r.State()
	if state == "" {
		return noWordFromRollout
	}
	return fmt.Sprintf("%s: %s", state, message)
}

func nodeLine(n rollout.NodeStatus) string {
	phase := string(n.Phase)
	if n.Blocked != "" {
		phase = string(rollout.Blocked)
	}
	return strings.TrimSuffix(fmt.Sprintf("%s: %s: %s", n.Name, phase, n.Message), ": ")
}

func printZones(to io.Writer, zones []rollout.Zone) {
	width := 0
	for _, zone := range zones {
		width = max(width, len(zone.String()))
	}
	for _, zone := range zones {
		filled := min(max(zoneBarWidth*zone.Finished()/max(zone.Nodes, 1), 0), zoneBarWidth)
		line := fmt.Sprintf("%-*s  |%-*s|  %d/%d", width, zone, zoneBarWidth, strings.Repeat("█", filled), zone.Finished(), zone.Nodes)
		if zone.Skipped > 0 {
			line += fmt.Sprintf(", %d skipped", zone.Skipped)
		}
		say(to, "%s", line)
	}
}
