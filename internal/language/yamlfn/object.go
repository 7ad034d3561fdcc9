package yamlfn

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/functions"
)

// decodeObject returns an object as expressions see it, whether it came from a list or was read alone.
func decodeObject(kind functions.Kind, raw functions.Object) (*unstructured.Unstructured, error) {
	decoded, err := functions.Decode[map[string]any](raw)
	if err != nil {
		return nil, err
	}
	object := *decoded
	object["apiVersion"], object["kind"] = kind.APIVersion, kind.Name
	metadata := mapAt(object, "metadata")
	delete(metadata, "managedFields")
	mapAt(metadata, "labels")
	mapAt(metadata, "annotations")
	return &unstructured.Unstructured{Object: object}, nil
}

// mapAt returns the map under a key, and adds an empty one if there is none.
func mapAt(parent map[string]any, key string) map[string]any {
	found, isMap := parent[key].(map[string]any)
	if !isMap {
		found = map[string]any{}
		parent[key] = found
	}
	return found
}
