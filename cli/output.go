package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/operator/batch"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// outputFormat is the value of -o.
type outputFormat string

const (
	asText outputFormat = "text"
	asJSON outputFormat = "json"
)

func addOutputFlag(command *cobra.Command) *outputFormat {
	format := new(asText)
	command.Flags().VarP(format, "output", "o", "text, or json for scripts")
	_ = command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{string(asText), string(asJSON)}, cobra.ShellCompDirectiveNoFileComp))
	return format
}

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "format" }

func (f *outputFormat) Set(value string) error {
	if *f = outputFormat(value); *f != asText && *f != asJSON {
		return errors.New("use text or json")
	}
	return nil
}

func printJSON(command *cobra.Command, value any) error {
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// say prints exactly one line. It escapes control characters, since args may hold text from the cluster.
func say(command *cobra.Command, format string, args ...any) {
	fmt.Fprintln(command.OutOrStdout(), terminal.Line(fmt.Sprintf(format, args...)))
}

// warn is say on standard error.
func warn(command *cobra.Command, format string, args ...any) {
	command.PrintErrln(terminal.Line(fmt.Sprintf(format, args...)))
}

var diffColours = map[byte]string{'+': "\x1b[32m", '-': "\x1b[31m", '@': "\x1b[36m"}

func printChanges(command *cobra.Command, changed []batch.Changed) {
	colour := terminal.Is(command.OutOrStdout()) && os.Getenv("NO_COLOR") == ""
	for _, object := range changed {
		for _, change := range object.Changes {
			say(command, "%s %s: %s", change.Verb, object.Object, change.Summary)
		}
		for line := range strings.Lines(object.Diff) {
			start, text := diffColours[line[0]], terminal.Line(strings.TrimSuffix(line, "\n"))
			if colour && start != "" {
				text = start + text + "\x1b[0m"
			}
			fmt.Fprintln(command.OutOrStdout(), text)
		}
		if object.Diff != "" {
			say(command, "")
		}
	}
}

func printRemarks(command *cobra.Command, report batch.Report) {
	for _, finding := range report.Findings {
		level := "note"
		if finding.Warning {
			level = "held"
		}
		say(command, "%s %s: %s: %s", level, finding.Object, finding.Reason, finding.Message)
	}
	for _, wait := range report.Waits {
		say(command, "wait %s: for %s", wait.Object, wait.Message)
	}
	for _, failure := range report.Failures {
		say(command, "FAIL %s: %s", failure.Object, failure.Message)
	}
}
