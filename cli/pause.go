package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

func (o offer) pauseCommand() *cobra.Command {
	return o.switchCommand(true, &cobra.Command{
		Use:     "pause FUNCTION",
		Short:   "Stop a function's writes at once",
		Long:    "Stop a function's writes at once, with no redeploy. It goes on reporting what it would change.",
		Example: "  clusterfn pause node-maintenance --reason 'storage incident'",
	})
}

func (o offer) resumeCommand() *cobra.Command {
	return o.switchCommand(false, &cobra.Command{
		Use:     "resume FUNCTION",
		Short:   "Let a paused function write again",
		Example: "  clusterfn resume node-maintenance",
	})
}

func (o offer) switchCommand(paused bool, command *cobra.Command) *cobra.Command {
	connection := addConnectionFlags(command)
	var reason string
	if paused {
		command.Flags().StringVar(&reason, "reason", "", "why; the doctor shows it, with your name and the time")
	}
	command.Args, command.ValidArgsFunction = cobra.ExactArgs(1), o.complete(false)
	command.RunE = func(command *cobra.Command, args []string) error {
		function, err := o.choose(args[0], connection)
		if err != nil && yamlfn.IsPath(args[0]) {
			return fmt.Errorf("%w\nA deployed function needs no file: give its name", err)
		} else if err != nil {
			return err
		}
		cluster, err := connection.Connect()
		if err != nil {
			return err
		}
		// The settings are not read: bad ones must not stand in the way of a pause.
		f := &loaded.Function{Function: function.Function, HostSettings: loaded.HostSettings{Namespace: connection.home()}}
		if paused {
			err = pause(command, cluster, f, reason)
		} else {
			err = f.Store(cluster).SetPaused(command.Context(), false)
		}
		if err != nil {
			return fmt.Errorf("%w; if %s is installed in another namespace, give it with -n", err, f.Name)
		}
		if paused {
			time.Sleep(state.Freshness) // Until then a running pass may go by its last read.
			say(command, "Paused %s in the namespace %s of %s. It sends no change that it decides on from now.", f.Name, f.Namespace, cluster)
		} else {
			say(command, "Resumed %s in the namespace %s of %s.", f.Name, f.Namespace, cluster)
			say(command, "Work goes on at the next event or sweep. To go on at once: %s sweep %s -n %s", command.Root().Name(), args[0], f.Namespace)
		}
		if settings, err := cluster.Settings(command.Context(), f.Namespace, f.Name); err == nil && settings == nil {
			warn(command, "%s has no Knative Service or Deployment in that namespace. If it runs in another, give that one with -n.", f.Name)
		}
		return nil
	}
	return command
}

func pause(command *cobra.Command, cluster *deployed.Cluster, f *loaded.Function, reason string) error {
	ctx := command.Context()
	if earlier, _ := f.Store(cluster).Read(ctx); earlier.IsPaused() {
		if warn(command, "It was already %s", earlier.DescribePause()); reason == "" {
			return nil // Keep the first pause's record.
		}
	}
	user, err := cluster.User(ctx)
	if err != nil && !kube.Transient(err) {
		warn(command, "The pause will not name you: %v", err)
	}
	return f.Store(cluster).Pause(ctx, user, reason)
}
