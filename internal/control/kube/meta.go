package kube

import (
	jsoniter "github.com/json-iterator/go"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
)

// skimmer skips the fields that it is not asked for several times faster than [functions.Decode] does.
var skimmer = jsoniter.Config{CaseSensitive: true}.Froze()

// Meta is the identity of an object.
type Meta struct {
	Namespace       string    `json:"namespace"`
	Name            string    `json:"name"`
	UID             types.UID `json:"uid"`
	ResourceVersion string    `json:"resourceVersion"`
}

// MetaOf returns the identity of an object that a Client returned. It is empty for nil.
func MetaOf(object functions.Object) Meta {
	var decoded struct {
		Metadata Meta `json:"metadata"`
	}
	if object == nil || skimmer.Unmarshal(object, &decoded) != nil {
		return Meta{}
	}
	return decoded.Metadata
}

// MetadataOf returns all the metadata of an object that a Client returned. It is nil for nil.
func MetadataOf(object functions.Object) *metav1.PartialObjectMetadata {
	decoded := &metav1.PartialObjectMetadata{}
	if object == nil || skimmer.Unmarshal(object, decoded) != nil {
		return nil
	}
	return decoded
}

// Position is the key by which a list is sorted: namespace/name, or just the name.
func (m Meta) Position() string {
	if m.Namespace == "" {
		return m.Name
	}
	return m.Namespace + "/" + m.Name
}
