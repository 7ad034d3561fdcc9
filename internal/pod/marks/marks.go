// Package marks defines the labels and annotations that the host puts on a function's children.
// They are stored in users' clusters, so their names and values must stay readable.
package marks

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// FunctionLabel holds the name of the function that made an object.
	FunctionLabel = "clusterfn.dev/function"
	// OwnerLabel lets a list find one key's children. Labels get copied, so it proves nothing.
	OwnerLabel = "clusterfn.dev/owner"
	// SharedOwner is the OwnerLabel of a child with several owners.
	SharedOwner = "shared"
	// OwnedByAnnotation holds an OwnedBy as JSON.
	OwnedByAnnotation = "clusterfn.dev/owned-by"
	// DigestAnnotation is a hash of what the function last wanted. With it the host can tell a
	// change that the function asks for from one that a mutating webhook makes on every write.
	DigestAnnotation = "clusterfn.dev/applied-digest"
	// PruneAnnotation may be set by the host or by a person.
	PruneAnnotation = "clusterfn.dev/prune"
	// PruneNever is the value of it that keeps the host from deleting a child.
	PruneNever = "never"
)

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
