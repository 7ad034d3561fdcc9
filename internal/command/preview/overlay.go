// Package preview lets a function write to a cluster that it must not change.
package preview

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// reader is all that an overlay can ask of the cluster below, so it cannot write there.
type reader interface {
	Get(ctx context.Context, ref functions.Ref) (functions.Object, error)
	List(ctx context.Context, query functions.Query, token string) (kube.Page, error)
}

// Overlay is a kube.Client that reads through to a cluster, and keeps its writes in memory.
type Overlay struct {
	below  reader
	memory *memory.Cluster
	// dryRuns or checked, if set, may refuse a write.
	dryRuns *dryRuns
	checked *fieldcheck.Checked

	mutex sync.Mutex
	// before holds each object that is in memory as it was below: nil if it did not exist.
	before map[functions.Ref]functions.Object
}

func newOverlay(below reader, crds []*objects.Tree) (*Overlay, error) {
	o := &Overlay{below: below, memory: memory.New(time.Now), before: map[functions.Ref]functions.Object{}}
	return o, o.memory.Define(crds)
}

func (o *Overlay) has(ref functions.Ref) bool {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	_, known := o.before[ref]
	return known
}

// original returns an object that is in memory as it was below.
func (o *Overlay) original(ref functions.Ref) functions.Object {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.before[ref]
}

// Get implements kube.Client.
func (o *Overlay) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if o.has(ref) {
		return o.memory.Get(ctx, ref)
	}
	return o.below.Get(ctx, ref)
}

// List implements kube.Client. A page from below is merged with the objects in memory that sort into it.
func (o *Overlay) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	query.Columns = "" // Only whole objects can be merged, or recorded.
	after, token := splitToken(token)
	page, err := o.below.List(ctx, query, token)
	if err != nil {
		return page, err
	}
	merged, last := map[string]functions.Object{}, after
	for _, item := range page.Items {
		meta := kube.MetaOf(item)
		if last = meta.Position(); !o.has(query.Kind.Ref(meta.Namespace, meta.Name)) {
			merged[last] = item
		}
	}
	for next := after; ; {
		own, err := o.memory.List(ctx, query, next)
		if err != nil {
			return page, err
		}
		for _, item := range own.Items {
			if position := kube.MetaOf(item).Position(); position > after && (page.Continue == "" || position <= last) {
				merged[position] = item
			}
		}
		if next = own.Continue; next == "" || page.Continue != "" && next > last {
			break
		}
	}
	page.Items = nil
	for _, position := range slices.Sorted(maps.Keys(merged)) {
		page.Items = append(page.Items, merged[position])
	}
	if page.Continue != "" {
		page.Continue = last + "%" + page.Continue
	}
	return page, nil
}

// splitToken separates the two halves of an overlay's continue token: the last position on the previous
// page, and the underlying cluster's token. A % divides them, since no object's name can contain one.
func splitToken(token string) (after, below string) {
	after, below, _ = strings.Cut(token, "%")
	return after, below
}

// Write implements kube.Client.
func (o *Overlay) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if err := o.prepare(ctx, request.Verb, request.Target); err != nil {
		return nil, err
	}
	if o.dryRuns != nil {
		return o.writeChecked(ctx, request)
	}
	return o.checked.Strict(o.memory).Write(ctx, request)
}

// prepare copies into memory all that a write depends on.
func (o *Overlay) prepare(ctx context.Context, verb functions.Verb, target functions.Ref) error {
	if !o.has(target) {
		object, err := o.below.Get(ctx, target)
		if err == nil {
			err = o.mirror(target, object)
		}
		if err != nil {
			return err
		}
	}
	if verb == functions.VerbEvict {
		return o.mirrorBudgets(ctx, target.Namespace)
	}
	return nil
}

func (o *Overlay) mirrorBudgets(ctx context.Context, namespace string) error {
	for page, err := range kube.Pages(ctx, o, functions.Query{Kind: functions.PodDisruptionBudgets, Namespace: namespace}) {
		for _, budget := range page.Items {
			err = cmp.Or(err, o.mirror(functions.PodDisruptionBudgets.Ref(namespace, kube.MetaOf(budget).Name), budget))
		}
		if err != nil {
			return fmt.Errorf("cannot tell whether a disruption budget would refuse: %w", err)
		}
	}
	return nil
}

func (o *Overlay) mirror(ref functions.Ref, object functions.Object) error {
	tree, err := objects.ParseAs(ref.Kind, object)
	if err != nil {
		return err
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if _, known := o.before[ref]; !known {
		if o.before[ref] = nil; tree != nil {
			o.before[ref] = o.memory.Mirror(ref, tree)
		}
	}
	return nil
}
