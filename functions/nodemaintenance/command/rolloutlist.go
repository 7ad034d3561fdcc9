package command

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// rolloutView is a rollout as -o json gives it.
type rolloutView struct {
	Name     string               `json:"name"`
	Version  string               `json:"version"`
	Progress string               `json:"progress"`
	State    rollout.State        `json:"state"`
	Cause    string               `json:"cause,omitempty"`
	Message  string               `json:"message"`
	Zones    []rollout.Zone       `json:"zones"`
	Nodes    []rollout.NodeStatus `json:"nodes"`
}

func viewOf(r *rollout.Stored) rolloutView {
	view := rolloutView{
		Name: r.Name, Version: r.Status.Version, Progress: r.Status.Progress, Cause: r.Cause(),
		Zones: append([]rollout.Zone{}, r.Status.Zones...), Nodes: append([]rollout.NodeStatus{}, r.Status.Nodes...),
	}
	view.State, view.Message = r.State()
	view.Message = cmp.Or(view.Message, noWordFromRollout)
	if rules, err := r.Rules(); err == nil {
		view.Version = rules.Version
	}
	return view
}

func listRollouts(ctx context.Context, out io.Writer, cluster *deployed.Cluster, namespace string, asJSON bool) error {
	all, err := functions.List[rollout.Stored](ctx, cluster.View(), functions.Query{Kind: rollout.Kind, Namespace: namespace})
	if err != nil {
		return explainNotServed(err)
	}
	views := []rolloutView{}
	for _, r := range all {
		views = append(views, viewOf(r))
	}
	if asJSON {
		return printJSON(out, views)
	}
	if len(views) == 0 {
		say(out, "There is no rollout in the namespace %s.", namespace)
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tVERSION\tPROGRESS\tSTATE\tMESSAGE")
	cell := func(text string) string { return terminal.Line(cmp.Or(text, "-")) }
	for _, v := range views {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", v.Name, cell(v.Version), cell(v.Progress), cell(string(v.State)), cell(v.Message))
	}
	return table.Flush()
}

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
