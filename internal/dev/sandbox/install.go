package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	authorizationv1client "k8s.io/client-go/kubernetes/typed/authorization/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const maxFileBytes = 16 * textfile.MiB

// Accounts are connections as a function's two ServiceAccounts. A standalone function has no AsSource.
type Accounts struct{ AsFunction, AsSource *rest.Config }

// Apply creates or updates objects in order with server-side apply, and sets their status.
// It creates missing namespaces, and waits until each CRD is served.
func (c *Cluster) Apply(ctx context.Context, trees ...*objects.Tree) error {
	for _, tree := range trees {
		if err := c.apply(ctx, tree); err != nil {
			return fmt.Errorf("cannot apply %s %s: %w", tree.GetKind(), tree.GetName(), err)
		}
	}
	return nil
}

// ApplyYAML is Apply for text.
func (c *Cluster) ApplyYAML(ctx context.Context, text string) error {
	trees, err := objects.Read("text", []byte(text))
	if err != nil {
		return err
	}
	return c.Apply(ctx, trees...)
}

// ApplyFiles is Apply for files.
func (c *Cluster) ApplyFiles(ctx context.Context, paths ...string) error {
	for _, path := range paths {
		trees, err := objects.ReadFile(path, maxFileBytes)
		if err == nil {
			err = c.Apply(ctx, trees...)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (c *Cluster) apply(ctx context.Context, tree *objects.Tree) error {
	ref := new(objects.Catalog).Ref(tree)
	if err := c.EnsureNamespace(ctx, ref.Namespace); err != nil {
		return err
	}
	stored, err := c.Client.Write(ctx, kube.Request{Verb: functions.VerbApply, Target: ref, Body: objects.JSON(tree), FieldManager: "sandbox"})
	if err != nil {
		return err
	}
	var defined objects.Catalog
	if defined.Learn(tree); len(defined) > 0 {
		return eventually(ctx, func(ctx context.Context) bool {
			_, err := c.Client.Version(ctx, functions.Query{Kind: defined[0]})
			return err == nil
		})
	}
	return objects.SetStatus(ctx, c.Client, ref, stored, tree.Object["status"])
}

// EnsureNamespace makes a namespace, unless the name is empty.
func (c *Cluster) EnsureNamespace(ctx context.Context, name string) error {
	if existing, err := c.Client.Get(ctx, functions.Namespaces.Ref("", name)); name == "" || existing != nil || err != nil {
		return err
	}
	if err := c.ApplyYAML(ctx, fmt.Sprintf(`{apiVersion: v1, kind: Namespace, metadata: {name: %q}}`, name)); err != nil || !c.living {
		return err
	}
	return c.awaitDefaultAccount(ctx, name)
}

// Install applies a function's CRDs and then calls Grant.
func (c *Cluster) Install(ctx context.Context, function *loaded.Function) (Accounts, error) {
	crds, err := objects.ShippedCRDs(function.Function)
	if err == nil {
		err = c.Apply(ctx, crds...)
	}
	if err != nil {
		return Accounts{}, err
	}
	return c.Grant(ctx, function)
}

// Grant applies a function's generated roles, and returns its accounts once the
// API server's authorizer allows all that the roles grant.
func (c *Cluster) Grant(ctx context.Context, function *loaded.Function) (accounts Accounts, _ error) {
	return c.GrantGroup(ctx, loaded.Alone(function))
}

// GrantGroup is Grant for a group. AsFunction is then the account of its pod.
func (c *Cluster) GrantGroup(ctx context.Context, group loaded.Group) (accounts Accounts, err error) {
	var sources []manifests.Source
	if !group.Standalone() {
		if sources, _, err = manifests.Sources(group); err != nil {
			return accounts, err
		}
	}
	all := manifests.GroupAccounts(group, sources)
	for _, member := range group.Members {
		all = append(all, manifests.FunctionAccount(member))
	}
	encoded, err := json.Marshal(manifests.Roles(all...))
	if err != nil {
		return accounts, err
	}
	if err := c.ApplyYAML(ctx, string(encoded)); err != nil {
		return accounts, err
	}
	for _, account := range all {
		connection, err := c.account(ctx, account.Namespace, account.Name, account.Role)
		switch {
		case err != nil:
			return accounts, err
		case account.Name == group.Name:
			accounts.AsFunction = connection
		case account.Name == manifests.SourceAccount(group.Name):
			accounts.AsSource = connection
		}
	}
	return accounts, nil
}

// AsAdmin returns the cluster-admin client.
func (c *Cluster) AsAdmin() kube.Client { return c.Client }

// AsFunction calls Grant, and returns a client for the function's own account.
func (c *Cluster) AsFunction(ctx context.Context, function *loaded.Function) (kube.Client, error) {
	accounts, err := c.Grant(ctx, function)
	if err != nil {
		return nil, err
	}
	return kube.Connect(accounts.AsFunction, 1)
}

func (c *Cluster) account(ctx context.Context, namespace, name string, role []functions.Permission) (*rest.Config, error) {
	request, err := json.Marshal(authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(7 * 24 * 3600))}})
	if err != nil {
		return nil, err
	}
	var token authenticationv1.TokenRequest
	err = c.core(http.MethodPost, request).Namespace(namespace).Resource("serviceaccounts").Name(name).SubResource("token").Do(ctx).Into(&token)
	if err != nil {
		return nil, err
	}
	authorization, err := authorizationv1client.NewForConfig(c.Admin)
	if err != nil {
		return nil, err
	}
	connection := rest.AnonymousClientConfig(c.Admin)
	connection.BearerToken = token.Status.Token

	return connection, eventually(ctx, func(ctx context.Context) bool {
		return !slices.ContainsFunc(loaded.Accesses(role), func(access loaded.Access) bool {
			review, err := authorization.SubjectAccessReviews().Create(ctx, manifests.Review(namespace, name, access), metav1.CreateOptions{})
			return err != nil || !review.Status.Allowed
		})
	})
}

func eventually(ctx context.Context, done func(context.Context) bool) error {
	return wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		return done(ctx), nil
	})
}
