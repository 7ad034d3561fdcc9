package preview

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/conceal"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// A saved plan cannot hold a concealed value, nor a hash of one, which would confirm a guess. So it holds what the value
// is computed from: the version of each Secret that was read, and a hash of the open inputs.

// sourceLog has a line about each object that each key's decisions have read, as they first saw it.
type sourceLog struct {
	mutex sync.Mutex
	lines map[functions.Ref]map[functions.Ref]string
}

// NoteSources prepares for [Preview.Sources]. Call it before the work.
func (p *Preview) NoteSources() {
	f := p.function
	if !yamlfn.IsYAML(f.Function) && f.Concealed == nil && !slices.Contains(f.Kinds(), functions.Secrets) {
		return // It has nothing to conceal.
	}
	p.sources = &sourceLog{lines: map[functions.Ref]map[functions.Ref]string{}}
}

// Sources says what an object's concealed edits are computed from. It is nil if there is no such edit.
func (p *Preview) Sources(target functions.Ref) []string {
	if p.sources == nil || !slices.ContainsFunc(p.Edits(target), func(edit string) bool { return strings.HasPrefix(edit, "+") && conceal.StandIn.MatchString(edit) }) {
		return nil
	}
	read := map[functions.Ref]string{}
	for _, key := range p.MadeFor[target] {
		maps.Copy(read, p.sources.lines[key])
	}
	var lines []string
	open := sha256.New()
	for _, ref := range batch.Sorted(read) {
		if ref.Kind == functions.Secrets {
			lines = append(lines, ref.String()+" "+read[ref])
		} else {
			fmt.Fprintln(open, ref, read[ref])
		}
	}
	return append(lines, fmt.Sprintf("other inputs %.12x", open.Sum(nil)))
}

// watching has each of a function's decisions read through a view that tells the log.
func (p *Preview) watching(chores []functions.Chore) []functions.Chore {
	chores = slices.Clone(chores)
	for i, chore := range chores {
		chores[i].Decide = func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
			if p.sources != nil {
				view = notingView{view, p, key}
			}
			return chore.Decide(ctx, view, key)
		}
	}
	return chores
}

func (p *Preview) noteRead(key, ref functions.Ref, object functions.Object) {
	paths := kube.PathsOf(p.function.Inputs, ref.Kind)
	if ref.Kind != functions.Secrets && p.function.Inputs != nil && paths == nil {
		return
	}
	if p.overlay.has(ref) {
		object = p.overlay.original(ref) // What the preview has made of it differs from run to run.
	}
	line := p.describe(ref, object, paths)
	p.sources.mutex.Lock()
	defer p.sources.mutex.Unlock()
	if p.sources.lines[key] == nil {
		p.sources.lines[key] = map[functions.Ref]string{}
	}
	if _, known := p.sources.lines[key][ref]; !known && object != nil {
		p.sources.lines[key][ref] = line
	}
}

// describe returns a text that changes with what an object has at some paths, or with all but its status if there are none.
func (p *Preview) describe(ref functions.Ref, object functions.Object, paths []string) string {
	meta := kube.MetaOf(object)
	version := fmt.Sprintf("at version %s of %s", meta.ResourceVersion, meta.UID)
	tree, _ := objects.ParseAs(ref.Kind, object)
	if ref.Kind == functions.Secrets || tree == nil {
		return version
	}
	(&conceal.Concealer{Function: p.function}).ConcealStored(ref.Kind, tree, tree)
	if paths == nil {
		objects.Remove(tree, "status", "metadata.generation")
		paths = []string{""}
	}
	var values [][]any
	for _, path := range slices.Sorted(slices.Values(paths)) {
		values = append(values, fieldpath.Values(tree.Object, path))
		// A stand-in for a whole map hides what is below it.
		for keys := fieldpath.Split(path); len(keys) > 1; keys = keys[:len(keys)-1] {
			for _, outer := range fieldpath.Values(tree.Object, fieldpath.Join(keys[:len(keys)-1]...)) {
				if text, isText := outer.(string); isText && conceal.StandIn.MatchString(text) {
					return version
				}
			}
		}
	}
	encoded, _ := json.Marshal(values) // They were decoded from JSON.
	if conceal.StandIn.Match(encoded) {
		return version
	}
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}

type notingView struct {
	functions.View
	preview *Preview
	key     functions.Ref
}

func (v notingView) Subject(ctx context.Context) (functions.Object, error) {
	object, err := v.View.Subject(ctx)
	v.preview.noteRead(v.key, v.key, object)
	return object, err
}

func (v notingView) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	object, err := v.View.Get(ctx, ref)
	v.preview.noteRead(v.key, ref, object)
	return object, err
}

func (v notingView) List(ctx context.Context, query functions.Query) iter.Seq2[functions.Object, error] {
	return func(yield func(functions.Object, error) bool) {
		for object, err := range v.View.List(ctx, query) {
			if meta := kube.MetaOf(object); err == nil {
				v.preview.noteRead(v.key, query.Kind.Ref(meta.Namespace, meta.Name), object)
			}
			if !yield(object, err) {
				return
			}
		}
	}
}

func (v notingView) Shared() functions.View { return notingView{v.View.Shared(), v.preview, v.key} }
