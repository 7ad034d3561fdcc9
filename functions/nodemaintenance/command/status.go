package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/queue"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// maxHoldersInCell keeps one much-joined request from widening every row of the table.
const maxHoldersInCell = 3

// row is one request. Scripts read it as JSON, so fields may only be added.
type row struct {
	Node    string   `json:"node"`
	Request string   `json:"request"`
	Phase   string   `json:"phase"`
	Holders []string `json:"holders"`
	// Place in the queue counts from 1.
	Place   int              `json:"place,omitempty"`
	Drain   *api.DrainStatus `json:"drain,omitempty"`
	Blocked string           `json:"blocked,omitempty"`
	Detail  string           `json:"detail,omitempty"`
}

func (c connection) statusCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "status [NODE]",
		Short: "Show who holds which node, the queue, each drain's progress and what blocks it",
		Example: `  clusterfn maintenance status
  clusterfn maintenance status gpu-7 -o json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: c.completeNode,
		RunE: func(command *cobra.Command, nodes []string) error {
			if format != "text" && format != "json" {
				return errors.New("--output: use text or json")
			}
			cluster, err := c.Connect()
			if err != nil {
				return err
			}
			all, err := requestsFor(command.Context(), cluster, "")
			if err != nil {
				return err
			}
			shown := slices.DeleteFunc(rows(all), func(r row) bool { return len(nodes) > 0 && r.Node != nodes[0] })
			if format == "text" {
				return printTable(command.OutOrStdout(), shown)
			}
			return printJSON(command.OutOrStdout(), shown)
		},
	}
	command.Flags().StringVarP(&format, "output", "o", "text", "text, or json for scripts")
	_ = command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

// inOrder sorts requests: the admitted ones, then the queue in its order, then the rest.
func inOrder(all []*api.NodeMaintenance) []*api.NodeMaintenance {
	waiting := queue.Order(all, time.Now())
	working := slices.DeleteFunc(slices.Clone(all), func(r *api.NodeMaintenance) bool { return !r.HoldsSlot() })
	aside := slices.DeleteFunc(slices.Clone(all), func(r *api.NodeMaintenance) bool { return r.HoldsSlot() || r.Queued() })
	return slices.Concat(working, waiting, aside)
}

func rows(all []*api.NodeMaintenance) []row {
	rows, place := []row{}, 0
	for _, r := range inOrder(all) {
		next := row{
			Node: r.Spec.NodeName, Request: nameOf(r), Phase: string(r.Phase()), Holders: append([]string{}, r.Holders()...),
			Drain: r.Status.Drain, Blocked: r.Condition(api.ConditionBlocked).Reason, Detail: r.Detail(),
		}
		if r.Is(api.ConditionFailed) { // The requestor's own words, which may be all that is left of a deleted rollout.
			next.Blocked, next.Detail = api.ConditionFailed, fmt.Sprintf("%.800s", r.Condition(api.ConditionFailed).Message)
		}
		if _, invalid := r.Rules(); invalid != nil && !r.Ending() { // The status of a Ready request does not say so.
			next.Blocked, next.Detail = api.InvalidSpec, fmt.Sprintf("%.800s. Correct the request", invalid)
		}
		if r.Ending() {
			next.Phase, next.Holders = "Releasing", []string{}
		} else if r.Queued() {
			place++
			next.Place = place
		}
		rows = append(rows, next)
	}
	return rows
}

func printTable(to io.Writer, rows []row) error {
	if len(rows) == 0 {
		say(to, "No maintenance is requested.")
		return nil
	}
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NODE\tREQUEST\tPHASE\tHOLDERS\tQUEUE\tEVICTED\tDETAIL")
	for _, r := range rows {
		var place, evicted string
		if r.Place > 0 {
			place = strconv.Itoa(r.Place)
		}
		if r.Drain != nil {
			evicted = fmt.Sprintf("%d/%d", int(r.Drain.EvictionPods)-len(r.Drain.WaitForEviction), r.Drain.EvictionPods)
		}
		if r.Blocked != "" {
			r.Detail = r.Blocked + ": " + r.Detail
		}
		cells := []string{r.Node, r.Request, r.Phase, terminal.Some(r.Holders, ",", maxHoldersInCell), place, evicted, r.Detail}
		for i, cell := range cells {
			cells[i] = terminal.Line(cmp.Or(cell, "-"))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	if slices.ContainsFunc(rows, func(r row) bool { return len(r.Holders) > maxHoldersInCell }) {
		fmt.Fprintln(table, "\n-o json lists every holder.")
	}
	return table.Flush()
}
