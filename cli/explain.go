package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/explain"
)

// explainReport is the JSON of explain.
type explainReport struct {
	heading
	// Deployed is nil for files.
	Deployed *explain.Installation `json:"deployed,omitempty"`
	Objects  []explain.Explanation `json:"objects"`
}

func (o offer) explainCommand() *cobra.Command {
	var flags inputFlags
	command := &cobra.Command{
		Use:   "explain FUNCTION [KIND/][NAMESPACE/]NAME",
		Short: "Say what a function would do with one object, or why nothing",
		Long: "Say whether an object is selected, what the function would do with it now or why not, what it waits for,\n" +
			"the deployed mode and pause, and the object's last Events. It needs only the right to read.",
		Example: `  clusterfn explain annotate-pv pvc-1
  clusterfn explain node-maintenance default/gpu-7 -o json`,
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: o.complete(false),
	}
	output := addOutputFlag(command)
	flags.addTo(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		in, err := o.open(command, args[0], flags)
		if err != nil {
			return err
		}
		report := explainReport{heading: in.heading}
		if report.Objects, err = explain.Objects(command.Context(), in.function, in.cluster, args[1], in.newPreview); err != nil {
			return err
		}
		if in.live != nil {
			report.Deployed = explain.Installed(command.Context(), in.live, in.function)
		} else {
			for i := range report.Objects {
				report.Objects[i].EventsError = "not read from files"
			}
		}
		if *output == asJSON {
			return printJSON(command, report)
		}
		r := review{out: command.OutOrStdout(), each: true}
		r.line(plain, "%s in %s, with %s.", in.Function, in.Source, in.Settings)
		if d := report.Deployed; d != nil {
			r.field(plain, "Mode", d.Mode)
			r.field(plain, "Pause", d.Pause)
			if d.Brake != "" {
				r.field(plain, "Brake", d.Brake)
			}
			r.field(plain, "Last sweep", d.LastSweep)
		}
		for _, object := range report.Objects {
			r.explanation(object)
		}
		return nil
	}
	return command
}

func (r review) field(c colour, name string, parts ...string) {
	r.line(c, "  %-11s %s", name+":", strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": "))
}

var outcomeWords = map[batch.Outcome]string{
	batch.Failed: "it fails", batch.Held: "held", batch.Waiting: "waits", batch.Done: "it would make the changes below", batch.Skipped: "nothing to do",
}

func (r review) explanation(e explain.Explanation) {
	r.line(plain, "")
	r.line(plain, "%s", e.Object)
	r.field(plain, "Selected", map[bool]string{true: "yes", false: "no"}[e.Selected], e.Selection)
	if fate := e.Fate; fate != nil {
		words := outcomeWords[fate.Outcome]
		if fate.Changed && fate.Outcome != batch.Done {
			words = "after the changes below, " + words
		}
		r.field(outcomeColours[fate.Outcome], "Now", words, fate.Reason, fate.Detail)
	}
	if len(e.Events) == 0 {
		r.field(plain, "Events", cmp.Or(e.EventsError, "none"))
	} else {
		r.line(plain, "  Events:")
	}
	for _, event := range e.Events {
		r.line(plain, "    %s ago  %s %s from %s: %s", duration.HumanDuration(time.Since(event.Time)), event.Type, event.Reason, event.From, event.Message)
	}
	// One remark is on the line Now already.
	if plan := e.Plan; plan != nil && (len(plan.Changed) > 0 || len(plan.Findings)+len(plan.Waits) > 1) {
		r.result, r.report = e.Preview.Result, *plan
		r.line(plain, "")
		r.changes(e.Preview)
		r.remarks()
	}
}
