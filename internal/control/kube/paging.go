package kube

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
)

// An API server limits a page only by its number of objects, so the client bounds the bytes: it
// stops reading a page that is too large, and asks for the same page again with a lower limit.
const (
	// PageSize is the most objects in one page.
	PageSize = 250
	// MaxPageBytes is the most bytes in one page, unless the page is a single object.
	MaxPageBytes = 4 << 20
	// targetPageBytes leaves room for the next page's objects to be larger than the last one's.
	targetPageBytes = MaxPageBytes / 2
	// shrinkFactor takes the limit from PageSize to 1 in three steps.
	shrinkFactor = 8
)

// listForm is what page limits are learned for. A table's rows are far smaller than their objects.
type listForm struct {
	kind  functions.Kind
	table bool
}

// pageLimits remembers how many objects fit in a page, so that not every list starts with one that is too large.
type pageLimits struct {
	mutex  sync.Mutex
	limits map[listForm]int
}

func (p *pageLimits) get(form listForm) int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if limit, known := p.limits[form]; known {
		return limit
	}
	return PageSize
}

// learn adjusts the limit after a page that was read whole.
func (p *pageLimits) learn(form listForm, limit, objects, bytes int) {
	fitting := objects * targetPageBytes / max(bytes, 1)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.limits == nil {
		p.limits = map[listForm]int{}
	}
	if objects >= limit || bytes > targetPageBytes { // A short list says little about the next one.
		// The limit at most doubles, because the large objects that lowered it may still lie ahead.
		limit = min(max(fitting, 1), 2*limit, PageSize)
	}
	p.limits[form] = limit
}

// readPage fetches the page at a continue token, and decodes it.
func (r *REST) readPage(ctx context.Context, query functions.Query, token string, table bool, decode func([]byte) (Page, error)) (Page, error) {
	form := listForm{query.Kind, table}
	first := r.pageLimits.get(form)
	shortened := query.PageSize > 0 && query.PageSize < first
	if shortened {
		first = query.PageSize
	}
	for limit := first; ; limit = max(limit/shrinkFactor, 1) {
		request := r.paging(query, token, limit)
		if table {
			request.Param("includeObject", string(metav1.IncludeNone)).SetHeader("Accept", acceptTable)
		}
		body, err := r.send(context.WithValue(ctx, truncateKey{}, limit > 1), query.Kind, request)
		if err != nil {
			return Page{}, err
		}
		if limit > 1 && len(body) > MaxPageBytes {
			continue
		}
		page, err := decode(body)
		if err == nil && !shortened {
			r.pageLimits.learn(form, limit, len(page.Items), len(body))
		}
		return page, err
	}
}

func (r *REST) paging(query functions.Query, token string, limit int) *rest.Request {
	request := r.selecting(query).Param("limit", strconv.Itoa(limit))
	if token != "" {
		request.Param("continue", token)
	}
	return request
}

// truncateKey marks the context of a request whose response may be cut off.
type truncateKey struct{}

// truncating ends a marked request's response one byte after MaxPageBytes. It is a transport because
// client-go reads a whole response into memory before its caller sees any of it.
type truncating struct{ next http.RoundTripper }

func newTruncating(next http.RoundTripper) http.RoundTripper { return truncating{next} }

func (t truncating) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	if err == nil && request.Context().Value(truncateKey{}) == true {
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.LimitReader(response.Body, MaxPageBytes+1), response.Body}
	}
	return response, err
}

// WrappedRoundTripper lets client-go reach the transport below, to cancel requests and close connections.
func (t truncating) WrappedRoundTripper() http.RoundTripper { return t.next }
