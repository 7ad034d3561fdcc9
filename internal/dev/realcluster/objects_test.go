//go:build cluster

package realcluster

import (
	"fmt"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// object is what the tests read of a custom resource of any kind.
type object struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Broker   string `json:"broker"`
		Schedule string `json:"schedule"`
	} `json:"spec"`
	Status struct {
		Phase      string             `json:"phase"`
		URL        string             `json:"url"`
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func (o *object) is(condition string) bool {
	return o != nil && meta.IsStatusConditionTrue(o.Status.Conditions, condition)
}

func custom(apiVersion, name, resource string) functions.Kind {
	return functions.Kind{APIVersion: apiVersion, Name: name, Resource: resource, Namespaced: true}
}

// get returns nil if there is no such object.
func get[T any](c cluster, ref functions.Ref) *T {
	c.Helper()
	found, err := functions.Get[T](c.ctx, c.api.View(), ref)
	c.must(err)
	return found
}

func list[T any](c cluster, kind functions.Kind, namespace, selector string) []*T {
	c.Helper()
	found, err := functions.List[T](c.ctx, c.api.View(), functions.Query{Kind: kind, Namespace: namespace, Labels: selector})
	c.must(err)
	return found
}

// names returns the sorted names of a kind's objects in the functions' namespace.
func (c cluster) names(kind functions.Kind, selector string) (found []string) {
	c.Helper()
	for _, o := range list[metav1.PartialObjectMetadata](c, kind, home, selector) {
		found = append(found, o.Name)
	}
	slices.Sort(found)
	return found
}

func (c cluster) parse(format string, args ...any) []*objects.Tree {
	c.Helper()
	trees, err := objects.Read("the test's objects", fmt.Appendf(nil, format, args...))
	c.must(err)
	return trees
}

func (c cluster) read(file string) []*objects.Tree {
	c.Helper()
	trees, err := objects.ReadFile(filepath.Join(checkout, file), textfile.MiB)
	c.must(err)
	return trees
}

// fixture returns the objects of a function's testdata, moved to a namespace and without their made-up UIDs.
func (c cluster) fixture(namespace, file string) []*objects.Tree {
	c.Helper()
	trees := c.read(file)
	for _, tree := range trees {
		tree.SetNamespace(namespace)
		tree.SetUID("")
	}
	return trees
}

// apply sends objects straight to the API server, since starting kubectl would add to the times.
func (c cluster) apply(trees ...*objects.Tree) {
	c.Helper()
	for _, tree := range trees {
		ref := new(objects.Catalog).Ref(tree)
		_, err := c.api.Write(c.ctx, kube.Request{Verb: functions.VerbApply, Target: ref, Body: objects.JSON(tree), FieldManager: "realcluster"})
		c.must(err)
	}
}

func (c cluster) applyYAML(format string, args ...any) {
	c.Helper()
	c.apply(c.parse(format, args...)...)
}

func (c cluster) addNamespace(name string) {
	c.Helper()
	c.applyYAML(`{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {%s: "true"}}}`, name, ownLabel)
}

func (c cluster) delete(ref functions.Ref) {
	c.Helper()
	_, err := c.api.Write(c.ctx, kube.Request{Verb: functions.VerbDelete, Target: ref})
	c.must(err)
}

func (c cluster) awaitGone(ref functions.Ref) {
	c.Helper()
	c.await(ref.String()+" to go", func() bool { return get[metav1.PartialObjectMetadata](c, ref) == nil })
}
