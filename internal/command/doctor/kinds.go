package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// neededKinds returns the kinds of the function's chores and watches. Its other kinds may be optional, as
// OpenShift's are for node-maintenance.
func neededKinds(f *loaded.Function) []functions.Kind {
	return slices.DeleteFunc(f.Kinds(), func(kind functions.Kind) bool {
		return f.Chore(kind) == nil && !slices.ContainsFunc(f.Watches, func(watch functions.Watch) bool { return watch.Kind == kind })
	})
}

func (v *checker) crds(f *loaded.Function) {
	v.kinds("CRDs", func(kind functions.Kind) string {
		if command := f.CRDCommand(kind); command != "" {
			return "Have an administrator run " + command
		}
		return "Install the software that defines it"
	}, neededKinds(f)...)
}

func (v *checker) kinds(check string, cure func(functions.Kind) string, kinds ...functions.Kind) {
	var missing, cures []string
	for _, kind := range kinds {
		served, err := v.Serves(kind)
		if err != nil {
			v.addError(check, err)
			return
		}
		if !served {
			missing = append(missing, fmt.Sprintf("%s (%s)", kind.Name, kind.APIVersion))
			if !slices.Contains(cures, cure(kind)) {
				cures = append(cures, cure(kind))
			}
		}
	}
	if missing != nil {
		v.add(check, Failed, "the cluster does not serve "+strings.Join(missing, ", "), strings.Join(cures, ". "))
	} else {
		v.add(check, OK, "present", "")
	}
}

// fields finds the mistakes in a deployed file. Its pod has no schemas, and so runs it all the same.
func (v *checker) fields(ctx context.Context, function functions.Function, settings settingsfile.File) {
	shape := func(kind functions.Kind) (*schemas.Shape, error) { return v.Shape(ctx, kind) }
	checked, err := functionfile.Choice{Function: function}.CheckFields(settings, fieldcheck.Sources{Cluster: shape})
	switch {
	case err != nil:
		v.add("fields", Failed, strings.ReplaceAll(err.Error(), "\n", ". "), "Pause the function, correct its file, and render and apply the manifests again")
	case checked != nil:
		v.add("fields", OK, strings.Join(checked.Remarks, " "), "")
	}
}
