// Package kube is clusterfn's small client for a cluster, real or in memory.
package kube

import (
	"context"
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
)

// Client reads and writes objects. Its errors are those of an API server.
type Client interface {
	// Get returns nil if there is no such object.
	Get(ctx context.Context, ref functions.Ref) (functions.Object, error)
	// List returns the page at a continue token, in the order of namespace/name.
	// If the query names Columns, it may return rows in place of objects.
	List(ctx context.Context, query functions.Query, token string) (Page, error)
	// Write returns the stored object, or nil after a delete or an eviction.
	Write(ctx context.Context, request Request) (functions.Object, error)
}

// Watcher follows changes.
type Watcher interface {
	// Version returns the resourceVersion from which a watch sees only what is new.
	Version(ctx context.Context, query functions.Query) (string, error)
	// Watch calls notify for each change after a version, until the watch or ctx ends.
	// It returns the resourceVersion from which to resume.
	Watch(ctx context.Context, query functions.Query, version string, notify func(functions.Hint)) (string, error)
}

// Page is one part of a list.
type Page struct {
	Items    []functions.Object
	Continue string
	Version  string
}

// Pages returns every page of a list.
func Pages(ctx context.Context, client Client, query functions.Query) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		for token := ""; ; {
			page, err := client.List(ctx, query, token)
			if token = page.Continue; !yield(page, err) || err != nil || token == "" {
				return
			}
		}
	}
}

// ByName splits a query into one for each name. RBAC allows each of those to a role that has only that name.
// With no names it returns the query as it is.
func ByName(query functions.Query, names []string) (queries []functions.Query) {
	if len(names) == 0 {
		return []functions.Query{query}
	}
	for _, name := range names {
		query.Fields = fields.OneTermEqualSelector("metadata.name", name).String()
		queries = append(queries, query)
	}
	return queries
}

// Labelled returns the queries for the objects that have some labels, within what a role's namespaces and names allow.
func Labelled(kind functions.Kind, namespaces, names []string, set labels.Set) (queries []functions.Query) {
	for _, namespace := range Scopes(kind, namespaces) {
		queries = append(queries, ByName(functions.Query{Kind: kind, Namespace: namespace, Labels: set.String()}, names)...)
	}
	return queries
}

// Reach reports whether one of the queries that Labelled has made would find an object, given the labels.
func Reach(queries []functions.Query, ref functions.Ref) bool {
	return slices.ContainsFunc(queries, func(query functions.Query) bool {
		named := query.Fields == "" || ByName(query, []string{ref.Name})[0] == query
		return query.Kind.GroupKind() == ref.Kind.GroupKind() && named && (query.Namespace == "" || query.Namespace == ref.Namespace)
	})
}

// Scopes returns the namespaces to list or watch: the given ones, or "" for all.
func Scopes(kind functions.Kind, namespaces []string) []string {
	if !kind.Namespaced || len(namespaces) == 0 {
		return []string{""}
	}
	return namespaces
}

// CanExist reports whether an object could have this name and namespace.
func CanExist(ref functions.Ref) bool {
	usable := func(name string) bool { return name != "" && len(rest.IsValidPathSegmentName(name)) == 0 }
	return usable(ref.Name) && (!ref.Kind.Namespaced || usable(ref.Namespace))
}

// IsRemoval reports whether a verb deletes or evicts.
func IsRemoval(verb functions.Verb) bool {
	return verb == functions.VerbDelete || verb == functions.VerbEvict
}

// NoLater reports whether a resourceVersion is known to be at or before another of the same kind.
func NoLater(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return err == nil && order <= 0
}

// Discard is a Client that has no object, and that accepts and forgets each write.
type Discard struct{}

// Get implements Client.
func (Discard) Get(context.Context, functions.Ref) (functions.Object, error) { return nil, nil }

// List implements Client.
func (Discard) List(context.Context, functions.Query, string) (Page, error) { return Page{}, nil }

// Write implements Client.
func (Discard) Write(context.Context, Request) (functions.Object, error) { return nil, nil }
