package doctor

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authorizationv1client "k8s.io/client-go/kubernetes/typed/authorization/v1"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// rights checks each permission of the function and its sources with a SubjectAccessReview. Read-only users
// may not create those, so for them it compares the stored roles with the rendered ones.
func (v *checker) rights(ctx context.Context, f *loaded.Function, group loaded.Group) {
	accounts := v.accounts(f, group)
	for _, account := range accounts {
		check := "source's rights"
		switch account.Name {
		case f.Name:
			check = "function's rights"
		case group.Name:
			check = "group's rights"
		}
		accesses := loaded.Accesses(account.Role)
		lacking, err := v.lacking(ctx, account.Name, accesses)
		switch {
		case kube.Code(err) == http.StatusForbidden:
			v.add("rights", Unchecked, "you may not create SubjectAccessReviews, so the roles are only read", "")
			v.roles(ctx, accounts)
			return
		case err != nil:
			v.addError(check, err)
		case lacking != nil:
			v.add(check, Failed, account.Name+" may not "+strings.Join(lacking, "; "), applyAgain)
		default:
			v.add(check, OK, fmt.Sprintf("all %d", len(accesses)), "")
		}
	}
}

// accounts returns the function's and, unless they have been checked with another member, its group's.
func (v *checker) accounts(f *loaded.Function, group loaded.Group) []manifests.Account {
	accounts := []manifests.Account{manifests.FunctionAccount(f)}
	if _, checked := v.groups[group.Name]; checked {
		return accounts
	}
	sources, _, _ := manifests.Sources(group) // The check of the sources reports an error.
	return append(accounts, manifests.GroupAccounts(group, sources)...)
}

func (v *checker) lacking(ctx context.Context, account string, accesses []loaded.Access) (lacking []string, _ error) {
	client, err := authorizationv1client.NewForConfig(v.Config)
	if err != nil {
		return nil, err
	}
	for _, access := range accesses {
		review, err := client.SubjectAccessReviews().Create(ctx, manifests.Review(v.namespace, account, access), metav1.CreateOptions{})
		if err != nil {
			return nil, err
		}
		if !review.Status.Allowed {
			lacking = append(lacking, access.String())
		}
	}
	return lacking, nil
}

func (v *checker) roles(ctx context.Context, accounts []manifests.Account) {
	rendered, err := treesOf(manifests.Roles(accounts...))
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
