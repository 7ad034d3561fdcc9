package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/command/recorder"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/cases"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

type recordOptions struct {
	connection *connectionFlags
	settings   settingsFlags
	output     string
	duration   time.Duration
	events     int
	sweep      bool
}

func (o offer) recordCommand() *cobra.Command {
	var options recordOptions
	command := &cobra.Command{
		Use:   "record FUNCTION",
		Short: "Save what happens in a cluster as a replay case",
		Long: "Watch a cluster until Ctrl-C, and save the events and the objects that the function reads as a replay case.\n" +
			"It writes nothing to the cluster, replaces Secret values with stand-ins, leaves out managedFields, and stops at 8 MiB.",
		Example: `  clusterfn record annotate-pv --for 5m -o incident.case.yaml
  clusterfn record node-maintenance --sweep --events 1`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: o.complete(false),
		RunE:              func(command *cobra.Command, args []string) error { return o.record(command, args[0], options) },
	}
	flags := command.Flags()
	flags.StringVarP(&options.output, "output", "o", "", "the new file to write (default FUNCTION.case.yaml)")
	flags.DurationVar(&options.duration, "for", 0, "stop after this long")
	flags.IntVar(&options.events, "events", 0, "stop after this many events")
	flags.BoolVar(&options.sweep, "sweep", false, "start with a sweep, which saves things as they are now")
	options.connection = addConnectionFlags(command)
	options.settings.addTo(command)
	return command
}

func (o offer) record(command *cobra.Command, name string, options recordOptions) error {
	if options.output == standardOutput {
		return errors.New("-o -: a recording needs a file, from which it is replayed; name a new one")
	}
	cluster, settings, f, err := o.live(command.Context(), name, options.connection, options.settings, true)
	if err != nil {
		return err
	}
	f.DeployedReadsSecrets = deployedReadsSecrets(command.Context(), cluster, f)
	recording, err := recorder.New(f, settings, cluster)
	if err != nil {
		return err
	}
	path := cmp.Or(options.output, f.Name+cases.Suffix)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("%w; name a new file with -o", err)
	}
	defer file.Close()

	cutShort := watchAndRecord(command.Context(), cluster, recording, options, func() {
		say(command, "Recording %s in %s, with %s. Ctrl-C stops and saves.", f.Name, cluster, settings.Name)
	})
	if recording.Events == 0 {
		return errors.Join(cmp.Or(cutShort, errors.New("no event came, so nothing was saved; --sweep records things as they are")), os.Remove(path))
	}
	text, unsettled := recording.Case(context.WithoutCancel(command.Context()), path)
	if _, err := file.Write(text); err != nil {
		return err
	}
	if unsettled != nil {
		return fmt.Errorf("saved %s with no expectations, since its replay fails: %w", path, unsettled)
	}
	say(command, "Events saved: %d. Run them with %s replay %s", recording.Events, command.Root().Name(), path)
	return errors.Join(cutShort, file.Close())
}

// watchAndRecord returns nil after Ctrl-C, --for or --events, and otherwise the error that stopped it.
func watchAndRecord(ctx context.Context, cluster kube.Watcher, recording *recorder.Recorder, options recordOptions, started func()) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	arrivals := make(chan event.Event, 1)
	if options.sweep {
		arrivals <- events.Ping(source.Name)
	}
	var problem atomic.Pointer[error]
	source.Start(ctx, cluster, recording.Watches(), func(e event.Event) {
		select {
		case arrivals <- e:
		case <-ctx.Done():
		}
	}, func(err error) { problem.Store(&err) })
	if atStart := problem.Load(); atStart != nil {
		return *atStart
	}
	started()
	if options.duration > 0 {
		defer time.AfterFunc(options.duration, stop).Stop()
	}
	for options.events == 0 || recording.Events < options.events {
		select {
		case <-ctx.Done():
			return nil
		case e := <-arrivals:
			if err := recording.Record(ctx, e); err != nil && ctx.Err() == nil {
				return err
			}
		}
	}
	return nil
}
