package cloudflowapp

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

func ownedByApplication(object metav1.Object) bool {
	return slices.ContainsFunc(object.GetOwnerReferences(), applications.Is)
}

// explainObstacles puts what keeps a child from being made or repaired into the status.
func (d *decision) explainObstacles(obstacles []functions.Obstacle) {
	for _, obstacle := range obstacles {
		switch child := obstacle.Child; {
		case obstacle.Withheld:
			d.await("the surplus %s %s to be removed", child.Kind.Name, child.Name)
		case obstacle.Going:
			d.await("the earlier %s %s to go", child.Kind.Name, child.Name)
		case obstacle.Occupant != nil:
			d.notOurs(child.Kind, obstacle.Occupant)
		default:
			d.refused(obstacle.Refused, child)
		}
	}
}

func (d *decision) refused(verb functions.Verb, child functions.Ref) {
	d.problem("ChildRefused", "The API server refused to %s %s %s; this application's Warning Events say why", verb, child.Kind.Name, child.Name)
}

func (d *decision) notOurs(kind functions.Kind, child metav1.Object) {
	holder := "no application"
	if owner := metav1.GetControllerOf(child); owner != nil {
		holder = owner.Kind + " " + owner.Name
		if owner.Kind == applications.Name && !applications.Is(*owner) {
			holder += " of " + owner.APIVersion // Or it would read as one of ours.
		}
	}
	d.problem("ChildNotOurs", "%s %s belongs to %s, so it is left as it is; delete it, or rename what needs that name", kind.Name, child.GetName(), holder)
}

// keepEach asks for one child of a kind for each streamlet that nameOf gives a name. Where want
// returns nil, or two streamlets would share a name, that child is left as it is.
func (d *decision) keepEach(kind functions.Kind, nameOf func(v1alpha1.Deployment) (string, bool), want func(v1alpha1.Deployment) *functions.Child) {
	var names []string
	users := map[string][]v1alpha1.Deployment{}
	for _, streamlet := range d.app.Spec.Deployments {
		if name, needed := nameOf(streamlet); needed {
			if users[name] = append(users[name], streamlet); len(users[name]) == 1 {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if streamlets := users[name]; len(streamlets) > 1 {
			d.problem("NameCollision", "Streamlets %s and %s would share %s %s; rename one", streamletName(streamlets[0]), streamletName(streamlets[1]), kind.Name, name)
		} else if child := want(streamlets[0]); child != nil {
			d.children = append(d.children, *child)
			continue
		}
		if name != "" {
			d.children = append(d.children, functions.Leave(kind.Ref("", name)))
		}
	}
}
