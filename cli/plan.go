package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/approval"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

type planOptions struct {
	inputFlags
	selector, out string
	each          bool
	output        *outputFormat
}

// planReport is the JSON of a plan.
type planReport struct {
	heading
	batch.Report
	Brake batch.Outlook `json:"brake"`
	// Unchecked counts the changed objects for which a dry run was not allowed, or got no answer.
	Unchecked int `json:"unchecked"`
}

func (o offer) planCommand() *cobra.Command {
	var options planOptions
	command := &cobra.Command{
		Use:   "plan FUNCTION [[NAMESPACE/]NAME...]",
		Short: "Show what a function would change, and write nothing",
		Long: "Show what a function would change, in a live cluster or in files. It needs only the right to read.\n" +
			"Where you may make a change, the API server checks it by a dry run.\n" +
			"The exit code is 0 for no changes, 1 for changes, and 2 for an error or an expression that failed.",
		Example: `  clusterfn plan annotate-pv
  clusterfn plan annotate-pv pvc-1 pvc-2 -o json
  clusterfn plan annotate-pv -l zone=a --out change.plan.json
  kubectl get pv,csidriver -o yaml | clusterfn plan annotate-pv -f -`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: o.complete(false),
		Annotations:       map[string]string{exitsLikeDiff: "true"},
		RunE:              func(command *cobra.Command, args []string) error { return o.plan(command, args[0], args[1:], options) },
	}
	addSelectorFlag(command, &options.selector)
	command.Flags().StringVar(&options.out, "out", "", "save the plan in this file, for sweep --plan")
	command.Flags().BoolVar(&options.each, "each", false, "show each object, also where many are alike")
	options.output = addOutputFlag(command)
	options.addTo(command)
	return command
}

func addSelectorFlag(command *cobra.Command, selector *string) {
	command.Flags().StringVarP(selector, "selector", "l", "", "only the objects with these labels, such as zone=a")
}

// emptyFlag refuses a flag whose value is empty, as from an unset shell variable: it would widen the work to all objects.
func emptyFlag(command *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := command.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return errors.New("--" + name + " is empty; give it a value, or leave it out")
		}
	}
	return nil
}

func (o offer) plan(command *cobra.Command, name string, names []string, options planOptions) error {
	ctx := command.Context()
	if err := emptyFlag(command, "selector", "out"); err != nil {
		return err
	}
	if options.out == "-" || options.out != "" && options.files != nil {
		return errors.New("--out takes the name of a file, and no -f: a saved plan is for the cluster that it was made in")
	}
	in, err := o.open(command, name, options.inputFlags)
	if err != nil {
		return err
	}
	if in.live != nil {
		if err := maySweep(ctx, in.live, in.function); err != nil && kube.Code(err) == 0 && !kube.Transient(err) {
			warn(command, "A sweep would be refused: %v", err)
		}
	}
	selection, err := batch.Select(ctx, in.function, in.cluster, names, options.selector)
	if err != nil {
		return err
	}
	if in.live != nil && selection == nil {
		if err := includeLeftovers(command, in.live, in.function); err != nil {
			return err
		}
	}
	run, err := in.newPreview()
	if err != nil {
		return err
	}
	if options.out != "" {
		run.NoteSources()
	}
	if err := run.Work(ctx, selection); err != nil {
		return err
	}
	stored, _ := in.function.Store(in.cluster).Read(ctx) // Whoever may not read it still learns of the limit.
	outlook := run.Outlook(in.function, stored.Ledger(), time.Now())

	report := run.Report(nil)
	// The file comes first: a reader such as head ends the program when it has seen enough.
	var unsaved error
	if options.out != "" {
		unsaved = save(ctx, in, run, report, options.out)
	}
	if *options.output == asJSON {
		err = printJSON(command, planReport{in.heading, run.Report(run.Diff), outlook, run.Unchecked()})
	} else {
		r := review{command.OutOrStdout(), run.Result, report, options.each}
		r.line(plain, "Plan for %s in %s, with %s.", in.Function, in.Source, in.Settings)
		r.line(plain, "")
		r.totals("to change")
		r.changes(run)
		r.remarks()
		r.line(plain, "%s", report.Summary.Line("to change"))
		r.brake(outlook, in.function)
		if unchecked := run.Unchecked(); unchecked > 0 {
			r.line(plain, "The API server has not checked the changes to %d of them. Its dry run takes the right to make them.", unchecked)
		}
	}
	if options.out != "" && unsaved == nil {
		warn(command, "Saved. To make these changes and no others: %s sweep --plan %s", command.Root().Name(), options.out)
	}
	switch err = errors.Join(err, unsaved); {
	case err != nil:
		return err
	case hasFailures(report):
		return exitError(2)
	case report.Summary.Changed > 0:
		return exitError(1)
	}
	return nil
}

// hasFailures counts an object as failed if a function's expressions gave no result for it, though that only holds it.
func hasFailures(report batch.Report) bool {
	return report.Summary.Failed > 0 || slices.ContainsFunc(report.Findings, func(finding batch.Remark) bool { return yamlfn.IsFailure(finding.Reason) })
}

func save(ctx context.Context, in *input, run *preview.Preview, report batch.Report, path string) error {
	if report.Summary.Failed > 0 {
		return errors.New("the plan was not saved, since it has failures; mend them, or leave those objects out with names or -l")
	}
	id, err := in.live.ID(ctx)
	if err != nil {
		return err
	}
	if former := in.function.Former; former != nil {
		in.saved.Values = settingsfile.Of("", in.saved.Values).With(loaded.FormerVariable, former.String()).Values
	}
	file := approval.File{
		Function: in.Function, Cluster: approval.Cluster{ID: id, Name: in.Source}, Settings: in.saved, Began: run.Began.UTC().Truncate(time.Second),
		Totals: report.Totals, Changes: approval.Entries(run, report),
	}
	return file.Write(path)
}

func previewOf(ctx context.Context, f *loaded.Function, cluster kube.Client, selection batch.Selection) (*preview.Preview, error) {
	run, err := preview.New(f, cluster)
	if err != nil {
		return nil, err
	}
	return run, run.Work(ctx, selection)
}
