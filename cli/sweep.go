package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/approval"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
)

// exitSkipped says that nothing failed, but that a part of a saved plan was not carried out.
const exitSkipped = 3

type sweepOptions struct {
	connection     *connectionFlags
	settings       settingsFlags
	selector, plan string
	yes            bool
	patience       time.Duration
	output         *outputFormat
}

func (o offer) sweepCommand() *cobra.Command {
	var options sweepOptions
	command := &cobra.Command{
		Use:   "sweep {FUNCTION [[NAMESPACE/]NAME...] | --plan FILE}",
		Short: "Do a function's work once, with no Knative",
		Long: "Do a function's work once, with your rights and no Knative. It shows the totals and asks first.\n" +
			"It writes even if the mode is report, but not during a pause. It is safe to interrupt and run again.\n" +
			"Your answer, or a saved plan, approves the removals that it showed. --yes alone leaves them to the brake.\n" +
			"The exit code is 1 if anything failed or was braked, and 3 if a part of a saved plan was skipped.",
		Example: `  clusterfn sweep annotate-pv
  clusterfn sweep annotate-pv pvc-1 pvc-2
  clusterfn sweep --plan change.plan.json --yes -o json >receipt.json
  clusterfn sweep annotate-pv --set CLUSTERFN_MAPPINGS= --set CLUSTERFN_ROLLBACK=cinder --yes`,
		ValidArgsFunction: o.complete(false),
		RunE: func(command *cobra.Command, args []string) error {
			s := &sweepSession{sweepOptions: options, command: command, talk: command.OutOrStdout()}
			if *options.output == asJSON {
				s.talk = command.ErrOrStderr()
			}
			switch err := emptyFlag(command, "selector", "plan"); {
			case err != nil:
				return err
			case options.plan != "":
				return s.ofPlan(o, args)
			case len(args) == 0:
				return errors.New("name a function, or give a saved plan with --plan")
			default:
				return s.ofSelection(o, args[0], args[1:])
			}
		},
	}
	command.Flags().BoolVarP(&options.yes, "yes", "y", false, "do not ask")
	command.Flags().DurationVar(&options.patience, "wait", 10*time.Minute, "how long to follow work that waits, such as a drain")
	command.Flags().StringVar(&options.plan, "plan", "", "make only the changes that plan --out saved in this file")
	addSelectorFlag(command, &options.selector)
	options.output, options.connection = addOutputFlag(command), addConnectionFlags(command)
	options.settings.addTo(command)
	return command
}

type sweepSession struct {
	sweepOptions
	command *cobra.Command
	// talk takes the text for people, which must stay out of the JSON.
	talk     io.Writer
	cluster  *deployed.Cluster
	function *loaded.Function
	receipt  receipt
	// store is where removals are counted, and stored is what it held at the start.
	store  state.Store
	stored state.State
}

func (s *sweepSession) ofSelection(o offer, name string, names []string) error {
	ctx := s.command.Context()
	cluster, settings, f, err := o.live(ctx, name, s.connection, s.settings, false)
	if err != nil {
		return err
	}
	if err := s.begin(cluster, f, headingOf(f, cluster.String(), settings)); err != nil {
		return err
	}
	selection, err := batch.Select(ctx, f, cluster, names, s.selector)
	if err != nil {
		return err
	}
	if selection == nil {
		if err := includeLeftovers(s.command, cluster, f); err != nil {
			return err
		}
	}
	planned, err := previewOf(ctx, f, cluster, selection)
	if err != nil {
		return err
	}
	// Only a look at everything can show that nothing else is held back by the brake.
	whole := selection == nil && len(planned.Failures) == 0
	if len(planned.Changes) == 0 {
		return errors.Join(s.settleBrake(planned.Result, whole), s.conclude(planned.Result, nil))
	}
	r := review{out: s.talk, result: planned.Result, report: planned.Report(nil)}
	r.totals("to change")
	if !s.yes {
		r.removals(batch.Sorted(planned.Removals))
	}
	r.line(plain, "%s", r.report.Summary.Line("to change"))
	if outlook := planned.Outlook(f, s.stored.Ledger(), time.Now()); outlook.Stopped && !s.yes {
		r.line(red, "The brake would stop these %d removals. Answering yes approves them.", outlook.Due)
	}
	if err := s.confirm(); err != nil {
		return err
	}
	if err := s.settleBrake(planned.Result, whole); err != nil {
		return err
	}
	return s.run(len(planned.Visited), func(run *batch.Batch) error {
		err := run.Work(ctx, selection)
		if err != nil {
			for _, fate := range r.report.Objects {
				run.Expected[fate.Ref] = true
			}
		}
		return err
	})
}

func (s *sweepSession) ofPlan(o offer, args []string) error {
	ctx := s.command.Context()
	if len(args) > 1 || s.selector != "" || s.settings.file != "" || s.settings.set != nil {
		return errors.New("a saved plan has its own objects and settings, so it takes no names, -l, --settings or --set")
	}
	file, err := approval.Read(s.plan)
	if err != nil {
		return err
	}
	if len(args) == 1 && args[0] != file.Function {
		if chosen, _ := o.choose(args[0], nil); chosen.Name != file.Function {
			return fmt.Errorf("%s: is a plan for %s, not %s", s.plan, file.Function, args[0])
		}
	}
	settings := file.Settings.Restore("the settings saved in " + s.plan)
	function, err := functionfile.FindSaved(o, file.Function, settings)
	if err != nil {
		return fmt.Errorf("%s: %w", s.plan, err)
	}
	f, err := settings.Load(function)
	if err != nil {
		return err
	}
	if namespace := s.connection.namespace; namespace != "" && namespace != f.Namespace {
		return fmt.Errorf("%s: was made for the function in the namespace %s, not %s; leave -n out, or plan again", s.plan, f.Namespace, namespace)
	}
	cluster, err := s.connection.Connect()
	if err != nil {
		return err
	}
	if id, err := cluster.ID(ctx); err != nil {
		return err
	} else if id != file.Cluster.ID {
		return fmt.Errorf("%s: was made in %s, and %s is another cluster; choose the right one with --context, or plan again", s.plan, file.Cluster.Name, cluster)
	}
	noteIfSole(ctx, cluster, f)
	f.DeployedReadsSecrets = deployedReadsSecrets(ctx, cluster, f)
	if err := s.begin(cluster, f, headingOf(f, cluster.String(), settings)); err != nil {
		return err
	}
	approved, err := approval.Check(ctx, file, f, cluster)
	if err != nil {
		return fmt.Errorf("%s: %w", s.plan, err)
	}

	if !file.HasSources() {
		warn(s.command, "An earlier release saved %s, so its times and its values from Secrets cannot be compared.", s.plan)
	}
	standing, skipped := approved.Standing()
	r := review{out: s.talk}
	s.yes = s.yes || standing.ToChange == 0
	if !s.yes {
		r.withheld(skipped)
	}
	r.line(plain, "The plan of %s has %d objects: %d to change, %d done already, %d to skip.",
		file.Made.Format(time.RFC3339), len(file.Changes), standing.ToChange, standing.Done, standing.Skipped)
	s.receipt.Plan = s.plan
	if err := s.confirm(); err != nil {
		return err
	}
	if removals := approved.Removals(); len(removals) > 0 {
		if err := approve(s.command, cluster, s.store, removals, false); err != nil {
			return err
		}
	}
	return s.run(standing.ToChange+standing.Done, func(run *batch.Batch) (err error) {
		s.receipt.Undone, err = approved.Run(ctx, run)
		return err
	})
}

func (s *sweepSession) begin(cluster *deployed.Cluster, f *loaded.Function, h heading) error {
	s.cluster, s.function, s.receipt = cluster, f, receipt{heading: h, Started: time.Now().UTC().Truncate(time.Second)}
	review{out: s.talk}.line(plain, "Sweep of %s in %s, with %s.", f.Name, cluster, h.Settings)
	ctx := s.command.Context()
	if err := maySweep(ctx, cluster, f); err != nil {
		return err
	}
	s.store = storeFor(ctx, cluster, f)
	var err error
	s.stored, err = s.store.Read(ctx)
	return err
}

func (s *sweepSession) confirm() error {
	if !s.yes && !confirmed(s.command, s.talk, fmt.Sprintf("Make these changes in %s?", s.cluster)) {
		return errNotConfirmed
	}
	return nil
}

// run does the work, which is expected to visit about this many objects.
func (s *sweepSession) run(objects int, work func(*batch.Batch) error) error {
	run := batch.New(s.function, batch.Options{
		Cluster: batch.FinishingWrites(s.cluster), State: s.store.Cluster, Watcher: s.cluster, FieldManager: deployed.FieldManager,
	})
	var finish func()
	run.Patience = s.patience
	run.Progress, finish = progress(s.command, objects)
	err := work(run)
	finish()
	if len(run.Troubles) > 0 {
		warn(s.command, "%v", run.Troubles[0])
	}
	return s.conclude(run.Result, err)
}
