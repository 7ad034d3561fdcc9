package functions

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ChildKind declares a kind of object that a chore's plans may ask for. The function's role gets
// the rights that the host needs to keep such objects.
type ChildKind struct {
	Kind Kind
	// Namespaces confines those rights. Empty means the chore's own namespaces, or all if Elsewhere is set.
	Namespaces []string
	// Names are all the names that such a child can have. They confine those rights, but for create, which
	// Kubernetes cannot confine.
	Names []string
	// Elsewhere allows children outside the subject's namespace, or outside the subject if that is a Namespace.
	// Looking for surplus ones then costs each decision a list across namespaces.
	Elsewhere bool
	// CreateOnly children are created when they are missing, and never repaired or pruned.
	CreateOnly bool
	// Exclusive names the fields, as paths such as "data" or "spec.ports", below which a child holds
	// only what the function states. In any other place, what another writer adds is left alone.
	Exclusive []string
	// ReadByDecision says that a decision itself reads every object that could be a surplus child.
	// The host then prunes among those, and makes no list of its own.
	ReadByDecision bool
}

// Children is the complete set of objects that should exist for a key. Make it with [Keep].
//
// The host creates each missing child, and repairs a changed one by server-side apply, with the
// function's name as the field manager. It leaves alone an object of a child's name that belongs
// to something else or is being deleted, and it makes no child for a subject that is gone or being deleted.
//
// It deletes the key's children that the set leaves out, unless the plan has a warning among its
// findings. A child counts as the key's only if the host's marks name this installation, the key and the child.
//
// A Secret, a ConfigMap or a role binding that differs in a field that cannot change is deleted and made again.
type Children struct {
	Wanted []Child
	// Afterwards, if set, is called once the plan has nothing left to write, and its result is added
	// to the plan. It suits a status that depends on the children. It must explain the obstacles,
	// which the host otherwise does with [InTheWay], and it cannot return further children.
	Afterwards func(obstacles []Obstacle) (Plan, error)
}

// Keep returns a plan under which exactly these children exist: with none, all are pruned.
// The plan rests on its subject. A plan that is not made with Keep leaves all children as they are.
func Keep(children ...Child) Plan { return Plan{Children: &Children{Wanted: children}} }

// Child is one object that should exist. Make it with [Want] or [Leave].
type Child struct {
	Target Ref
	// Body is the wanted object as JSON, or nil for a child that is left as it is.
	Body []byte
	// Summary and Reason are those of the [Change] that creates or repairs the child.
	Summary, Reason string
	Lifetime        Lifetime
	// Owner, if set, controls the child in place of the subject.
	Owner *metav1.OwnerReference
	// Adopts takes over an object of the child's name that has no owner, and that no function has made.
	Adopts bool
}

// Lifetime says when a child goes.
type Lifetime string

const (
	// Owned is the default: the child is deleted once its subject is gone or no longer wants it.
	Owned Lifetime = ""
	// Shared lets several subjects in one namespace want the same child, which goes with the last of them.
	// They must agree on its content. Its labels and annotations are those of the earliest.
	Shared Lifetime = "shared"
	// NeverPruned is never deleted. It gets no owner reference, so it outlives its subject.
	NeverPruned Lifetime = "never-pruned"
	// Once is created if its name is free, with no owner reference and no labels, and is never repaired or pruned.
	Once Lifetime = "once"
)

// Want returns a child with the object's fields. State only those that matter to you: defaults are
// the API server's job. The object's status is ignored, as is all its metadata but name, namespace,
// labels, annotations and finalizers. An empty namespace means the subject's.
func Want(kind Kind, object metav1.Object, summary string) Child {
	return Child{Target: kind.Ref(object.GetNamespace(), object.GetName()), Body: must(json.Marshal(object)), Summary: summary}
}

// Leave returns a child that is neither created, repaired nor pruned. It suits one whose input is
// broken or missing for now.
func Leave(child Ref) Child { return Child{Target: child} }

// Announced gives each write to the child an Event, as [Change.Announced] does.
func (c Child) Announced(reason string) Child {
	c.Reason = reason
	return c
}

// With sets the child's lifetime.
func (c Child) With(lifetime Lifetime) Child {
	c.Lifetime = lifetime
	return c
}

// OwnedBy has another object than the subject control a create-only child.
func (c Child) OwnedBy(kind Kind, owner metav1.Object) Child {
	c.Owner = kind.Controller(owner)
	return c
}
