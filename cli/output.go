package cli

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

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
