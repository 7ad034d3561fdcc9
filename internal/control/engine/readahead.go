package engine

import (
	"context"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// pager reads a sweep's pages. A served function asks for the next page while it works on the last keys
// of this one, so that its writes do not stop for each list. Any sooner would only make that page older.
type pager struct {
	*Engine
	// next reads the page at token, once, whoever asks first. It is nil after a list's last page.
	next  func() pageRead
	token string
}

// page is what the keys on one page of a sweep have in common.
type page struct {
	reconcile.Page
	// next, if set, reads the following page.
	next func() pageRead
}

type pageRead struct {
	kube.Page
	began time.Time
	err   error
}

// read returns the page at a continue token, and what its keys share.
func (p *pager) read(ctx context.Context, query functions.Query, token string) (kube.Page, *page, error) {
	reader := func(token string) func() pageRead {
		return sync.OnceValue(func() pageRead {
			read := pageRead{began: p.Now()}
			read.Page, read.err = p.Cluster.List(ctx, query, token)
			return read
		})
	}
	if p.next == nil || p.token != token {
		p.next = reader(token)
	}
	read := p.next()
	shared := &page{Page: reconcile.Page{ListedAt: read.began}}
	if p.next, p.token = nil, read.Continue; p.token != "" && p.Served {
		p.next = reader(p.token)
		shared.next = p.next
	}
	return read.Page, shared, read.err
}

// readAhead starts to read the page after this one, if few of this one's keys are left.
func (e *Engine) readAhead(current *page, keysLeft, keys int) {
	if current.next != nil && keysLeft == min(2*e.function.Parallelism, keys) {
		go current.next()
	}
}
