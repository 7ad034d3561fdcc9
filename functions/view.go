package functions

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	kjson "sigs.k8s.io/json"
)

// ErrKindNotServed is wrapped by a read of a kind that the cluster does not have.
var ErrKindNotServed = errors.New("the cluster does not serve this kind")

// Object is a Kubernetes object as JSON. One that came from a list may lack apiVersion and kind.
type Object []byte

// View is a function's read-only access to the cluster. Only the host implements it, and it may
// gain methods. [Subject], [Get] and [List] are its typed forms.
type View interface {
	// Subject returns the key's object, or nil. It spares a read where the host has the object
	// from a sweep's page or from its own last write, so it may be a few seconds old. That is
	// safe for changes to the object itself, which are guarded; for others, use [Plan.RestingOn].
	Subject(ctx context.Context) (Object, error)
	// Get reads an object live. It returns nil if there is none.
	Get(ctx context.Context, ref Ref) (Object, error)
	// List reads one consistent snapshot live, a page at a time.
	List(ctx context.Context, query Query) iter.Seq2[Object, error]
	// Shared returns a view for objects that many keys read. In a sweep or a long queue it caches its
	// reads for one page of keys, and serves each key's first decision from that cache. Otherwise it reads live.
	Shared() View
	// Outcome says what became of a change that an earlier decision in this pass planned. A pass is
	// the run of decisions for one key until it has nothing left to write; after a wait a new one starts.
	Outcome(verb Verb, target Ref) Outcome
	// Sweeping reports whether a sweep, and not an event, asked for this decision.
	Sweeping() bool
	// Now is the time, which a replay controls.
	Now() time.Time
}

// Outcome is what became of a change.
type Outcome struct {
	// Tried is false if the change was not sent, or met a conflict.
	Tried bool
	// Refusal is why the change was not made, or nil if it was.
	Refusal error
}

// Decode reads an object into a T. It returns nil for a nil object.
func Decode[T any](object Object) (*T, error) {
	if object == nil {
		return nil, nil
	}
	decoded := new(T)
	if err := kjson.UnmarshalCaseSensitivePreserveInts(object, decoded); err != nil {
		return nil, fmt.Errorf("cannot read the object: %w", err)
	}
	return decoded, nil
}

// Subject is [View.Subject], decoded.
func Subject[T any](ctx context.Context, view View) (*T, error) {
	object, err := view.Subject(ctx)
	if err != nil {
		return nil, err
	}
	return Decode[T](object)
}

// Get is [View.Get], decoded.
func Get[T any](ctx context.Context, view View, ref Ref) (*T, error) {
	object, err := view.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	decoded, err := Decode[T](object)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref, err)
	}
	return decoded, nil
}
