package doctor

import (
	"context"
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/leftovers"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// formerChildren names the children that the function no longer declares, and the notices that it no longer follows.
func (v *checker) formerChildren(ctx context.Context, f *loaded.Function) {
	const check = "former children"
	f.SoleInstallation = v.IsSole(ctx, f)
	found, err := leftovers.Find(ctx, v.Cluster, f)
	if err != nil {
		v.addError(check, err)
		return
	}
	swept := f.StrayQueries()
	beyond := slices.DeleteFunc(slices.Clone(found.Strays), func(stray deployed.Found) bool {
		return kube.Reach(swept, stray.Ref) && marks.Signed(stray) // A pod cannot tell whose an unsigned one is.
	})
	cure := "The function cannot reach them. Run " + f.Command("sweep")
	if len(found.Noticed) > 0 {
		v.add("former notices", Failed, "it no longer deletes "+leftovers.Names(found.Noticed), cure)
	}
	switch {
	case len(beyond) > 0:
		v.add(check, Failed, "it no longer declares "+leftovers.Names(beyond), cure)
	case len(found.Strays) > 0:
		v.add(check, Noted, "its sweep prunes "+leftovers.Names(found.Strays), "")
	case len(found.Unlisted) > 0:
		v.add(check, Unchecked, fmt.Sprintf("you may not list %d kinds", len(found.Unlisted)), "Run the doctor with that right to check this")
	case len(f.Former) > 0:
		v.add(check, Noted, "none is left", "To take its rights to them away, remove "+loaded.FormerVariable+" from its settings.env, and render again")
	default:
		v.add(check, OK, "none", "")
	}
}
