package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/doctor"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
)

func (o offer) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor [FUNCTION...]",
		Short: "Check an installation, and give the cure for each failure",
		Long: "Check the named functions, or all that are installed. It says what your rights did not let it check.\n" +
			"It changes nothing, unless it sends a probe. The exit code is 1 if a check failed.",
		Example: `  clusterfn doctor --wait
  clusterfn doctor --probe
  clusterfn doctor node-maintenance -o json`,
		ValidArgsFunction: o.complete(true),
	}
	output, connection := addOutputFlag(command), addConnectionFlags(command)
	probe := command.Flags().Bool("probe", false, "send each function a harmless event, and say where it stops and how long it took")
	search := command.Flags().Bool("search", true, "list every kind, to find children that a function no longer declares")
	pushTo := command.Flags().String("push", "", "the URL of a Prometheus Pushgateway, which is sent each function's gauges")
	limit := command.Flags().Duration("wait", 0, "check again until nothing fails, for up to this long")
	command.Flags().Lookup("wait").NoOptDefVal = "5m"
	command.RunE = func(command *cobra.Command, names []string) error {
		for _, name := range names {
			if _, err := time.ParseDuration(name); err == nil && *limit > 0 {
				return fmt.Errorf("write the time with an equals sign: --wait=%s", name)
			}
		}
		picked, err := o.pick(names, connection)
		if err != nil {
			return err
		}
		request := doctor.Request{Namespace: connection.home(), Offered: o, Named: len(names) > 0, Search: *search, Repeats: *limit > 0, Probe: *probe}
		if *pushTo != "" {
			if request.Pushgateway, err = url.Parse(*pushTo); err != nil || request.Pushgateway.Host == "" {
				return errors.New("--push: give a URL, such as http://pushgateway.monitoring:9091") // The value may hold a password.
			}
		}
		cluster, err := connection.Connect()
		if err != nil {
			return err
		}
		request.Functions = toExamine(command, cluster, request, picked)
		results, err := examine(command, cluster, request, *limit)
		if err != nil {
			return err
		}
		if *output == asJSON {
			err = printJSON(command, struct {
				Context string          `json:"context"`
				Checks  []doctor.Result `json:"checks"`
			}{cluster.Context, results})
		} else {
			say(command, "Checks of the namespace %s in %s.", connection.home(), cluster)
			printResults(command, results)
		}
		if err == nil && len(doctor.Failures(results)) > 0 {
			return exitError(1)
		}
		return err
	}
	return command
}

// toExamine adds the deployed functions in YAML, unless some were named. The doctor checks what is deployed, so it
// warns of a named file that differs from that.
func toExamine(command *cobra.Command, cluster *deployed.Cluster, request doctor.Request, picked []functionfile.Choice) (all []functions.Function) {
	for _, chosen := range picked {
		all = append(all, chosen.Function)
		if chosen.File == nil {
			continue
		}
		if settings, _ := cluster.Settings(command.Context(), request.Namespace, chosen.Name); settings != nil {
			if text, err := settings.Read(settings.Values[yamlfn.FileVariable]); err == nil && !bytes.Equal(text, chosen.File.Text()) {
				warn(command, "The deployed %s is not this file, and is what is checked. To deploy the file, render and apply the manifests again.", chosen.Name)
			}
		}
	}
	if request.Named {
		return all
	}
	names, _ := cluster.InYAML(command.Context(), request.Namespace) // The checks report a cluster that cannot be read.
	for _, name := range names {
		all = append(all, yamlfn.Named(name))
	}
	return all
}

func examine(command *cobra.Command, cluster *deployed.Cluster, request doctor.Request, limit time.Duration) ([]doctor.Result, error) {
	if limit <= 0 {
		return doctor.Examine(command.Context(), cluster, request)
	}
	told := 0
	return doctor.Await(command.Context(), cluster, request, limit, func(failures []doctor.Result) {
		if len(failures) != told {
			told = len(failures)
			warn(command, "Waiting for %s. Checks that still fail: %d.", failures[0].Check, told)
		}
	})
}

func printResults(command *cobra.Command, results []doctor.Result) {
	counts := map[doctor.Status]int{}
	for i, result := range results {
		if i == 0 || result.Function != results[i-1].Function {
			say(command, "%s", cmp.Or(result.Function, "cluster"))
		}
		counts[result.Status]++
		if result.Detail != "" {
			result.Check += ": " + result.Detail
		}
		say(command, "  %-9s %s", result.Status, result.Check)
		if result.Cure != "" {
			say(command, "  %-9s %s", "", result.Cure)
		}
	}
	say(command, "%d ok, %d to note, %d unchecked, %d failed.", counts[doctor.OK], counts[doctor.Noted], counts[doctor.Unchecked], counts[doctor.Failed])
}
