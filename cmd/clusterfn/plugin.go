package main

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

// kubectl finds a plugin, and its completion, as programs of these names on the PATH. Each can be a link to this one.
const (
	pluginName     = "kubectl-clusterfn"
	completionName = "kubectl_complete-clusterfn"
)

// exampleCommand matches the program's name where an example's line starts with it.
var exampleCommand = regexp.MustCompile(`(?m)^(\s*)clusterfn `)

// adaptToKubectl changes the root command if the program runs under one of kubectl's names for it.
func adaptToKubectl(root *cobra.Command, args []string) {
	switch strings.TrimSuffix(filepath.Base(args[0]), ".exe") {
	case pluginName:
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl clusterfn"}
		root.CompletionOptions.DisableDefaultCmd = true // Its scripts would replace kubectl's own.
		prefixExamples(root)
	case completionName:
		root.SetArgs(append([]string{cobra.ShellCompRequestCmd}, args[1:]...))
	}
}

func prefixExamples(command *cobra.Command) {
	command.Example = exampleCommand.ReplaceAllString(command.Example, "${1}kubectl clusterfn ")
	for _, subcommand := range command.Commands() {
		prefixExamples(subcommand)
	}
}
