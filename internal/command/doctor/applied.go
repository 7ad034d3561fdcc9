package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// hasAccount tells a function whose workload has failed to apply from one that was never installed.
func (v *checker) hasAccount(ctx context.Context) bool {
	account, _ := functions.Get[metav1.PartialObjectMetadata](ctx, v.View(), functions.ServiceAccounts.Ref(v.namespace, v.name))
	return account != nil && account.Labels[marks.FunctionLabel] == v.name
}

// applied finds the accounts, roles and declared objects that are missing, as when kubectl apply has failed on some.
// It leaves out those that the user may not read.
func (v *checker) applied(ctx context.Context, f *loaded.Function, group loaded.Group) {
	const check = "objects"
	rendered, err := treesOf(append(manifests.Roles(v.accounts(f, group)...), f.Objects...))
	if err != nil {
		v.addError(check, err)
		return
	}
	var missing []string
	cure := applyAgain
	for _, tree := range rendered {
		ref := new(objects.Catalog).Ref(tree)
		if stored, err := v.Get(ctx, ref); stored != nil || err != nil {
			continue
		}
		missing = append(missing, ref.String())
		if namespace, err := v.Get(ctx, functions.Namespaces.Ref("", ref.Namespace)); ref.Namespace != "" && namespace == nil && err == nil {
			cure = fmt.Sprintf("There is no namespace %s. Make it, or correct its name, and apply the manifests again", ref.Namespace)
		}
	}
	if missing != nil {
		v.add(check, Failed, "missing: "+strings.Join(missing, ", "), cure)
	}
}

func treesOf(rendered []any) ([]*objects.Tree, error) {
	encoded, err := json.Marshal(rendered)
	if err != nil {
		return nil, err
	}
	return objects.Flatten(encoded)
}
