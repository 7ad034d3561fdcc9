package dispatch_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// laterPages counts the requests for a list's later pages, and tells of each.
type laterPages struct {
	kube.Client
	count atomic.Int32
	asked chan struct{}
}

func (l *laterPages) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	if token != "" {
		l.count.Add(1)
		l.asked <- struct{}{}
	}
	return l.Client.List(ctx, query, token)
}

func TestAServedSweepAsksForTheNextPageBeforeThisOneIsDone(t *testing.T) {
	const objects = kube.PageSize + 10
	g := newRig(t, objects, stamp)
	pages := &laterPages{Client: g.Cluster, asked: make(chan struct{}, objects)}
	g.Served, g.Cluster = true, pages
	g.restart()
	g.onWrite = func(write kube.Request) error {
		if write.Target.Name == fmt.Sprintf("c%04d", kube.PageSize-1) {
			select {
			case <-pages.asked:
			case <-time.After(time.Minute):
				t.Error("the second page waited for the last write of the first")
			}
		}
		return nil
	}
	g.must(nil, g.Wake(t.Context(), engine.Wake{Sweep: g.NewSweep(engine.CausePing)}))
	g.want(activity.Swept, fmt.Sprintf("%d, %[1]d changed", objects))
	if count := pages.count.Load(); count != 1 {
		t.Errorf("the second page was read %d times", count)
	}
}
