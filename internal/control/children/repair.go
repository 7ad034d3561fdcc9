package children

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// Repair is what the apply of one child needs besides its change.
type Repair struct {
	// OnlySigns says that the child lacks nothing but its signature, or the list of its concealed fields.
	OnlySigns bool

	manager string
	// before is the content of the child as it was read.
	before map[string]any
	// handover, if set, is a merge patch that passes fields to the manager. It must come before the apply.
	handover []byte
}

// Send makes the apply, each of its requests under guard, and returns the stored child.
func (r Repair) Send(ctx context.Context, cluster kube.Client, apply kube.Request) (functions.Object, error) {
	apply.FieldManager = r.manager
	if r.handover != nil {
		patch := apply
		patch.Verb, patch.Body = functions.VerbPatch, r.handover
		stored, err := cluster.Write(ctx, patch)
		if err != nil {
			return nil, err
		}
		apply.ResourceVersion = kube.MetaOf(stored).ResourceVersion
	}
	return cluster.Write(ctx, apply)
}

// Compare judges the answer to the write of a child. asSent says that the API server has kept each field in the form in
// which it was sent; if not, only another decision can tell whether the child is in order. changed says that the write
// has done more than the host's own bookkeeping. A create has the zero Repair.
func (r Repair) Compare(sent []byte, stored functions.Object) (asSent, changed bool) {
	after := contentOf(stored)
	return contains(after, contentOf(sent)), !reflect.DeepEqual(r.before, after)
}

// Difference returns the part of an apply's body that the child did not have before, for people to read.
func (r Repair) Difference(body []byte) []byte {
	encoded, _ := json.Marshal(lacking(r.before, contentOf(body))) // It was decoded from JSON.
	return encoded
}

func lacking(stored, wanted map[string]any) map[string]any {
	missing := map[string]any{}
	for name, field := range wanted {
		inner, isMap := field.(map[string]any)
		had, _ := stored[name].(map[string]any)
		switch {
		case contains(stored[name], field):
		case isMap:
			missing[name] = lacking(had, inner)
		default:
			missing[name] = field
		}
	}
	return missing
}

func contentOf(object functions.Object) map[string]any {
	fields, _ := functions.Decode[map[string]any](object)
	if fields == nil {
		return nil
	}
	content := unstructured.Unstructured{Object: *fields}
	for _, name := range []string{"apiVersion", "kind", "status"} {
		delete(content.Object, name)
	}
	content.SetManagedFields(nil)
	content.SetResourceVersion("")
	content.SetGeneration(0)
	labels, annotations := map[string]string{}, map[string]string{}
	maps.Copy(labels, content.GetLabels())
	maps.Copy(annotations, content.GetAnnotations())
	delete(labels, marks.FunctionLabel)
	delete(labels, marks.OwnerLabel)
	delete(annotations, marks.DigestAnnotation)
	delete(annotations, marks.InstallationAnnotation)
	delete(annotations, marks.ChildAnnotation)
	delete(annotations, marks.ConcealedAnnotation)
	content.SetLabels(labels)
	content.SetAnnotations(annotations)
	return content.Object
}
