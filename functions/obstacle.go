package functions

import (
	"path"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// lingerLimit is how long an earlier child may take to go before that is worth a warning.
const lingerLimit = 5 * time.Minute

// Obstacle is why one child is not as the plan wants it.
type Obstacle struct {
	Child Ref
	// Occupant is the object that has the child's name but is not that child, if there is one.
	Occupant metav1.Object
	// Going says that the occupant should go by itself: it is being deleted, or its owner was.
	Going bool
	// Refused is the write that the API server refused, if there is no occupant. The host has warned of it.
	Refused Verb
	// Withheld says that the child is to be removed, but waits for its notice or for the brake. The host has warned of it.
	Withheld bool
}

// InTheWay explains an occupant: an object that has the name of an owner's child, but is not that
// child. The plan waits while the occupant should go by itself, and warns with ChildLingers once
// that has taken five minutes. For any other occupant it warns with ChildNotOurs.
func InTheWay(child Ref, occupant metav1.Object, owner Ref, ownerCreated, now time.Time) Plan {
	name := child.Kind.Name + " " + child.Name
	if child.Namespace != owner.Namespace {
		name = child.Kind.Name + " " + path.Join(child.Namespace, child.Name)
	}
	const cure = "so it is left as it is. Delete it, and the wanted one is made"
	controller, since := metav1.GetControllerOf(occupant), ownerCreated
	switch {
	case occupant.GetDeletionTimestamp() != nil:
		since = occupant.GetDeletionTimestamp().Time
	case controller == nil:
		return Hold("ChildNotOurs", "%s exists and was not made for this %s, %s", name, owner.Kind.Name, cure)
	case !owner.Kind.Is(*controller) || controller.Name != owner.Name:
		kind := controller.Kind
		if kind == owner.Kind.Name && !owner.Kind.Is(*controller) {
			kind += " (" + controller.APIVersion + ")" // Or it would read as the owner itself.
		}
		return Hold("ChildNotOurs", "%s belongs to %s %q, %s", name, kind, controller.Name, cure)
	}
	if now.Sub(since) > lingerLimit {
		return Hold("ChildLingers", "The earlier %s should have gone by now, and there is no new one until it has. "+
			"Delete it, and see what holds its finalizers", name)
	}
	return Plan{Wait: &Wait{For: "the earlier " + name + " to go"}}
}
