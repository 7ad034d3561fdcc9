package doctor

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// rights checks each permission of the function and its sources with a SubjectAccessReview. Read-only users
// may not create those, so for them it compares the stored roles with the rendered ones.
func (v *checker) rights(ctx context.Context, f *loaded.Function) {
	for _, account := range []struct {
		check, name string
		role        []functions.Permission
	}{{"function's rights", f.Name, f.Role()}, {"source's rights", f.SourceAccount(), f.SourceRole()}} {
		if account.name != f.Name && f.Runtime == loaded.Standalone {
			continue
		}
		accesses := loaded.Accesses(account.role)
		lacking, err := v.lacking(ctx, account.name, accesses)
		switch {
		case kube.Code(err) == http.StatusForbidden:
			v.add("rights", Unchecked, "you may not create SubjectAccessReviews, so the roles are only read", "")
			v.roles(ctx, f)
			return
		case err != nil:
			v.addError(account.check, err)
		case lacking != nil:
			v.add(account.check, Failed, account.name+" may not "+strings.Join(lacking, "; "), applyAgain)
		default:
			v.add(account.check, OK, fmt.Sprintf("all %d", len(accesses)), "")
		}
	}
}

func (v *checker) lacking(ctx context.Context, account string, accesses []loaded.Access) (lacking []string, _ error) {
	for _, access := range accesses {
		review, err := v.Typed.AuthorizationV1().SubjectAccessReviews().Create(ctx, manifests.Review(v.namespace, account, access), metav1.CreateOptions{})
		if err != nil {
			return nil, err
		}
		if !review.Status.Allowed {
			lacking = append(lacking, access.String())
		}
	}
	return lacking, nil
}

func (v *checker) roles(ctx context.Context, f *loaded.Function) {
	encoded, err := json.Marshal(manifests.Roles(f))
	if err != nil {
		v.addError("roles", err)
		return
	}
	rendered, err := objects.Flatten(encoded)
	var differing []string
	for i := 0; err == nil && i < len(rendered); i++ {
		ref := new(objects.Catalog).Ref(rendered[i])
		var stored *objects.Tree
		if stored, err = objects.Fetch(ctx, v, ref); stored == nil || objects.Lacks(stored.Object, rendered[i].Object, "") != "" {
			differing = append(differing, ref.String())
		}
	}
	switch {
	case err != nil:
		v.addError("roles", err)
	case differing != nil:
		v.add("roles", Failed, "missing, or not as rendered: "+strings.Join(differing, ", "), applyAgain)
	default:
		v.add("roles", OK, "as rendered", "")
	}
}
