package cli

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// choose returns the function that an argument names: an offered one, the one in a file, a function in YAML that is
// deployed under that name, or else the catalogue's. A command that works with no cluster gives no connection.
func (o offer) choose(argument string, connection *connectionFlags) (functionfile.Choice, error) {
	chosen, unknown := functionfile.Find(o, argument, settingsfile.ReadFrom("."))
	if unknown == nil && !chosen.InCatalog || connection == nil || yamlfn.CheckName(argument) != nil {
		return chosen, unknown
	}
	cluster, err := connection.Connect()
	if err != nil {
		return chosen, unknown
	}
	settings, err := cluster.Settings(connection.command.Context(), connection.home(), argument)
	switch {
	case settings != nil && settings.Values[yamlfn.FileVariable] != "":
		return functionfile.Choice{Function: yamlfn.Named(argument)}, nil
	case err != nil && unknown != nil:
		return chosen, fmt.Errorf("%w; cannot tell whether it is deployed: %w", unknown, err)
	}
	return chosen, unknown
}

// pick returns the functions that the arguments name, or all that are offered.
func (o offer) pick(arguments []string, connection *connectionFlags) (picked []functionfile.Choice, _ error) {
	if len(arguments) == 0 {
		for _, function := range o {
			picked = append(picked, functionfile.Choice{Function: function})
		}
	}
	for _, argument := range arguments {
		chosen, err := o.choose(argument, connection)
		if err != nil {
			return nil, err
		}
		switch i := slices.IndexFunc(picked, func(earlier functionfile.Choice) bool { return earlier.Name == chosen.Name }); {
		case i < 0:
			picked = append(picked, chosen)
		case chosen.File != nil && (picked[i].File == nil || !bytes.Equal(picked[i].File.Text(), chosen.File.Text())):
			return nil, fmt.Errorf("%s: an earlier argument is the function %s too; rename one, or leave it out", argument, chosen.Name)
		}
	}
	return picked, nil
}

// discover is a source of the kinds that the cluster serves.
func (c *connectionFlags) discover(kind functions.Kind) (functions.Kind, error) {
	cluster, err := c.Connect()
	if err == nil {
		kind, err = cluster.Discover(kind)
	}
	if err != nil {
		err = fmt.Errorf("cannot ask the cluster: %w", err)
	}
	return kind, err
}

// kindsInFiles is a source of the kinds whose CRDs are among the values of -f.
func kindsInFiles(command *cobra.Command, paths []string) functionfile.Kinds {
	return functionfile.Among(func() ([]functions.Kind, error) {
		files, _, err := textfile.Find(paths, inputSuffixes...)
		if err != nil {
			return nil, err
		}
		var again bytes.Buffer // The objects are read later, from the same standard input.
		command.SetIn(io.TeeReader(command.InOrStdin(), &again))
		defer command.SetIn(&again)
		crds := &objects.Selection{Kinds: []functions.Kind{functions.CustomResourceDefinitions}}
		err = readInput(command, files, crds)
		return objects.DefinedBy(crds.Trees), err
	})
}
