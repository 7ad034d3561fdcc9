package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/replay/cases"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

type replayOptions struct {
	update, faults bool
	exploration    cases.Exploration
	// schedules counts those that ran.
	schedules int
	// used holds the files that cases have read.
	used map[string]bool
}

func (o offer) replayCommand() *cobra.Command {
	var options replayOptions
	command := &cobra.Command{
		Use:   "replay PATH...",
		Short: "Run replay cases in memory, with no cluster",
		Long:  "Run replay cases in memory, with no cluster. A PATH is a case of up to 16 MiB, or a folder of *.case.yaml or *.case.yml files.",
		Example: `  clusterfn replay functions/annotatepv/testdata
  clusterfn replay --update incident.case.yaml
  clusterfn replay --faults incident.case.yaml
  clusterfn replay --pairs 100 incident.case.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error { return o.replay(command, paths, &options) },
	}
	flags := command.Flags()
	flags.BoolVar(&options.update, "update", false, "rewrite each expectation to what happens")
	flags.BoolVar(&options.faults, "faults", false, "also run each case under every single fault")
	flags.StringVar(&options.exploration.Only, "fault", "", "run only this fault, as a failure prints it, or only faults of this kind")
	flags.IntVar(&options.exploration.Pairs, "pairs", 0, "also run each case under this many random pairs of faults; implies --faults")
	flags.IntVar(&options.exploration.Seed, "seed", 1, "the seed that orders interleaved replicas and picks the pairs")
	return command
}

func (o offer) replay(command *cobra.Command, paths []string, options *replayOptions) error {
	if options.exploration.Pairs < 0 {
		return errors.New("--pairs must not be negative")
	}
	files, skipped, err := cases.Find(paths...)
	if err != nil {
		return err
	}
	// Which files the cases use is known only once they are read.
	options.used = map[string]bool{}
	defer func() {
		unused := slices.DeleteFunc(skipped, func(file string) bool { return options.used[file] })
		warnOfSkipped(command, "files not named *.case.yaml or *.case.yml", unused)
	}()
	options.faults = options.faults || options.exploration.Only != "" || options.exploration.Pairs > 0
	failed := 0
	for _, file := range files {
		if verdict, err := o.replayOne(command.Context(), file, options); err != nil {
			failed++
			say(command, "FAIL    %s", file)
			fmt.Fprint(command.OutOrStdout(), terminal.Indent("  ", terminal.Lines(err.Error())))
		} else {
			say(command, "%-7s %s", verdict, file)
		}
		if err := command.Context().Err(); err != nil {
			return err
		}
	}
	if options.faults {
		say(command, "%d fault schedules", options.schedules)
	}
	say(command, "%d passed, %d failed", len(files)-failed, failed)
	switch {
	case failed > 0:
		return exitError(1)
	case options.exploration.Only != "" && options.schedules == 0:
		return errors.New("no schedule matches --fault; give it, and --seed, as a failure printed them")
	}
	return nil
}

func (o offer) replayOne(ctx context.Context, file string, options *replayOptions) (verdict string, _ error) {
	c, err := cases.Read(file, o)
	if err != nil {
		return "", err
	}
	for _, used := range c.Uses {
		options.used[used] = true
	}
	verdict = "ok"
	if !options.update {
		err = c.Run(ctx, cases.InMemory{})
	} else if changed, updateErr := c.Update(ctx); changed {
		verdict, err = "updated", updateErr
	} else {
		err = updateErr
	}
	if err != nil || !options.faults {
		return verdict, err
	}
	schedules, err := c.Explore(ctx, cases.InMemory{}, options.exploration)
	options.schedules += schedules
	return verdict, err
}
