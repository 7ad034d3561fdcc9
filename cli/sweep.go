package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/operator/batch"
	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/pod/engine"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// shownChanges is how many changed objects are listed before the user is asked to confirm.
const shownChanges = 10

type sweepOptions struct {
	connection *connectionFlags
	settings   settingsFlags
	yes        bool
	patience   time.Duration
}

func (o offer) sweepCommand() *cobra.Command {
	var options sweepOptions
	command := &cobra.Command{
		Use:   "sweep FUNCTION",
		Short: "Do a function's work once, with no Knative",
		Long: "Do a function's work once, with your rights and no Knative. It shows a summary and asks first.\n" +
			"It writes even if the mode is report, but not during a pause. It is safe to interrupt and run again.",
		Example: `  clusterfn sweep annotate-pv
  clusterfn sweep annotate-pv --set CLUSTERFN_MAPPINGS= --set CLUSTERFN_ROLLBACK=cinder --yes`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: o.complete(false),
		RunE:              func(command *cobra.Command, args []string) error { return o.sweep(command, args[0], options) },
	}
	command.Flags().BoolVarP(&options.yes, "yes", "y", false, "do not ask")
	command.Flags().DurationVar(&options.patience, "wait", 10*time.Minute, "how long to follow work that waits, such as a drain")
	options.connection = addConnectionFlags(command)
	options.settings.addTo(command)
	return command
}

func (o offer) sweep(command *cobra.Command, name string, options sweepOptions) error {
	ctx := command.Context()
	cluster, settings, f, err := o.live(ctx, name, options.connection, options.settings, false)
	if err != nil {
		return err
	}
	say(command, "Sweep of %s in %s, with %s.", name, cluster, settings.Name)
	if err := maySweep(ctx, cluster, f); err != nil {
		return err
	}
	planned, err := previewOf(ctx, f, cluster, nil)
	if err != nil {
		return err
	}
	if planned.Summary.Changed == 0 {
		return conclude(command, planned)
	}
	for _, object := range planned.Changed[:min(shownChanges, len(planned.Changed))] {
		object.Diff = ""
		printChanges(command, []batch.Changed{object})
	}
	if more := len(planned.Changed) - shownChanges; more > 0 {
		say(command, "... and %d more; clusterfn plan shows each.", more)
	}
	say(command, "%s", planned.Summary.Line("to change"))
	if !options.yes && !confirmed(command, fmt.Sprintf("Make these changes in %s?", cluster)) {
		return errors.New("not confirmed, so nothing was changed; answer yes, or give --yes")
	}

	run := batch.New(f, engine.Options{Cluster: cluster, Watcher: cluster})
	var finish func()
	run.Patience = options.patience
	run.Progress, finish = progress(command, planned.Summary.Objects)
	err = run.Sweep(ctx)
	finish()
	if len(run.Troubles) > 0 {
		warn(command, "%v", run.Troubles[0])
	}
	switch {
	case err != nil:
		return fmt.Errorf("interrupted after changing %d objects; run it again to go on", len(run.Changes))
	case run.Withheld > 0:
		return fmt.Errorf("paused after changing %d objects; resume %s, and run it again", len(run.Changes), name)
	}
	return conclude(command, run.Report(nil))
}

func conclude(command *cobra.Command, report batch.Report) error {
	printRemarks(command, report)
	say(command, "%s", report.Summary.Line("changed"))
	if report.Summary.Failed > 0 {
		return exitError(1)
	}
	return nil
}

// maySweep returns an error during a pause, or if the deployed function would undo the work.
func maySweep(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) error {
	state, err := engine.ReadState(ctx, cluster, f)
	if err != nil {
		return err
	}
	if state.IsPaused() {
		return fmt.Errorf("%s is paused; run clusterfn resume %[1]s first", f.Name)
	}
	return uncontested(ctx, cluster, f)
}

func uncontested(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) error {
	if f.Contradicts == nil {
		return nil
	}
	settings, err := cluster.Settings(ctx, f.Namespace, f.Name)
	if err != nil {
		return fmt.Errorf("cannot tell whether the deployed function would undo this: %w", err)
	}
	if settings == nil || loaded.ParseMode(settings.Values["CLUSTERFN_MODE"]) == loaded.Report {
		return nil
	}
	if err := f.Contradicts(settings.Settings()); err != nil {
		return fmt.Errorf("the deployed %s would undo this: %w", f.Name, err)
	}
	return nil
}

func confirmed(command *cobra.Command, question string) bool {
	fmt.Fprint(command.OutOrStdout(), terminal.Line(question), " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-command.Context().Done():
		return false
	}
}

// progress draws a bar on a terminal. Elsewhere, as in a Job's log, it prints a line for each tenth.
func progress(command *cobra.Command, total int) (report func(visited int), finish func()) {
	if terminal.Is(command.ErrOrStderr()) {
		bar := progressbar.NewOptions(max(total, 1), progressbar.OptionSetWriter(command.ErrOrStderr()),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
		return func(visited int) { _ = bar.Set(min(visited, total)) }, func() { _ = bar.Clear() }
	}
	step, shown := max(total/10, 1), 0
	return func(visited int) {
		if visited >= shown+step {
			shown = visited
			warn(command, "%d of %d", visited, total)
		}
	}, func() {}
}
