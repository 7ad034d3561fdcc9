package watch_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/watch"
)

// server is an API server whose version and watches the test controls.
type server struct {
	version atomic.Int32
	opened  chan opened
}

type opened struct {
	from   string
	notify func(functions.Hint)
	end    func()
}

func (s *server) Version(context.Context, functions.Query) (string, error) {
	return fmt.Sprint(s.version.Load()), nil
}

// Watch waits for ever from a version that is too new, as a real one does.
func (s *server) Watch(ctx context.Context, _ functions.Query, version string, notify func(functions.Hint)) (string, error) {
	watching, end := context.WithCancel(ctx)
	defer end()
	s.opened <- opened{version, notify, end}
	<-watching.Done()
	return version, nil
}

// listen returns what a new listener hears.
func listen(t *testing.T, hub *watch.Hub, s *server, version string) (heard chan string, cancel func()) {
	t.Helper()
	heard = make(chan string, 8)
	cancel = hub.Subscribe(s, functions.Query{Kind: functions.Nodes}, version, watch.Listener{
		Changed: func(change watch.Change) { heard <- change.Version },
		Synced:  func() { heard <- "synced" },
		Broke:   func(error) { heard <- "broke" },
	})
	t.Cleanup(cancel)
	return heard, cancel
}

func expect(t *testing.T, heard chan string, all ...string) {
	t.Helper()
	for _, want := range all {
		select {
		case got := <-heard:
			if got != want {
				t.Fatalf("heard %s, want %s", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("heard nothing, want %s", want)
		}
	}
}

func at(version string) functions.Hint {
	return functions.Hint{Object: functions.Object(`{"metadata": {"resourceVersion": "` + version + `"}}`)}
}

func TestListenersShareOneWatchAndALateOneIsToldOfItsGap(t *testing.T) {
	hub, s := &watch.Hub{}, &server{opened: make(chan opened, 8)}
	first, leave := listen(t, hub, s, "10")
	only := <-s.opened
	only.notify(at("12"))
	expect(t, first, "12")

	late, _ := listen(t, hub, s, "11")
	expect(t, late, "synced")
	current, _ := listen(t, hub, s, "12")
	leave()
	only.notify(at("13"))
	expect(t, late, "13")
	expect(t, current, "13")
	if len(first)+len(s.opened) > 0 {
		t.Errorf("one that had left heard %d more, and there were %d more watches", len(first), len(s.opened))
	}
}

func TestAWatchStartsAnewOnceTheClusterHasGoneBack(t *testing.T) {
	s := &server{opened: make(chan opened, 8)}
	s.version.Store(100)
	heard, _ := listen(t, &watch.Hub{}, s, "")
	before := <-s.opened
	s.version.Store(40)
	before.end()
	expect(t, heard, "synced", "broke", "synced")
	if after := <-s.opened; before.from != "100" || after.from != "40" {
		t.Errorf("it watched from %s, and then from %s", before.from, after.from)
	}
}
