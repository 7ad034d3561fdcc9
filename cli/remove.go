package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/leftovers"
	"github.com/clusterfn/clusterfn/internal/command/uninstall"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

type removeOptions struct {
	connection *connectionFlags
	settings   settingsFlags
	children   string
	yes        bool
}

func (o offer) removeCommand() *cobra.Command {
	var options removeOptions
	command := &cobra.Command{
		Use:   "remove FUNCTION",
		Short: "Uninstall one function",
		Long: "Show what one function has in the cluster, ask, and delete it. Its namespace, its CRDs and all other functions stay.\n" +
			"So do its children, unless you say otherwise; installing it again takes them back. It refuses while a node is held.",
		Example: `  clusterfn remove node-maintenance
  clusterfn remove copy-pull-secret --children delete`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: o.complete(false),
		RunE:              func(command *cobra.Command, args []string) error { return o.remove(command, args[0], options) },
	}
	command.Flags().StringVar(&options.children, "children", "keep", "keep, or delete; a child that holds data first gets its notice")
	_ = command.RegisterFlagCompletionFunc("children", cobra.FixedCompletions([]string{"keep", "delete"}, cobra.ShellCompDirectiveNoFileComp))
	command.Flags().BoolVarP(&options.yes, "yes", "y", false, "do not ask")
	options.connection = addConnectionFlags(command)
	options.settings.addTo(command)
	return command
}

// removal is one run of clusterfn remove.
type removal struct {
	removeOptions
	review
	command  *cobra.Command
	cluster  *deployed.Cluster
	function *loaded.Function
	found    *uninstall.Installation
}

func (o offer) remove(command *cobra.Command, name string, options removeOptions) (err error) {
	if options.children != "keep" && options.children != "delete" {
		return fmt.Errorf("--children %q: use keep or delete", options.children)
	}
	ctx := command.Context()
	r := &removal{removeOptions: options, review: review{out: command.OutOrStdout()}, command: command}
	if r.cluster, err = options.connection.Connect(); err != nil {
		return err
	}
	if r.function, err = r.load(o, name); err != nil {
		return err
	}
	f := r.function
	stored, err := f.Store(r.cluster).Read(ctx)
	if err != nil {
		return err
	}
	f.SoleInstallation = r.cluster.IsSole(ctx, f)
	if r.found, err = uninstall.Find(ctx, r.cluster, f); err != nil {
		return err
	}
	if len(r.found.Parts)+len(r.found.Groups)+len(r.found.Strays)+len(r.found.Noticed) == 0 {
		return fmt.Errorf("%s has nothing in the namespace %s of %s; correct the name, or give its namespace with -n", f.Name, f.Namespace, r.cluster)
	}
	notes, err := r.check()
	if err != nil {
		return err
	}
	if release := r.found.HelmRelease(); release != "" {
		return fmt.Errorf("the Helm release %s runs %s, and would bring it back. Upgrade that with --set functions.%[2]s.enabled=false, and then run this again", release, f.Name)
	}
	clearing := r.found.Clearing(options.children == "delete")
	if err := r.show(clearing, notes); err != nil {
		return err
	}
	if !options.yes && !confirmed(command, r.out, fmt.Sprintf("Remove %s from %s?", f.Name, r.cluster)) {
		return errNotConfirmed
	}
	if err := r.stop(stored); err != nil {
		return err
	}
	return r.finish(clearing)
}

// load takes as much of the function as there is. One that cannot start, or is half gone, must be removable too.
func (r *removal) load(o offer, name string) (*loaded.Function, error) {
	chosen, err := o.choose(name, r.connection)
	if err != nil && yamlfn.CheckName(name) != nil {
		return nil, err
	}
	if err == nil {
		name = chosen.Name
		if settings, err := r.connection.liveSettings(r.command.Context(), r.cluster, chosen, r.settings, false); err == nil {
			if f, err := settings.Load(chosen.Function); err == nil {
				return f, nil
			}
		}
	}
	function, err := loaded.Find(o, name)
	if err != nil {
		function = functions.Function{Name: name, Declare: func(config.Settings) (functions.Declaration, error) { return functions.Declaration{}, nil }}
	}
	settings, err := r.connection.liveSettings(r.command.Context(), nil, functionfile.Choice{Function: function}, r.settings, false)
	if err != nil {
		return nil, err
	}
	return settings.Load(function)
}

// check returns what people should know before the function goes, or an error if it must not go yet.
func (r *removal) check() (notes []string, _ error) {
	runs := slices.ContainsFunc(r.found.Parts, func(part deployed.Found) bool { return part.Ref.Kind == functions.ServiceAccounts })
	if r.function.BeforeRemoval == nil || !runs {
		return nil, nil
	}
	findings, err := r.function.BeforeRemoval(r.command.Context(), r.cluster.View())
	if err != nil {
		return nil, fmt.Errorf("cannot tell whether %s is in use: %w", r.function.Name, err)
	}
	var warnings []string
	for _, finding := range findings {
		if finding.Warning {
			warnings = append(warnings, finding.Message)
		} else {
			notes = append(notes, finding.Message)
		}
	}
	if warnings != nil {
		return nil, fmt.Errorf("%s is in use, so nothing was removed:\n%s", r.function.Name, terminal.Some(warnings, "\n", maxNamed))
	}
	return notes, nil
}

func (r *removal) show(clearing *loaded.Function, notes []string) error {
	planned, err := previewOf(r.command.Context(), clearing, r.cluster, nil)
	if err != nil {
		return err
	}
	r.line(plain, "Removal of %s from the namespace %s in %s.", r.function.Name, r.function.Namespace, r.cluster)
	for _, group := range r.found.Groups {
		r.line(red, "take it out of the group %s, whose pod then starts anew", group.Name)
	}
	for _, part := range r.found.Parts {
		r.line(red, "delete %s", part.Ref)
	}
	for _, changed := range planned.Report(nil).Changed {
		r.line(red, "%s %s: %s", changed.Changes[0].Verb, changed.Object, changed.Changes[0].Summary)
	}
	kept := slices.DeleteFunc(slices.Clone(r.found.Strays), func(child deployed.Found) bool {
		_, due := planned.Removals[child.Ref]
		return due
	})
	if len(kept) > 0 {
		r.line(plain, "Children that stay, %d in all: %s", len(kept), leftovers.Names(kept))
	}
	if len(r.found.Unlisted) > 0 {
		r.line(yellow, "You may not list %d kinds, so it may have more children.", len(r.found.Unlisted))
	}
	for _, note := range notes {
		r.line(yellow, "%s", note)
	}
	return nil
}

// stop pauses the function, so that it neither makes its children again nor takes a node after the check.
func (r *removal) stop(stored state.State) error {
	ctx, store := r.command.Context(), r.function.Store(r.cluster)
	if len(r.found.Parts) == 0 || stored.IsPaused() {
		return nil
	}
	if err := pause(r.command, r.cluster, r.function, "clusterfn remove"); err != nil {
		return err
	}
	if _, err := r.check(); err != nil {
		return errors.Join(err, store.SetPaused(ctx, false))
	}
	return nil
}

func (r *removal) finish(clearing *loaded.Function) error {
	ctx := r.command.Context()
	run := batch.New(clearing, batch.Options{Cluster: r.cluster, State: memory.New(time.Now), FieldManager: deployed.FieldManager})
	err := run.Sweep(ctx)
	r.result, r.report = run.Result, run.Report(nil)
	r.remarks()
	if err == nil && len(run.Failures) > 0 {
		err = errors.New("some of its children or notices could not be removed")
	}
	if err == nil {
		err = r.found.Remove(ctx)
	}
	if err != nil {
		return fmt.Errorf("%w. %s is paused; run this again to go on", err, r.function.Name)
	}
	r.line(plain, "Removed %s.", r.function.Name)
	for _, group := range r.found.Groups {
		r.line(yellow, "The manifests of the group %s would bring it back. Delete the folder %s from them, and render and apply the group again.", group.Name, r.function.Name)
	}
	if len(run.Waits) > 0 {
		r.line(yellow, "Children that are not deleted yet: %d. When their wait is over, run: %s --children delete", len(run.Waits), r.function.Command("remove"))
	}
	return nil
}
