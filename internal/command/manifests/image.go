package manifests

import (
	"cmp"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

const ourImages = "ko://github.com/clusterfn/clusterfn/cmd/"

var (
	// CommandLine is the program that the doctor's CronJob runs. It has only a name and an image.
	CommandLine = functions.Function{Name: "clusterfn", Image: ourImages + "clusterfn"}
	// groupProgram has all the built-in functions, and runs those in YAML too.
	groupProgram = functions.Function{Name: "function-group", Image: ourImages + "function-group"}
)

// IsOurs reports whether a function runs in one of clusterfn's own images.
func IsOurs(function functions.Function) bool { return strings.HasPrefix(function.Image, ourImages) }

// ImageName is the last element of the repository of a function's image. All functions in YAML share one.
func ImageName(function functions.Function) string {
	if function.Image == yamlfn.Image {
		return yamlfn.Program
	}
	return function.Name
}

// Program returns what runs the functions that are installed in the folder of an [Install.Unit].
func Program(unit string, installs []Install) (program functions.Function) {
	for _, install := range installs {
		switch {
		case install.Unit() != unit:
		case unit != install.Function.Name && install.Function.Image != yamlfn.Image:
			return groupProgram
		default:
			program = install.Function
		}
	}
	return program
}

func imageOf(function functions.Function, options Options) string {
	inRegistry := ""
	if options.Registry != "" {
		inRegistry = strings.TrimSuffix(options.Registry, "/") + "/" + ImageName(function)
	}
	return cmp.Or(options.Images[ImageName(function)], inRegistry, function.Image)
}
