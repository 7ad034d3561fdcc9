package cases

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// ControlPlane is a real API server that cases may fill and empty.
type ControlPlane interface {
	// Apply returns once a CRD among the objects is served.
	Apply(ctx context.Context, trees ...*objects.Tree) error
	EnsureNamespace(ctx context.Context, name string) error
	// AsAdmin has every right, and AsFunction those of the function's generated role.
	AsAdmin() kube.Client
	AsFunction(ctx context.Context, function *loaded.Function) (kube.Client, error)
}

// APIServer runs cases on a real control plane, one at a time, under the function's generated role.
type APIServer struct {
	cluster ControlPlane
	// pinned names the CRDs that replace the cases' own. installed holds the others, as last applied.
	pinned    map[string]bool
	installed map[string]*objects.Tree
	role      rights
	function  kube.Client
	current   *serverStage
}

// OnAPIServer returns a backend. The given CRDs replace those of the same name in any case.
func OnAPIServer(ctx context.Context, cluster ControlPlane, crds []*objects.Tree) (*APIServer, error) {
	server := &APIServer{cluster: cluster, pinned: map[string]bool{}, installed: map[string]*objects.Tree{}}
	for _, crd := range crds {
		server.pinned[crd.GetName()] = true
	}
	return server, cluster.Apply(ctx, crds...)
}

func (a *APIServer) open(ctx context.Context, c *Case, now func() time.Time) (stage, error) {
	if a.current != nil {
		for ref := range maps.Clone(a.current.latest) {
			if err := a.current.Purge(ctx, ref); err != nil {
				return nil, fmt.Errorf("cannot clear %s away: %w", ref, err)
			}
		}
	}
	var problems []error
	for _, crd := range c.crds {
		if name := crd.GetName(); !a.pinned[name] && !reflect.DeepEqual(a.installed[name], crd) {
			a.installed[name] = crd
			problems = append(problems, a.cluster.Apply(ctx, crd))
		}
	}
	for namespace := range c.namespaces {
		problems = append(problems, a.cluster.EnsureNamespace(ctx, namespace))
	}
	if role := rightsOf(c.function); !reflect.DeepEqual(role, a.role) {
		function, err := a.cluster.AsFunction(ctx, c.function)
		if err != nil {
			return nil, err
		}
		a.function = function
		a.role = role
	}
	ids := &identities{
		managed: c.function.RepairedKinds(),
		now:     now, births: memory.Births{}, byReal: map[types.UID]*identity{}, latest: map[functions.Ref]types.UID{},
	}
	a.current = &serverStage{disguised{a.cluster.AsAdmin(), ids}, disguised{a.function, ids}}
	return a.current, errors.Join(problems...)
}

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

type serverStage struct {
	disguised
	function disguised
}

func (s *serverStage) asFunction() kube.Client { return s.function }

// Seed deletes any object of that name and creates the given one, which inherits its UID and creation time.
func (s *serverStage) Seed(ctx context.Context, ref functions.Ref, tree *objects.Tree) error {
	if ref.Kind.Name == functions.Namespaces.Name {
		_, err := s.server.Write(ctx, kube.Request{Verb: functions.VerbApply, Target: ref, Body: objects.JSON(tree), FieldManager: "replay"})
		return err // With no controller a namespace never goes, so it stays from case to case.
	}
	old, err := objects.Fetch(ctx, s, ref)
	if err != nil {
		return err
	}
	stated := memory.Inherit(tree, old)
	if old != nil {
		if err := s.Purge(ctx, ref); err != nil {
			return err
		}
	}
	fresh := stated.DeepCopy()
	objects.Remove(fresh, "metadata.uid", "metadata.resourceVersion", "metadata.creationTimestamp", "metadata.generation",
		"metadata.deletionTimestamp", "metadata.deletionGracePeriodSeconds", "metadata.managedFields")
	stored, err := s.Write(ctx, kube.Request{Verb: functions.VerbCreate, Target: ref, Body: objects.JSON(fresh), FieldManager: memory.UnknownManager})
	if managers := stated.GetManagedFields(); err == nil && len(managers) > 0 && slices.Contains(s.managed, ref.Kind) {
		patch := &objects.Tree{}
		patch.SetManagedFields(managers)
		stored, err = s.Write(ctx, kube.Request{Verb: functions.VerbPatch, Target: ref, Body: objects.JSON(patch)})
	}
	if err == nil {
		err = objects.SetStatus(ctx, s, ref, stored, stated.Object["status"])
	}
	if err != nil {
		return err
	}
	id := s.byReal[s.latest[ref]]
	if stated.GetUID() != "" {
		id.uid = stated.GetUID()
	}
	if created := stated.GetCreationTimestamp(); !created.IsZero() {
		id.created = created
	}
	if deleted := stated.GetDeletionTimestamp(); deleted != nil {
		id.deleted = *deleted
		_, err = s.Write(ctx, kube.Request{Verb: functions.VerbDelete, Target: ref})
	}
	return err
}

func (s *serverStage) Purge(ctx context.Context, ref functions.Ref) error {
	delete(s.latest, ref)
	return kube.Purge(ctx, s.server, ref)
}
