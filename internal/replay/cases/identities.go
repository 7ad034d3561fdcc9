package cases

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// identities gives the server's objects the UIDs and times that they have in memory,
// so that one expectation holds in both places.
type identities struct {
	now    func() time.Time
	births memory.Births
	// managed are the kinds that have managedFields in memory too.
	managed []functions.Kind
	byReal  map[types.UID]*identity
	// latest is the server's UID for the last object of each name.
	latest map[functions.Ref]types.UID
	// finalize makes a deleted namespace go at once, as it does in memory.
	finalize func(ctx context.Context, namespace string) error
}

type identity struct {
	uid              types.UID
	created, deleted metav1.Time
}

// disguised is a client that replaces each object's real UID and times with those of its identity.
type disguised struct {
	server kube.Client
	*identities
}

func (d disguised) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	object, err := d.server.Get(ctx, ref)
	return d.disguise(ref.Kind, object), err
}

func (d disguised) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	query.Columns = "" // Read whole objects, since the times in a table's rows cannot be replaced.
	page, err := d.server.List(ctx, query, token)
	for i, object := range page.Items {
		page.Items[i] = d.disguise(query.Kind, object)
	}
	return page, err
}

func (d disguised) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if latest := d.latest[request.Target]; latest != "" && d.byReal[latest].uid == request.UID {
		request.UID = latest
	}
	if request.Verb == functions.VerbCreate && request.Target.Kind.APIVersion == "v1" && request.Target.Kind.Name == "Service" {
		service, err := objects.Parse(request.Body)
		if err != nil {
			return nil, err
		}
		memory.AssignClusterIP(request.Target, service)
		request.Body = objects.JSON(service)
	}
	stored, err := d.server.Write(ctx, request)
	if err == nil && request.Verb == functions.VerbDelete && request.Target.Kind == functions.Namespaces {
		err = d.finalize(ctx, request.Target.Name)
	}
	if actual := kube.MetaOf(stored).UID; actual != "" && d.byReal[actual] == nil && request.Verb != functions.VerbPatch && request.Verb != functions.VerbPatchStatus {
		d.byReal[actual] = &identity{uid: d.births.Next(request.Target), created: metav1.NewTime(d.now())}
		d.latest[request.Target] = actual
	}
	return d.disguise(request.Target.Kind, stored), err
}

func (ids *identities) disguise(kind functions.Kind, object functions.Object) functions.Object {
	tree, _ := objects.Parse(object)
	if tree == nil {
		return object
	}
	if !slices.Contains(ids.managed, kind) {
		tree.SetManagedFields(nil)
	}
	id := ids.byReal[tree.GetUID()]
	if id == nil {
		return objects.JSON(tree)
	}
	tree.SetUID(id.uid)
	tree.SetCreationTimestamp(id.created)
	if tree.GetDeletionTimestamp() != nil {
		if id.deleted.IsZero() {
			id.deleted = metav1.NewTime(ids.now().Add(time.Duration(objects.Int(tree, "metadata", "deletionGracePeriodSeconds")) * time.Second))
		}
		tree.SetDeletionTimestamp(&id.deleted)
	}
	return objects.JSON(tree)
}

// adopt takes the UID and the creation time that a case states.
func (id *identity) adopt(stated *objects.Tree) {
	if stated.GetUID() != "" {
		id.uid = stated.GetUID()
	}
	if created := stated.GetCreationTimestamp(); !created.IsZero() {
		id.created = created
	}
}
