package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/operator/doctor"
)

func (o offer) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor [FUNCTION...]",
		Short: "Check an installation, and give the cure for each failure",
		Long: "Check the named functions, or all that are installed. It changes nothing, and says what your rights\n" +
			"did not let it check. The exit code is 1 if a check failed.",
		Example: `  clusterfn doctor
  clusterfn doctor node-maintenance -o json`,
		ValidArgsFunction: o.complete(true),
	}
	output, connection := addOutputFlag(command), addConnectionFlags(command)
	command.RunE = func(command *cobra.Command, names []string) error {
		picked, err := o.pick(names)
		if err != nil {
			return err
		}
		cluster, err := connection.connect()
		if err != nil {
			return err
		}
		results, err := doctor.Examine(command.Context(), cluster, connection.home(), picked, len(names) > 0)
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
		if err == nil && slices.ContainsFunc(results, func(r doctor.Result) bool { return r.Status == doctor.Failed }) {
			return exitError(1)
		}
		return err
	}
	return command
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
