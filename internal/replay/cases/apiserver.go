package cases

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// ControlPlane is a real API server that cases may fill and empty.
type ControlPlane interface {
	// Apply returns once a CRD among the objects is served.
	Apply(ctx context.Context, trees ...*objects.Tree) error
	EnsureNamespace(ctx context.Context, name string) error
	// FinalizeNamespace lets a deleted namespace go, which no controller does here.
	FinalizeNamespace(ctx context.Context, name string) error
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
			if err := a.current.clear(ctx, ref); err != nil {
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
		managed: slices.Concat(c.function.RepairedKinds(), c.function.ManagedCustomKinds()), finalize: a.cluster.FinalizeNamespace,
		now: now, births: memory.Births{}, byReal: map[types.UID]*identity{}, latest: map[functions.Ref]types.UID{},
	}
	a.current = &serverStage{disguised{a.cluster.AsAdmin(), ids}, disguised{a.function, ids}}
	return a.current, errors.Join(problems...)
}

type serverStage struct {
	disguised
	function disguised
}

func (s *serverStage) asFunction() kube.Client { return s.function }

// Seed deletes any object of that name and creates the given one, which inherits its UID and creation time.
func (s *serverStage) Seed(ctx context.Context, ref functions.Ref, tree *objects.Tree) error {
	if ref.Kind.Name == functions.Namespaces.Name {
		return s.seedNamespace(ctx, ref, tree)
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
	id.adopt(stated)
	if deleted := stated.GetDeletionTimestamp(); deleted != nil {
		id.deleted = *deleted
		_, err = s.Write(ctx, kube.Request{Verb: functions.VerbDelete, Target: ref})
	}
	return err
}

// seedNamespace applies the namespace, since one that exists may hold the function's roles.
func (s *serverStage) seedNamespace(ctx context.Context, ref functions.Ref, tree *objects.Tree) error {
	fresh := tree.DeepCopy()
	objects.Remove(fresh, "metadata.uid", "metadata.resourceVersion", "metadata.creationTimestamp")
	if _, err := s.Write(ctx, kube.Request{Verb: functions.VerbApply, Target: ref, Body: objects.JSON(fresh), FieldManager: "replay"}); err != nil {
		return err
	}
	s.byReal[s.latest[ref]].adopt(tree)
	return nil
}

// clear removes what an earlier case has left. A namespace stays, with no labels or annotations.
func (s *serverStage) clear(ctx context.Context, ref functions.Ref) error {
	if ref.Kind != functions.Namespaces {
		return s.Purge(ctx, ref)
	}
	_, err := s.server.Write(ctx, kube.Request{Verb: functions.VerbPatch, Target: ref, Body: []byte(`{"metadata":{"labels":null,"annotations":null}}`)})
	if kube.Code(err) == http.StatusNotFound {
		return nil
	}
	return err
}

func (s *serverStage) Purge(ctx context.Context, ref functions.Ref) error {
	delete(s.latest, ref)
	return kube.Purge(ctx, s.server, ref)
}
