package memory

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Write implements kube.Client.
func (c *Cluster) Write(_ context.Context, request kube.Request) (functions.Object, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	ref, resource := request.Target, resourceOf(request.Target.Kind)
	old := c.row(ref)
	switch {
	case request.DryRun: // This cluster validates nothing.
		return nil, nil
	case old == nil && (request.Verb == functions.VerbCreate || request.Verb == functions.VerbApply && request.UID == ""):
		return c.create(request)
	case old == nil:
		return nil, apierrors.NewNotFound(resource, ref.Name)
	case request.Verb == functions.VerbCreate:
		return nil, apierrors.NewAlreadyExists(resource, ref.Name)
	case request.UID != "" && request.UID != old.tree.GetUID(),
		request.ResourceVersion != "" && request.ResourceVersion != old.tree.GetResourceVersion():
		return nil, apierrors.NewConflict(resource, ref.Name, errors.New("the object has been modified"))
	case request.Verb == functions.VerbEvict && !c.reserved[ref]:
		if err := c.spendBudget(old.tree); err != nil {
			return nil, err
		}
		return nil, c.delete(request, old)
	case request.Verb == functions.VerbEvict || request.Verb == functions.VerbDelete:
		return nil, c.delete(request, old)
	default:
		return c.patch(request, old)
	}
}

// requested returns the object as a request would have it, before the API server's own rules. old is nil for a new one.
func (c *Cluster) requested(request kube.Request, old *row) (tree *objects.Tree, err error) {
	switch isApply := request.Verb == functions.VerbApply && c.manages(request.Target.Kind); {
	case isApply && old == nil:
		tree, err = c.applied(request, nil)
	case isApply:
		tree, err = c.applied(request, old.tree)
	case old == nil:
		tree, err = objects.Parse(request.Body)
	default:
		var merged []byte
		if merged, err = jsonpatch.MergePatch(old.json, request.Body); err == nil {
			tree, err = objects.Parse(merged)
		}
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	return tree, nil
}

func (c *Cluster) create(request kube.Request) (functions.Object, error) {
	tree, err := c.requested(request, nil)
	if err != nil {
		return nil, err
	}
	if c.splitsStatus(request.Target.Kind) {
		delete(tree.Object, "status")
	}
	objects.Remove(tree, "metadata.uid", "metadata.creationTimestamp", "metadata.deletionTimestamp")
	if foldStringData(request.Target.Kind, tree); request.Verb == functions.VerbCreate {
		c.noteWriter(request.Target.Kind, nil, tree, request.FieldManager, "")
	}
	c.initialize(request.Target, tree)
	return c.store(request.Target, tree), nil
}

func (c *Cluster) patch(request kube.Request, old *row) (functions.Object, error) {
	ref, subresource := request.Target, ""
	tree, err := c.requested(request, old)
	if err != nil {
		return nil, err
	}
	previous := old.tree.DeepCopy()
	if request.Verb == functions.VerbPatchStatus {
		if c.definition(ref.Kind) != nil && !c.splitsStatus(ref.Kind) {
			return nil, apierrors.NewNotFound(resourceOf(ref.Kind), ref.Name)
		}
		if ref.Kind == functions.Nodes { // Its status subresource resets only the spec, so it takes labels too.
			previous.Object["metadata"] = tree.Object["metadata"]
		}
		tree, subresource = withStatusOf(tree, previous), "status"
	} else if c.splitsStatus(ref.Kind) {
		tree = withStatusOf(previous, tree)
	}
	tree.SetUID(old.tree.GetUID())
	tree.SetResourceVersion(old.tree.GetResourceVersion())
	tree.SetCreationTimestamp(old.tree.GetCreationTimestamp())
	tree.SetDeletionTimestamp(old.tree.GetDeletionTimestamp())
	tree.SetGeneration(old.tree.GetGeneration())
	if c.normalize(ref.Kind, tree); request.Verb != functions.VerbApply {
		c.noteWriter(ref.Kind, old.tree, tree, request.FieldManager, subresource)
	}

	if tree.GetDeletionTimestamp() != nil {
		if slices.ContainsFunc(tree.GetFinalizers(), func(f string) bool { return !slices.Contains(old.tree.GetFinalizers(), f) }) {
			return nil, apierrors.NewInvalid(tree.GroupVersionKind().GroupKind(), ref.Name, field.ErrorList{
				field.Forbidden(field.NewPath("metadata", "finalizers"), "no new finalizers can be added if the object is being deleted"),
			})
		}
		if len(tree.GetFinalizers()) == 0 && len(old.tree.GetFinalizers()) > 0 && objects.Int(tree, "metadata", "deletionGracePeriodSeconds") == 0 {
			c.remove(ref)
			return objects.JSON(tree), nil
		}
	}
	if reflect.DeepEqual(tree.Object, old.tree.Object) {
		return old.json, nil
	}
	if request.Verb != functions.VerbPatchStatus && tree.GetGeneration() > 0 && differsBeyondMetadata(tree, old.tree) {
		tree.SetGeneration(tree.GetGeneration() + 1)
	}
	return c.store(ref, tree), nil
}

func withStatusOf(source, rest *objects.Tree) *objects.Tree {
	if rest.Object["status"] = source.Object["status"]; rest.Object["status"] == nil {
		delete(rest.Object, "status")
	}
	return rest
}

func differsBeyondMetadata(a, b *objects.Tree) bool {
	for key, value := range a.Object {
		if key != "metadata" && !reflect.DeepEqual(value, b.Object[key]) {
			return true
		}
	}
	return len(a.Object) != len(b.Object)
}

func (c *Cluster) delete(request kube.Request, old *row) error {
	options, err := functions.Decode[metav1.DeleteOptions](request.Body)
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	grace := gracePeriod(old.tree)
	if options != nil && options.GracePeriodSeconds != nil {
		grace = min(grace, *options.GracePeriodSeconds)
	}
	tree := old.tree.DeepCopy()
	switch {
	case grace == 0 && len(tree.GetFinalizers()) == 0:
		c.remove(request.Target)
		return nil
	case tree.GetDeletionTimestamp() == nil:
		tree.SetDeletionTimestamp(new(metav1.NewTime(c.now().Add(time.Duration(grace) * time.Second))))
		if tree.GetGeneration() > 0 {
			tree.SetGeneration(tree.GetGeneration() + 1)
		}
	case grace >= objects.Int(tree, "metadata", "deletionGracePeriodSeconds"):
		return nil
	}
	tree.SetDeletionGracePeriodSeconds(&grace)
	c.store(request.Target, tree)
	return nil
}
