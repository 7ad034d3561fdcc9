package yamlfn

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// This file finds the subjects that a change of a read object concerns, where only their expressions can tell.

var errMustRead = errors.New("the readers are not known yet")

// findInputs fills inputsOf.
func (f *function) findInputs() {
	f.inputsOf = map[*read][]string{}
	lets := slices.Collect(maps.Values(f.lets))
	for _, template := range f.templates() {
		if slices.Contains(lets, template) {
			continue // What is used of a value shows where that is used.
		}
		for _, input := range template.Inputs() {
			keys := fieldpath.Split(input.Path)
			if i := slices.Index(keys, fieldpath.Any); i >= 0 {
				keys = keys[:i]
			}
			if r := f.readOf(input.Variable); r != nil && (input.Path != "" || input.Extent > expression.Outline) {
				f.inputsOf[r] = append(f.inputsOf[r], fieldpath.Join(keys...))
			}
		}
	}
	for r, paths := range f.inputsOf {
		paths = append(paths, fieldpath.Join("metadata", "annotations", marks.ConcealedAnnotation))
		slices.Sort(paths)
		f.inputsOf[r] = slices.Compact(paths)
	}
}

// digestOf changes with what expressions use of an object, which may be nil.
func (f *function) digestOf(r *read, raw functions.Object) digest {
	paths := f.inputsOf[r]
	if raw == nil || slices.Contains(paths, "") {
		return digest(xxhash.Sum64(raw))
	}
	object, err := decodeObject(f.kindOf[r.kind], raw)
	if err != nil {
		return unseen
	}
	values := make([][]any, len(paths))
	for i, path := range paths {
		values[i] = fieldpath.Values(object.Object, path)
	}
	return digest(xxhash.Sum64(encoded(values)))
}

func (f *function) indexOf(view functions.View, r *read) *readerIndex {
	type indexID struct {
		*function
		*read
	}
	return scratch.At[readerIndex](scratch.Of(view).Process, indexID{f, r})
}

// isIndexed reports whether a decision's read may be looked up by a route.
func (e *evaluation) isIndexed(r *read, ref functions.Ref) bool {
	_, plain := e.plainlyAt(r.place, ref)
	return e.deciding && !plain
}

// noteReading must come before the read, so that no later change can be routed without it.
func (e *evaluation) noteReading(r *read, ref functions.Ref, seen digest) {
	if e.isIndexed(r, ref) {
		e.indexOf(e.view, r).note(e.key, ref, seen, e.view.Now())
	}
}

func (e *evaluation) noteRead(r *read, ref functions.Ref, raw functions.Object) {
	if e.isIndexed(r, ref) {
		e.noteReading(r, ref, e.digestOf(r, raw))
	}
}

// readersOf returns the subjects that read an object, but for those whose last decision saw what it has now.
func (f *function) readersOf(ctx context.Context, view functions.View, r *read, target functions.Ref) (keys []functions.Ref, _ error) {
	readers, err := f.knownReaders(ctx, view, r, target)
	if err != nil {
		return nil, err
	}
	live := unseen
	if slices.ContainsFunc(readers, func(known reader) bool { return known.seen != unseen }) {
		raw, err := view.Get(ctx, target)
		if err != nil {
			return nil, err
		}
		live = f.digestOf(r, raw)
	}
	for _, known := range readers {
		if known.seen == unseen || known.seen != live {
			keys = append(keys, f.subjects.Ref(known.namespace, known.name))
		}
	}
	return keys, nil
}

// knownReaders lists the subjects if the index may lack some: all of them once, or for a process's first few events only
// those that the event can concern.
func (f *function) knownReaders(ctx context.Context, view functions.View, r *read, target functions.Ref) ([]reader, error) {
	index := f.indexOf(view, r)
	if readers, complete := index.readersOf(target, view.Now()); complete {
		return readers, nil
	} else if scratch.Of(view).Hurried {
		return nil, errMustRead
	}
	index.listing.Lock()
	defer index.listing.Unlock()
	if readers, complete := index.readersOf(target, view.Now()); complete {
		return readers, nil
	}
	scopes := f.scopesFor(r.place, target)
	generation, whole := index.beginListing(f.atHome(r.place))
	if whole {
		scopes = kube.Scopes(f.subjects, f.within)
	}
	var readers []reader
	err := f.eachSubject(ctx, view, scopes, func(e *evaluation) error {
		refs, err := e.targetsOf(r)
		for _, ref := range refs {
			seen := index.add(e.key, ref)
			if ref == target || ref.Name == "" && (ref.Namespace == "" || ref.Namespace == target.Namespace) {
				readers = append(readers, reader{nameOf(e.key), seen})
			}
		}
		return err
	})
	if err == nil && whole {
		index.endListing(generation)
	}
	return readers, err
}

// targetsOf returns what a subject reads. A list has no name: its selector is taken to match, since nothing says which
// labels an object had before.
func (e *evaluation) targetsOf(r *read) ([]functions.Ref, error) {
	if r.selector == nil {
		return e.locate(r.place, true)
	}
	namespace, err := e.namespaceOf(r.place)
	if err != nil {
		return nil, err
	}
	return []functions.Ref{e.kindOf[r.kind].Ref(namespace, "")}, nil
}
