package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// settingsFlags choose the settings of one function.
type settingsFlags struct {
	file string
	set  []string
}

func (s *settingsFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&s.file, "settings", "", "a settings.env, of up to 1 MiB, to use")
	command.Flags().StringArrayVar(&s.set, "set", nil, "CLUSTERFN_NAME=value, on top of the other settings")
}

func (s *settingsFlags) fitFor(picked []functionfile.Choice) error {
	if len(picked) > 1 && (s.file != "" || s.set != nil) {
		return errors.New("--settings and --set are for one function; name it")
	}
	return nil
}

// resolve returns the settings from --settings, else from otherwise, with --set on top.
func (s *settingsFlags) resolve(otherwise func() (settingsfile.File, error)) (settings settingsfile.File, err error) {
	if s.file != "" {
		settings, err = settingsfile.Read(s.file)
	} else {
		settings, err = otherwise()
	}
	if err != nil || s.set == nil {
		return settings, err
	}
	given, err := settingsfile.Parse("--set", strings.Join(s.set, "\n"), ".")
	if err != nil {
		return settings, err
	}
	if len(given.Values) != len(s.set) {
		return settings, fmt.Errorf("--set %q: give one NAME=value to each --set", s.set)
	}
	for _, assignment := range s.set {
		variable, value, _ := strings.Cut(strings.TrimSpace(assignment), "=")
		settings = settings.With(variable, value)
	}
	// A file that --set names is looked for from the working directory.
	beside := settings.Read
	settings.Name += ", with --set"
	settings.Read = func(name string) ([]byte, error) {
		if strings.Contains(given.Text, name) {
			return given.Read(name)
		}
		return beside(name)
	}
	return settings, nil
}
