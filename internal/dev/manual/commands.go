// Package manual generates the manual's reference pages. Its tests hold the other pages to the code.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
)

const generated = "<!-- Generated from the code by make generate. -->\n"

// Commands returns the page that has each command's help.
func Commands(root *cobra.Command) string {
	var page strings.Builder
	page.WriteString(generated + "# Commands\n\n```text\n" + root.Long + "\n```\n\n" +
		"A command exits with 0 on success and 1 on an error, unless its section says otherwise.\n\n| Command | Does |\n|---|---|\n")
	commands := runnable(root)
	for _, command := range commands {
		fmt.Fprintf(&page, "| [%s](#%s) | %s |\n", strings.TrimPrefix(command.CommandPath(), root.Name()+" "), strings.ReplaceAll(command.CommandPath(), " ", "-"), command.Short)
	}
	connection := connectionFlags()
	for _, command := range commands {
		writeCommand(&page, command, connection)
	}
	page.WriteString("\n## Connection flags\n\nThese are kubectl's.\n")
	writeFlags(&page, connection, func(*pflag.Flag) bool { return true })
	return page.String()
}

func runnable(parent *cobra.Command) (commands []*cobra.Command) {
	for _, command := range parent.Commands() {
		if !command.HasSubCommands() {
			commands = append(commands, command)
		}
		commands = append(commands, runnable(command)...)
	}
	return commands
}

func connectionFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	new(deployed.Flags).AddTo(flags)
	return flags
}

func writeCommand(page *strings.Builder, command *cobra.Command, connection *pflag.FlagSet) {
	fmt.Fprintf(page, "\n## %s\n\n%s.\n\n```text\n%s\n", command.CommandPath(), command.Short, command.UseLine())
	if command.Long != "" {
		fmt.Fprintf(page, "\n%s\n", command.Long)
	}
	fmt.Fprintf(page, "```\n\n```sh\n%s\n```\n", strings.TrimPrefix(strings.ReplaceAll(command.Example, "\n  ", "\n"), "  "))

	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.AddFlagSet(command.LocalFlags())
	flags.AddFlagSet(command.InheritedFlags())
	connects := flags.Lookup("server") != nil
	writeFlags(page, flags, func(flag *pflag.Flag) bool { return !connects || connection.Lookup(flag.Name) == nil })
	if connects {
		page.WriteString("\nIt also takes the [connection flags](#connection-flags).\n")
	}
}

func writeFlags(page *strings.Builder, flags *pflag.FlagSet, shown func(*pflag.Flag) bool) {
	heading := "\n| Flag | Default | Meaning |\n|---|---|---|\n"
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden || !shown(flag) {
			return
		}
		argument, usage := pflag.UnquoteUsage(flag)
		name := strings.TrimSpace("--" + flag.Name + " " + argument)
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		value := flag.DefValue
		if slices.Contains([]string{"false", "0", "0s", "[]"}, value) {
			value = ""
		}
		page.WriteString(heading + row(name, value, usage))
		heading = ""
	})
}

var (
	inCell  = strings.NewReplacer("|", `\|`, "\n", " ")
	inProse = strings.NewReplacer("*", `\*`, "<", `\<`)
)

// row is one line of a table of flags or settings.
func row(name, value, meaning string) string {
	if value != "" {
		value = "`" + inCell.Replace(value) + "`"
	}
	return fmt.Sprintf("| `%s` | %s | %s |\n", name, value, inProse.Replace(inCell.Replace(meaning)))
}
