package functions

import (
	"path"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is a kind of object at one version. The built-in ones, such as [Secrets], are predeclared.
type Kind struct {
	APIVersion string
	Name       string
	// Resource is the plural in API paths.
	Resource   string
	Namespaced bool
}

// Group is the API group: empty for the core kinds.
func (k Kind) Group() string {
	if group, _, versioned := strings.Cut(k.APIVersion, "/"); versioned {
		return group
	}
	return ""
}

// GroupKind is the kind without its version.
func (k Kind) GroupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group(), Kind: k.Name} }

// Is reports whether an owner reference names an object of this kind, at any version.
func (k Kind) Is(owner metav1.OwnerReference) bool {
	return k.GroupKind() == Kind{APIVersion: owner.APIVersion, Name: owner.Kind}.GroupKind()
}

// Controller returns the owner reference by which an object of this kind controls another.
func (k Kind) Controller(owner metav1.Object) *metav1.OwnerReference {
	return metav1.NewControllerRef(owner, schema.FromAPIVersionAndKind(k.APIVersion, k.Name))
}

// Ref names an object of this kind. The namespace is dropped if the kind has none.
func (k Kind) Ref(namespace, name string) Ref {
	if !k.Namespaced {
		namespace = ""
	}
	return Ref{Kind: k, Namespace: namespace, Name: name}
}

// Allow grants RBAC verbs on this kind in every namespace.
func (k Kind) Allow(verbs ...string) Permission { return Permission{Kind: k, Verbs: verbs} }

// Ref names one object.
type Ref struct {
	Kind      Kind
	Namespace string
	Name      string
}

// Everything is the key that stands for all keys: routing a hint to it starts a sweep.
func Everything() Ref { return Ref{} }

// String returns Kind/name or Kind/namespace/name.
func (r Ref) String() string { return path.Join(r.Kind.Name, r.Namespace, r.Name) }

// Query selects objects of one kind.
type Query struct {
	Kind Kind
	// Namespace is empty for all.
	Namespace string
	// Labels and Fields are selectors. Build them with the apimachinery packages labels and
	// fields, never by joining a user's text.
	Labels, Fields string
	// Columns is for [Rows] alone: names of columns that kubectl get -o wide prints, joined by commas.
	Columns string
	// PageSize, if set, makes the pages shorter than the host would. It suits a reader that stops after a few objects.
	PageSize int
}

// Permission is one RBAC rule.
type Permission struct {
	Kind        Kind
	Subresource string
	Verbs       []string
	// Namespaces each get a Role. Empty means a ClusterRole.
	Namespaces []string
	// Names confines the rule to these objects. Empty means all.
	Names []string
}

// In confines the permission to namespaces.
func (p Permission) In(namespaces ...string) Permission {
	p.Namespaces = namespaces
	return p
}

// On moves the permission to a subresource, such as status or eviction.
func (p Permission) On(subresource string) Permission {
	p.Subresource = subresource
	return p
}

// Named confines the permission to objects with these names.
func (p Permission) Named(names ...string) Permission {
	p.Names = names
	return p
}
