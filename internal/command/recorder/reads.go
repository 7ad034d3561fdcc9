package recorder

import (
	"context"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// reads is a client that remembers what the function read for one event.
type reads struct {
	kube.Client
	mutex sync.Mutex
	// seen holds each object as it was first read: nil if it did not exist.
	seen    map[functions.Ref]functions.Object
	queries map[functions.Query]bool
}

func newReads(cluster kube.Client) *reads {
	return &reads{Client: cluster, seen: map[functions.Ref]functions.Object{}, queries: map[functions.Query]bool{}}
}

func (r *reads) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	object, err := r.Client.Get(ctx, ref)
	if err == nil {
		r.note(ref, object)
	}
	return object, err
}

func (r *reads) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	page, err := r.Client.List(ctx, query, token)
	for _, item := range page.Items {
		meta := kube.MetaOf(item)
		r.note(query.Kind.Ref(meta.Namespace, meta.Name), item)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.queries[query] = true
	return page, err
}

func (r *reads) note(ref functions.Ref, object functions.Object) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, known := r.seen[ref]; !known {
		r.seen[ref] = object
	}
}

// readUnlisted gets each saved object that matches a query but was missing from its list. Such an
// object has changed or been deleted, and the case must show that.
func (r *reads) readUnlisted(ctx context.Context, saved map[functions.Ref]*objects.Tree) error {
	for query := range r.queries {
		matches, err := objects.Matcher(query)
		if err != nil {
			continue // The server has refused it too.
		}
		for ref, tree := range saved {
			if _, known := r.seen[ref]; !known && ref.Kind == query.Kind && matches(tree) {
				if _, err := r.Get(ctx, ref); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
