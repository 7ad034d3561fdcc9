package reconcile

import (
	"context"
	"iter"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
)

// NewView returns a live view with no key, for checks and invariants.
func NewView(cluster kube.Client, now func() time.Time) functions.View {
	return newView(cluster, now, functions.Ref{})
}

// NewRouteView returns a live view whose subject is the object of a hint.
func NewRouteView(cluster kube.Client, now func() time.Time, hinted functions.Ref, pads scratch.Pads) functions.View {
	v := newView(cluster, now, hinted)
	v.pads = pads
	return v
}

func newView(cluster kube.Client, now func() time.Time, key functions.Ref) *view {
	return &view{cluster: cluster, now: now, key: key, seen: map[functions.Ref]functions.Object{}, versions: map[functions.Query]string{}, read: childReads{}}
}

// view implements functions.View for one decision.
type view struct {
	cluster kube.Client
	now     func() time.Time
	key     functions.Ref
	// chore is nil outside a decision.
	chore    *functions.Chore
	page     *Page
	pads     scratch.Pads
	sweeping bool
	outcomes map[changeID]functions.Outcome
	// askedSweeping is set once the decision has called Sweeping.
	askedSweeping atomic.Bool

	mutex sync.Mutex
	// seen holds the subject, the objects of the chore's child kinds and those to remove, as they were first read. Nil means absent.
	seen map[functions.Ref]functions.Object
	// versions holds each list's resourceVersion, so that a watch can start there and miss nothing.
	versions map[functions.Query]string
	read     childReads
}

// childReads are the objects of the chore's child kinds that a decision has asked about. A list counts as a Ref with no name.
type childReads map[functions.Ref]bool

// dependsOn reports whether the decision could come out otherwise after some changes.
func (r childReads) dependsOn(changes []functions.Change) bool {
	return slices.ContainsFunc(changes, func(change functions.Change) bool {
		return r[change.Target] || r[change.Target.Kind.Ref("", "")]
	})
}

func (v *view) noteRead(ref functions.Ref) {
	if children.KindOf(v.chore, ref.Kind) == nil {
		return
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.read[ref] = true
}

// readSoFar leaves out the host's own later reads.
func (v *view) readSoFar() childReads {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return maps.Clone(v.read)
}

type changeID struct {
	verb   functions.Verb
	target functions.Ref
}

func (v *view) Subject(ctx context.Context) (functions.Object, error) {
	v.mutex.Lock()
	subject, wasRead := v.seen[v.key]
	v.mutex.Unlock()
	if wasRead {
		return subject, nil
	}
	return v.Get(ctx, v.key)
}

func (v *view) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	v.noteRead(ref)
	object, err := v.cluster.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	if ref == v.key || children.KindOf(v.chore, ref.Kind) != nil {
		v.keep(ref, object)
	}
	return object, nil
}

func (v *view) keep(ref functions.Ref, object functions.Object) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if _, known := v.seen[ref]; !known {
		v.seen[ref] = object
	}
}

func (v *view) List(ctx context.Context, query functions.Query) iter.Seq2[functions.Object, error] {
	v.noteRead(query.Kind.Ref("", ""))
	return func(yield func(functions.Object, error) bool) {
		for page, err := range kube.Pages(ctx, v.cluster, query) {
			if err != nil {
				yield(nil, err)
				return
			}
			v.mutex.Lock()
			if _, listedBefore := v.versions[query]; !listedBefore {
				v.versions[query] = page.Version
			}
			v.mutex.Unlock()
			for _, item := range page.Items {
				// Other lists are not kept, since they may be far longer than a page.
				if kind := children.KindOf(v.chore, query.Kind); kind != nil && kind.ReadByDecision && query.Columns == "" {
					meta := kube.MetaOf(item)
					v.keep(query.Kind.Ref(meta.Namespace, meta.Name), item)
				}
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

func (v *view) Shared() functions.View {
	if v.page == nil {
		return v
	}
	return sharedView{v}
}

func (v *view) Outcome(verb functions.Verb, target functions.Ref) functions.Outcome {
	v.noteRead(target)
	return v.outcomes[changeID{verb, target}]
}

func (v *view) Sweeping() bool {
	v.askedSweeping.Store(true)
	return v.sweeping
}

func (v *view) Now() time.Time { return v.now() }

// Scratch is for [scratch.Of].
func (v *view) Scratch() scratch.Pads { return v.pads }
