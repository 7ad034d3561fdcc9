package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

type devOptions struct {
	connection     *connectionFlags
	settings       settingsFlags
	sandbox, write bool
	sweepPeriod    time.Duration
}

// devSession is one run of clusterfn dev. Exactly one of live (the user's cluster) and own (a sandbox) is set.
type devSession struct {
	devOptions
	command *cobra.Command
	live    *deployed.Cluster
	own     *sandbox.Cluster
	running sync.WaitGroup
}

func (o offer) devCommand() *cobra.Command {
	var options devOptions
	command := &cobra.Command{
		Use:   "dev [FUNCTION...]",
		Short: "Run functions on this machine, with no Knative",
		Long: "Run the named functions, or the first, on this machine. A local source posts CloudEvents to them.\n" +
			"A function that is named by its file is loaded again whenever that is saved.\n" +
			"On a real cluster they only report, and write nothing, unless you give both --context and --write.",
		Example: `  clusterfn dev --sandbox
  clusterfn dev node-maintenance --context staging --write`,
		ValidArgsFunction: o.complete(true),
		RunE:              func(command *cobra.Command, names []string) error { return o.dev(command, names, options) },
	}
	flags := command.Flags()
	flags.BoolVar(&options.sandbox, "sandbox", false, "start a throwaway etcd and kube-apiserver, found through KUBEBUILDER_ASSETS")
	flags.BoolVar(&options.write, "write", false, "write to the cluster that --context names")
	flags.DurationVar(&options.sweepPeriod, "sweep-every", 0, "the time between sweeps (default CLUSTERFN_SWEEP_PERIOD)")
	options.connection = addConnectionFlags(command)
	options.settings.addTo(command)
	command.MarkFlagsMutuallyExclusive("sandbox", "context")
	return command
}

func (o offer) dev(command *cobra.Command, names []string, options devOptions) (err error) {
	connection := options.connection
	if options.sandbox {
		connection = nil
	}
	picked, err := o.pick(names, connection)
	if len(names) == 0 {
		picked = picked[:1]
	}
	if err := errors.Join(err, options.settings.fitFor(picked)); err != nil {
		return err
	}
	s := &devSession{devOptions: options, command: command}
	switch {
	case command.Flags().Changed("sweep-every") && options.sweepPeriod < time.Second:
		return errors.New("--sweep-every must be a second or more")
	case options.sandbox:
		if s.own, err = sandbox.Start(); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, s.own.Stop()) }()
	case options.write && options.connection.CurrentContext == "":
		return errors.New("--write needs --context, so that the cluster is named and not merely current")
	default:
		if s.live, err = options.connection.Connect(); err != nil {
			return err
		}
	}

	ctx, stop := context.WithCancel(command.Context())
	defer s.running.Wait()
	defer stop()
	for _, function := range picked {
		if err := s.follow(ctx, o, function); err != nil {
			return err
		}
	}
	switch {
	case s.own != nil:
		say(command, "The sandbox is up. Ctrl-C removes it. In another shell: export KUBECONFIG=%s", s.own.Kubeconfig)
	case options.write:
		say(command, "WRITING to %s. Ctrl-C stops.", s.live)
	default:
		say(command, "Watching %s, and writing nothing. To write, give --context and --write. Ctrl-C stops.", s.live)
	}
	<-ctx.Done()
	return nil
}

// prepared is a function that has passed its checks.
type prepared struct {
	*loaded.Function
	settings settingsfile.File
}

func (s *devSession) prepare(ctx context.Context, function functionfile.Choice) (prepared, error) {
	settings, err := s.connection.liveSettings(ctx, s.live, function, s.settings, !s.write)
	if err != nil {
		return prepared{}, err
	}
	if err := s.connection.checkFields(function, settings); err != nil {
		return prepared{}, err
	}
	settings = settings.With("CLUSTERFN_SELF_URL", "") // A deployed Service must not be kept awake.
	settings = settings.With(loaded.GroupVariable, "")
	settings = settings.With("CLUSTERFN_RUNTIME", string(loaded.Knative)) // The source is this command's, so that it can show each event.
	if s.sweepPeriod > 0 {
		settings = settings.With("CLUSTERFN_SWEEP_PERIOD", s.sweepPeriod.String())
	}
	f, err := settings.Load(function.Function)
	if err != nil {
		return prepared{}, err
	}
	if s.live != nil && s.write {
		if err := uncontested(ctx, s.live, f); err != nil {
			return prepared{}, err
		}
	}
	return prepared{f, settings}, nil
}

// start runs a function. stop returns once it has ended, and is never nil.
func (s *devSession) start(ctx context.Context, ready prepared) (stop func(), err error) {
	f, settings := ready.Function, ready.settings
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	stop = func() {
		cancel()
		running.Wait()
	}
	defer func() {
		if err != nil {
			stop()
		}
	}()
	var accounts sandbox.Accounts
	if s.live != nil {
		accounts = sandbox.Accounts{AsFunction: s.live.Config, AsSource: s.live.Config}
	} else if accounts, err = s.own.Install(ctx, f); err != nil {
		return stop, fmt.Errorf("cannot install %s in the sandbox: %w", f.Name, err)
	}

	readOnly := s.live != nil && !s.write
	if readOnly {
		f.Mode = loaded.Report
	}
	log := slog.New(slog.NewTextHandler(s.command.ErrOrStderr(), &slog.HandlerOptions{Level: f.LogLevel}))
	url, served, err := local.Serve(ctx, f.Function, host.Options{Settings: new(settings.Settings()), Cluster: accounts.AsFunction, Log: log, ReadOnly: readOnly})
	if err != nil {
		return stop, err
	}
	running.Go(func() {
		if err := served(); err != nil {
			log.Error("stopped", "error", err)
		}
	})
	fed, err := local.Feed(ctx, accounts.AsSource, f.Watches, url, log)
	if err != nil {
		return stop, err
	}
	running.Go(fed)
	running.Go(func() {
		wait.UntilWithContext(ctx, func(ctx context.Context) { local.Deliver(ctx, url, events.Ping(source.Name), log) }, f.SweepPeriod)
	})
	say(s.command, "%s runs at %s in %s mode, with %s.", f.Name, url, f.Mode, settings.Name)
	return stop, nil
}
