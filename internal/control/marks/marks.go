// Package marks defines the labels and annotations that the host puts on children, and on objects under notice.
// They are stored in users' clusters, so their names and values must stay readable.
package marks

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// FunctionLabel holds the name of the function that made an object.
	FunctionLabel = "clusterfn.dev/function"
	// StateLabel is on each function's own ConfigMap, so that watches can leave those out.
	StateLabel = "clusterfn.dev/state"
	// GroupLabel holds the name of a group. It is on the group's workload, and on the account of each member.
	GroupLabel = "clusterfn.dev/group"
	// OwnerLabel lets a list find one key's children. Labels get copied, so it proves nothing.
	OwnerLabel = "clusterfn.dev/owner"
	// SharedOwner is the OwnerLabel of a child with several owners.
	SharedOwner = "shared"
	// OwnedByAnnotation holds an OwnedBy as JSON.
	OwnedByAnnotation = "clusterfn.dev/owned-by"
	// DigestAnnotation is a hash of what the function last wanted. With it the host can tell a
	// change that the function asks for from one that a mutating webhook makes on every write.
	DigestAnnotation = "clusterfn.dev/applied-digest"
	// InstallationAnnotation is the part of a Signature that names a child's maker.
	InstallationAnnotation = "clusterfn.dev/installation"
	// ChildAnnotation is the part that names the child.
	ChildAnnotation = "clusterfn.dev/child"
	// PruneAnnotation may be set by a function or by a person.
	PruneAnnotation = "clusterfn.dev/prune"
	// PruneNever is the value of it that keeps the host from removing an object.
	PruneNever = "never"
)

// NeverPruned reports whether an object is marked to stay. It takes any letter case, since a typo here loses the object.
func NeverPruned(object metav1.Object) bool {
	return strings.EqualFold(strings.TrimSpace(object.GetAnnotations()[PruneAnnotation]), PruneNever)
}

// Signature says who made a child, and under which name. Children of releases up to 36a2b4f are unsigned.
type Signature struct {
	// Installation is namespace/function.
	Installation string
	// Child is namespace/name, so that a copy shows as one.
	Child string
}

// ReadSignature returns the zero Signature for an unsigned object.
func ReadSignature(object metav1.Object) Signature {
	return Signature{object.GetAnnotations()[InstallationAnnotation], object.GetAnnotations()[ChildAnnotation]}
}

// Signed reports whether an object names the installation that made it.
func Signed(object metav1.Object) bool { return ReadSignature(object).Installation != "" }

// MayBeSigned is false for an object, as JSON, that surely is not.
func MayBeSigned(object []byte) bool { return bytes.Contains(object, []byte(InstallationAnnotation)) }

// Function is the name of the function that signed.
func (s Signature) Function() string {
	_, function, _ := strings.Cut(s.Installation, "/")
	return function
}

// Sign puts the signature on an object.
func (s Signature) Sign(object metav1.Object) {
	annotations := map[string]string{}
	maps.Copy(annotations, object.GetAnnotations())
	annotations[InstallationAnnotation], annotations[ChildAnnotation] = s.Installation, s.Child
	object.SetAnnotations(annotations)
}

// Unshown are the annotations that plans and cases leave out, since they say nothing of what the function wants.
var Unshown = []string{InstallationAnnotation, ChildAnnotation, ConcealedAnnotation}

// Unsign removes those from an object.
func Unsign(object metav1.Object) {
	annotations := object.GetAnnotations()
	for _, key := range Unshown {
		delete(annotations, key)
	}
	if len(annotations) == 0 {
		annotations = nil
	}
	object.SetAnnotations(annotations)
}

// OwnedBy proves who owns a child that has no owner reference. It names the child too, so that it
// proves nothing on a copy of that child.
type OwnedBy struct {
	Function string `json:"function"`
	// OwnerKind is Kind.group.
	OwnerKind      string `json:"kind"`
	OwnerNamespace string `json:"namespace,omitempty"`
	OwnerName      string `json:"name"`
	// Child is namespace/name.
	Child string `json:"child,omitempty"`
}

// ReadOwnedBy returns the zero OwnedBy for an object that has none, or a malformed one.
func ReadOwnedBy(object metav1.Object) (ownedBy OwnedBy) {
	if json.Unmarshal([]byte(object.GetAnnotations()[OwnedByAnnotation]), &ownedBy) != nil {
		return OwnedBy{}
	}
	return ownedBy
}

// String returns the value of OwnedByAnnotation.
func (o OwnedBy) String() string {
	encoded, _ := json.Marshal(o) // A struct of strings always marshals.
	return string(encoded)
}

// Label returns the value of OwnerLabel, which is the same for all children of one owner.
func (o OwnedBy) Label() string {
	o.Child = ""
	return fmt.Sprintf("%.10x", sha256.Sum256([]byte(o.String())))
}
