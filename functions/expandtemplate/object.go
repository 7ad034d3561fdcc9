package expandtemplate

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
)

// Cluster API's conventions.
const (
	clusterName         = "cluster.x-k8s.io/cluster-name"
	clonedFromName      = "cluster.x-k8s.io/cloned-from-name"
	clonedFromGroupKind = "cluster.x-k8s.io/cloned-from-groupkind"
	pausedAnnotation    = "cluster.x-k8s.io/paused"
)

// object is untyped, since its kind comes from a rule.
type object = unstructured.Unstructured

// parse returns nil for a nil object. Unlike an object's own decoder, it needs no kind.
func parse(raw functions.Object) (*object, error) {
	fields, err := functions.Decode[map[string]any](raw)
	if fields == nil {
		return nil, err
	}
	return &object{Object: *fields}, nil
}

func get(ctx context.Context, view functions.View, ref functions.Ref) (*object, error) {
	raw, err := view.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	return parse(raw)
}

// in returns nil for a field that is absent.
func (p fieldPath) in(o *object) any {
	field, _, _ := unstructured.NestedFieldNoCopy(o.Object, p...)
	return field
}

// text returns a string, number or boolean as text, and anything else as "".
func text(field any) string {
	switch field.(type) {
	case string, int64, float64, bool:
		return fmt.Sprint(field)
	default:
		return ""
	}
}

// reference is what an owner says of its template.
type reference struct {
	schema.GroupKind
	namespace, name string
}

// referenceFrom reads both of Cluster API's shapes: with apiVersion, and with apiGroup.
func referenceFrom(field any) reference {
	fields, _ := field.(map[string]any)
	named := reference{
		GroupKind: schema.FromAPIVersionAndKind(text(fields["apiVersion"]), text(fields["kind"])).GroupKind(),
		namespace: text(fields["namespace"]), name: text(fields["name"]),
	}
	if group := text(fields["apiGroup"]); group != "" {
		named.Group = group
	}
	return named
}

// refers reports whether the owner has anything at all where the rule expects its reference.
func (r *rule) refers(owner *object) bool {
	field := r.reference.in(owner)
	return referenceFrom(field) != reference{} || text(field) != ""
}

func (r *rule) referenceIn(owner *object) reference { return referenceFrom(r.reference.in(owner)) }

func (r *rule) childRef(owner *object) functions.Ref {
	return r.child.Ref(owner.GetNamespace(), owner.GetName())
}

// belongs reports whether the owner controls the child, and the child is not being deleted.
func belongs(child, owner *object) bool {
	return child != nil && child.GetDeletionTimestamp() == nil && metav1.IsControlledBy(child, owner)
}

func clusterPaused(cluster *object) bool { return fieldPath{"spec", "paused"}.in(cluster) == true }
