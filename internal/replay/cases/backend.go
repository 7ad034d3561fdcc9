package cases

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/fields"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Backend is where cases run.
type Backend interface {
	// open returns a cluster with the case's CRDs and nothing else. It ends any earlier one.
	open(ctx context.Context, c *Case, now func() time.Time) (stage, error)
}

// stage is a cluster with every right.
type stage interface {
	kube.Client
	Seed(ctx context.Context, ref functions.Ref, tree *objects.Tree) error
	Purge(ctx context.Context, ref functions.Ref) error
	// asFunction has only the rights of the function's role.
	asFunction() kube.Client
}

// InMemory needs nothing installed.
type InMemory struct{}

func (InMemory) open(_ context.Context, c *Case, now func() time.Time) (stage, error) {
	cluster := memory.New(now)
	cluster.ManageFields(c.function.RepairedKinds()...)
	err := cluster.Define(c.crds)
	cluster.ManageFieldsIfDefined(c.function.ManagedCustomKinds()...)
	return memoryStage{cluster, rightsOf(c.function)}, err
}

type memoryStage struct {
	*memory.Cluster
	rights rights
}

func (s memoryStage) asFunction() kube.Client { return authorized{s.Cluster, s.rights} }

// rights is RBAC for the cluster in memory.
type rights []loaded.Access

func rightsOf(function *loaded.Function) rights { return loaded.Accesses(function.Role()) }

func (r rights) authorize(verb, subresource string, ref functions.Ref) error {
	request := loaded.Access{
		Verb: verb, Group: ref.Kind.Group(), Resource: ref.Kind.Resource, Subresource: subresource, Namespace: ref.Namespace, Name: ref.Name,
	}
	if slices.ContainsFunc(r, func(right loaded.Access) bool { return right.Allows(request) }) {
		return nil
	}
	return kube.StandIn(statusError(http.StatusForbidden, fmt.Sprintf("the function's Permissions do not allow %s on %s in the namespace %q",
		verb, path.Join(ref.Kind.Resource, subresource), ref.Namespace)))
}

type authorized struct {
	cluster kube.Client
	rights
}

func (a authorized) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if err := a.authorize("get", "", ref); err != nil {
		return nil, err
	}
	return a.cluster.Get(ctx, ref)
}

func (a authorized) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	name := ""
	if selector, err := fields.ParseSelector(query.Fields); err == nil {
		name, _ = selector.RequiresExactMatch("metadata.name") // RBAC takes a list of one name to be about that object.
	}
	if err := a.authorize("list", "", query.Kind.Ref(query.Namespace, name)); err != nil {
		return kube.Page{}, err
	}
	return a.cluster.List(ctx, query, token)
}

func (a authorized) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	verb, subresource, ref := string(request.Verb), "", request.Target
	switch request.Verb {
	case functions.VerbPatchStatus:
		verb, subresource = "patch", "status"
	case functions.VerbEvict:
		verb, subresource = "create", "eviction"
	case functions.VerbCreate:
		ref.Name = "" // The name is not in the request's path.
	case functions.VerbApply:
		verb = "patch"
	default:
	}
	if err := a.authorize(verb, subresource, ref); err != nil {
		return nil, err
	}
	return a.cluster.Write(ctx, request)
}
