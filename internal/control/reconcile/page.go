package reconcile

import (
	"context"
	"iter"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Page is what the keys on one page of a list have in common.
type Page struct {
	ListedAt time.Time
	state    state.Reading
	objects  memo[functions.Ref, functions.Object]
	lists    memo[functions.Query, []functions.Object]
}

// View returns a view with no key, whose reads the page keeps.
func (p *Page) View(cluster kube.Client, now func() time.Time) functions.View {
	return sharedView{&view{cluster: cluster, now: now, page: p}}
}

type sharedView struct{ *view }

func (s sharedView) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	return s.page.objects.get(ref, func() (functions.Object, error) { return s.cluster.Get(ctx, ref) })
}

func (s sharedView) List(ctx context.Context, query functions.Query) iter.Seq2[functions.Object, error] {
	return func(yield func(functions.Object, error) bool) {
		items, err := s.page.lists.get(query, func() (items []functions.Object, _ error) {
			for page, err := range kube.Pages(ctx, s.cluster, query) {
				if err != nil {
					return nil, err
				}
				items = append(items, page.Items...)
			}
			return items, nil
		})
		if err != nil {
			yield(nil, err)
		}
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}
