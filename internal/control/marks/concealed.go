package marks

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// ConcealedAnnotation lists, as JSON, the paths of the fields that a function has computed from a Secret. It is
	// written with those values, so it still tells of them once the function is edited, or another one reads them.
	ConcealedAnnotation = "clusterfn.dev/concealed"
	// MaxConcealed is how many paths it may have.
	MaxConcealed = 256
)

// MayHaveConcealed spares decoding an object that surely has no such fields.
func MayHaveConcealed(object []byte) bool { return bytes.Contains(object, []byte(ConcealedAnnotation)) }

// ReadConcealed returns the paths of an object's concealed fields. A list that cannot be read conceals all.
func ReadConcealed(object metav1.Object) (paths []string) {
	text, marked := object.GetAnnotations()[ConcealedAnnotation]
	if marked && (json.Unmarshal([]byte(text), &paths) != nil || len(paths) > MaxConcealed) {
		return []string{"*"}
	}
	return paths
}

// ConcealedValue returns the value of ConcealedAnnotation.
func ConcealedValue(paths []string) string {
	encoded, _ := json.Marshal(slices.Compact(slices.Sorted(slices.Values(paths)))) // Texts always marshal.
	return string(encoded)
}

// SetConcealed notes an object's concealed fields, if it has any.
func SetConcealed(object metav1.Object, paths []string) {
	if len(paths) == 0 {
		return
	}
	annotations := map[string]string{}
	maps.Copy(annotations, object.GetAnnotations())
	annotations[ConcealedAnnotation] = ConcealedValue(paths)
	object.SetAnnotations(annotations)
}
