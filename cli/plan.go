package cli

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/operator/batch"
	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/operator/preview"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

type planOptions struct {
	connection *connectionFlags
	settings   settingsFlags
	files      []string
	output     *outputFormat
}

// planReport is the JSON of a plan.
type planReport struct {
	Function string `json:"function"`
	Source   string `json:"source"`
	Settings string `json:"settings"`
	batch.Report
}

func (o offer) planCommand() *cobra.Command {
	var options planOptions
	command := &cobra.Command{
		Use:   "plan FUNCTION [[NAMESPACE/]NAME...]",
		Short: "Show what a function would change, and write nothing",
		Long: "Show what a function would change, in a live cluster or in files. It needs only the right to read.\n" +
			"The exit code is 0 for no changes, 1 for changes and 2 for an error.",
		Example: `  clusterfn plan annotate-pv
  clusterfn plan annotate-pv pvc-1 pvc-2 -o json
  kubectl get pv,csidriver -o yaml | clusterfn plan annotate-pv -f -`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: o.complete(false),
		Annotations:       map[string]string{exitsLikeDiff: "true"},
		RunE:              func(command *cobra.Command, args []string) error { return o.plan(command, args[0], args[1:], options) },
	}
	command.Flags().StringArrayVarP(&options.files, "filename", "f", nil, "read objects from a file, a folder or - in place of a cluster; 64 MiB in all")
	options.output, options.connection = addOutputFlag(command), addConnectionFlags(command)
	options.settings.addTo(command)
	return command
}

func (o offer) plan(command *cobra.Command, name string, names []string, options planOptions) error {
	ctx := command.Context()
	function, err := loaded.Find(o, name)
	if err != nil {
		return err
	}
	var live *deployed.Cluster
	if options.files == nil {
		if live, err = options.connection.connect(); err != nil {
			return err
		}
	}
	settings, err := options.connection.liveSettings(ctx, live, function, options.settings, true)
	if err != nil {
		return err
	}
	f, err := settings.Load(function)
	if err != nil {
		return err
	}

	report := planReport{Function: name, Source: strings.Join(options.files, ", "), Settings: settings.Name}
	var cluster kube.Client = live
	if live != nil {
		report.Source = live.String()
		if err := maySweep(ctx, live, f); err != nil && kube.Code(err) == 0 && !kube.Transient(err) {
			warn(command, "A sweep would be refused: %v", err)
		}
	} else if cluster, err = clusterOfFiles(command, f, options.files); err != nil {
		return err
	}
	if report.Report, err = previewOf(ctx, f, cluster, names); err != nil {
		return err
	}

	if *options.output == asJSON {
		err = printJSON(command, report)
	} else {
		say(command, "Plan for %s in %s, with %s.", name, report.Source, report.Settings)
		say(command, "")
		printChanges(command, report.Changed)
		printRemarks(command, report.Report)
		say(command, "%s", report.Summary.Line("to change"))
	}
	switch {
	case err != nil:
		return err
	case report.Summary.Failed > 0:
		return exitError(2)
	case report.Summary.Changed > 0:
		return exitError(1)
	}
	return nil
}

// previewOf previews the named objects, or a whole sweep.
func previewOf(ctx context.Context, f *loaded.Function, cluster kube.Client, names []string) (batch.Report, error) {
	run, err := preview.New(f, cluster)
	if err != nil {
		return batch.Report{}, err
	}
	if len(names) == 0 {
		err = run.Sweep(ctx)
	}
	for _, name := range names {
		keys, findErr := findKeys(ctx, f, cluster, name)
		err = cmp.Or(err, findErr, run.Run(ctx, func() error { return run.Wake(ctx, engine.Wake{Keys: keys}) }))
	}
	return run.Report(run.Diff), err
}

// findKeys resolves [NAMESPACE/]NAME to the objects of that name among all the function's chores. Without a
// namespace, it looks in all that the function serves.
func findKeys(ctx context.Context, f *loaded.Function, cluster kube.Client, text string) (keys []events.Key, _ error) {
	namespace, name := path.Split(text)
	var kinds []string
	for _, chore := range f.Chores {
		kinds = append(kinds, chore.Kind.Name)
		scopes := kube.Scopes(chore.Kind, chore.Namespaces)
		if namespace != "" && chore.Kind.Namespaced {
			scopes = []string{strings.TrimSuffix(namespace, "/")}
		}
		for _, scope := range scopes {
			query := functions.Query{Kind: chore.Kind, Namespace: scope, Labels: chore.Selector, Fields: fields.OneTermEqualSelector("metadata.name", name).String()}
			for page, err := range kube.Pages(ctx, cluster, query) {
				if err != nil {
					return nil, fmt.Errorf("cannot look for %q: %w", text, err)
				}
				for _, item := range page.Items {
					if ref := chore.Kind.Ref(kube.MetaOf(item).Namespace, name); loaded.Covers(chore.Namespaces, ref) {
						keys = append(keys, events.KeyOf(ref))
					}
				}
			}
		}
	}
	if keys == nil {
		return nil, fmt.Errorf("%s has no %s named %q", f.Name, strings.Join(kinds, " or "), text)
	}
	return keys, nil
}
