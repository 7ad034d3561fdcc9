// Package explain says what a function would do with one object, or why nothing.
package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// Explanation is about one object. Scripts read it as JSON, so fields may only be added.
type Explanation struct {
	Object string `json:"object"`
	// Selected says that sweeps visit the object, and Selection why or why not.
	Selected  bool   `json:"selected"`
	Selection string `json:"selection"`
	// Fate and Plan are what would happen now. They are nil for an object that the function never decides.
	Fate *batch.Fate   `json:"now,omitempty"`
	Plan *batch.Report `json:"plan,omitempty"`
	// Events are the latest, from any source. EventsError says why they could not be read.
	Events      []Event `json:"events"`
	EventsError string  `json:"eventsError,omitempty"`

	Preview *preview.Preview `json:"-"`
}

// Objects explains each object that has the name, among all kinds of the function's chores.
func Objects(ctx context.Context, f *loaded.Function, cluster kube.Client, name string, newPreview func() (*preview.Preview, error)) (all []Explanation, _ error) {
	if name == "" {
		return nil, errors.New("the name is empty")
	}
	view := reconcile.NewView(cluster, time.Now)
	// Look beyond the function's namespaces only if those have nothing, since that takes wider rights.
	for _, everywhere := range []bool{false, true} {
		for i := range f.Chores {
			chore := &f.Chores[i]
			namespaces := chore.Namespaces
			if everywhere {
				namespaces = nil
			}
			for _, query := range batch.Lookups(*chore, namespaces, name) {
				found, err := functions.List[metav1.PartialObjectMetadata](ctx, view, query)
				if err != nil && !everywhere {
					return nil, fmt.Errorf("cannot look for %q: %w", name, err)
				}
				for _, object := range found {
					explanation, err := explain(ctx, f, cluster, chore, object, newPreview)
					if err != nil {
						return nil, err
					}
					all = append(all, explanation)
				}
			}
		}
		if all != nil {
			return all, nil
		}
	}
	return nil, batch.NoMatch(f, name, "")
}

func explain(
	ctx context.Context, f *loaded.Function, cluster kube.Client, chore *functions.Chore, object *metav1.PartialObjectMetadata,
	newPreview func() (*preview.Preview, error),
) (e Explanation, err error) {
	key := chore.Kind.Ref(object.Namespace, object.Name)
	e.Object = key.String()
	e.Selected, e.Selection = selection(f, chore, key, object.Labels)
	if e.Events, err = lastEvents(ctx, cluster, key, object.UID); err != nil {
		e.EventsError = err.Error()
	}
	if !keys.InChore(chore, key) {
		return e, nil
	}
	if e.Preview, err = newPreview(); err != nil {
		return e, err
	}
	if err := e.Preview.Work(ctx, batch.Selection{key}); err != nil {
		return e, err
	}
	clear(e.Preview.Withheld) // Those are other objects, which this one's work merely led to.
	e.Fate, e.Plan = new(e.Preview.FateOf(key)), new(e.Preview.Report(e.Preview.Diff))
	return e, nil
}

func selection(f *loaded.Function, chore *functions.Chore, key functions.Ref, has labels.Set) (selected bool, why string) {
	matches := func(selector string) bool {
		parsed, err := labels.Parse(selector)
		return err == nil && parsed.Matches(has)
	}
	watched := slices.ContainsFunc(f.Watches, func(watch functions.Watch) bool {
		return watch.Kind == key.Kind && loaded.Covers(watch.Namespaces, key) && matches(watch.Selector)
	})
	switch {
	case !keys.InChore(chore, key):
		return false, "the function works only in the namespaces " + strings.Join(chore.Namespaces, ", ")
	case !matches(chore.Selector):
		return false, "sweeps visit only objects with the labels " + chore.Selector
	case !watched:
		return true, "sweeps visit it, but no source sends its events"
	default:
		return true, "sweeps visit it, and a source sends its events"
	}
}
