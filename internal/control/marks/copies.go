package marks

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LastApplied is kubectl's copy of an object.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// copyAnnotations are those in which well-known tools keep a Secret's values.
var copyAnnotations = []string{LastApplied, "kapp.k14s.io/original", "kapp.k14s.io/original-diff", "openshift.io/token-secret.value", "objectset.rio.cattle.io/applied"}

// IsKnownCopy reports whether an annotation of a Secret is known to repeat its data. Any other may do so too.
func IsKnownCopy(annotation string) bool { return slices.Contains(copyAnnotations, annotation) }

// IsOwn reports whether the host gives a label or an annotation its value.
func IsOwn(key string) bool {
	return slices.Contains([]string{
		FunctionLabel, OwnerLabel, NoticeLabel, OwnedByAnnotation, InstallationAnnotation, ChildAnnotation, PruneAnnotation,
		ConcealedAnnotation, NoticeAnnotation, DeleteAfterAnnotation,
	}, key)
}

// MayBeUnsignedChild is UnsignedChild for an object as JSON, without decoding it.
func MayBeUnsignedChild(object []byte) bool {
	return bytes.Contains(object, []byte(`"`+OwnerLabel+`"`)) && !MayBeSigned(object)
}

// UnsignedChild reports whether a release up to 36a2b4f has made an object, and so did not note its concealed fields.
func UnsignedChild(object metav1.Object) bool {
	return object.GetLabels()[FunctionLabel] != "" && object.GetLabels()[OwnerLabel] != "" && !Signed(object)
}
