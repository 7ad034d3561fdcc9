// Package scaffold is the command that writes a new function, with a case that passes.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime/debug"
	"strings"
	"testing/fstest"

	template "github.com/DataDog/datadog-agent/pkg/template/text"
	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

// Each template's path is that of its file, with NAME for the function's name and .tmpl added.
//
//go:embed templates
var templates embed.FS

// project is the data for the templates.
type project struct {
	Name string
	Go   bool
	// Version is that of clusterfn's module, or empty for a build that does not know it.
	Version string
}

// Command returns the command new. It refuses the name of an offered function.
func Command(offered []functions.Function) *cobra.Command {
	p := project{Version: moduleVersion()}
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Write a working function and a case for it",
		Long:  "Write the folder NAME, with a working function in YAML, sample objects, a replay case, and the schema for editors.",
		Example: `  clusterfn new hello
  clusterfn new hello --go`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			p.Name = args[0]
			if err := yamlfn.CheckName(p.Name); err != nil {
				return err
			}
			if _, err := loaded.Find(offered, p.Name); err == nil {
				return fmt.Errorf("%s is a built-in function; choose another name", p.Name)
			}
			if err := p.write(); err != nil {
				return err
			}
			next, err := p.render("templates/next.txt")
			fmt.Fprint(command.OutOrStdout(), string(next))
			return err
		},
	}
	command.Flags().BoolVar(&p.Go, "go", false, "write a Go module in place of YAML")
	return command
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimSuffix(info.Main.Version, "+dirty")
	}
	return ""
}

func (p project) write() error {
	files, language := fstest.MapFS{}, "go"
	if !p.Go {
		files["function.schema.json"], language = &fstest.MapFile{Data: yamlfn.Schema}, "yaml"
	}
	for _, root := range []string{"templates/both", "templates/" + language} {
		err := fs.WalkDir(templates, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := p.render(name)
			name = strings.TrimSuffix(strings.TrimPrefix(name, root+"/"), ".tmpl")
			files[strings.ReplaceAll(name, "NAME", p.Name)] = &fstest.MapFile{Data: text}
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := os.Mkdir(p.Name, 0o755); errors.Is(err, fs.ErrExist) { //nolint:gosec // It is source code.
		return fmt.Errorf("%s exists, and is left as it is; choose another name, or move it away", p.Name)
	} else if err != nil {
		return err
	}
	return os.CopyFS(p.Name, files)
}

func (p project) render(name string) ([]byte, error) {
	parsed, err := template.New(path.Base(name)).Delims("[[", "]]").ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, p)
	return text.Bytes(), err
}
