package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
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
