package marks

import (
	"bytes"
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// DeleteAfterAnnotation is the time before which an object under notice is not deleted. People may edit it.
	DeleteAfterAnnotation = "clusterfn.dev/delete-after"
	// NoticeAnnotation holds the rest of a Notice as JSON.
	NoticeAnnotation = "clusterfn.dev/notice"
	// NoticeLabel holds the function's name, so that a sweep finds a notice on an object that nothing selects any more.
	NoticeLabel = "clusterfn.dev/notice-from"
)

// Notice says that a function is going to delete an object.
type Notice struct {
	Installation string `json:"installation"`
	// UID is the object's, so that a copy or a restored object is not under notice.
	UID types.UID `json:"uid"`
	// Key is the one whose decision deletes the object.
	Key Key `json:"for"`
	// Ends is zero if DeleteAfterAnnotation is missing or malformed.
	Ends time.Time `json:"-"`
}

// Key names an object at any version. Kind is Kind.group.
type Key struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// MayHaveNotice spares decoding an object that surely has none.
func MayHaveNotice(object []byte) bool { return bytes.Contains(object, []byte(NoticeAnnotation)) }

// ReadNotice returns the zero Notice for an object that has none.
func ReadNotice(object metav1.Object) (notice Notice) {
	annotations := object.GetAnnotations()
	if json.Unmarshal([]byte(annotations[NoticeAnnotation]), &notice) != nil {
		return Notice{}
	}
	notice.Ends, _ = time.Parse(time.RFC3339, annotations[DeleteAfterAnnotation])
	return notice
}

// Mark puts the notice of a function on an object.
func (n Notice) Mark(object *metav1.ObjectMeta, function string) {
	encoded, _ := json.Marshal(n) // A struct of strings always marshals.
	metav1.SetMetaDataAnnotation(object, NoticeAnnotation, string(encoded))
	metav1.SetMetaDataAnnotation(object, DeleteAfterAnnotation, n.Ends.UTC().Format(time.RFC3339))
	metav1.SetMetaDataLabel(object, NoticeLabel, function)
}

// RemoveNotice undoes Mark.
func RemoveNotice(object *metav1.ObjectMeta) {
	delete(object.Annotations, NoticeAnnotation)
	delete(object.Annotations, DeleteAfterAnnotation)
	delete(object.Labels, NoticeLabel)
}
