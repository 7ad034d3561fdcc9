package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// stage is the sandbox, and the function that one scene runs in it.
type stage struct {
	*sandbox.Cluster
	core     corev1client.CoreV1Interface
	function *loaded.Function
	url      string
	waits    []func() error
	// firstEvents holds the first event sent about each object, by its name.
	firstEvents sync.Map
}

// run installs a function with its default settings, and starts it and its sources.
func (s *stage) run(ctx context.Context, function functions.Function) (err error) {
	settings := settingsfile.Of("the defaults", nil)
	if s.function, err = settings.Load(function); err != nil {
		return err
	}
	accounts, err := s.Install(ctx, s.function)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	var served func() error
	if s.url, served, err = local.Serve(ctx, function, host.Options{Settings: new(settings.Settings()), Cluster: accounts.AsFunction, Log: log}); err != nil {
		return err
	}
	s.waits = append(s.waits, served)
	watcher, err := kube.Connect(accounts.AsSource, 1)
	if err != nil {
		return err
	}
	fed := source.Start(ctx, watcher, s.function.Watches, func(e event.Event) {
		s.firstEvents.LoadOrStore(e.Extensions()["name"], e)
		local.Deliver(ctx, s.url, e, log)
	}, func(err error) { log.Error("source", "error", err) })
	s.waits = append(s.waits, func() error { fed(); return nil })
	return nil
}

func (s *stage) stopped() (err error) {
	for _, wait := range s.waits {
		err = errors.Join(err, wait())
	}
	return err
}

func (s *stage) ping(ctx context.Context) error {
	return source.Post(ctx, s.url, events.Ping(source.Name))
}

// showEvent prints the first event that was posted about an object.
func (s *stage) showEvent(ctx context.Context, name string) error {
	return until(ctx, "an event about "+name, func() (bool, error) {
		sent, _ := s.firstEvents.Load(name)
		e, ok := sent.(event.Event)
		if ok {
			fmt.Printf("  POST %s %s/%s\n", e.Type(), e.Extensions()["kind"], name)
		}
		return ok, nil
	})
}

// showWarning prints the Warning about an object, which must have this reason.
func (s *stage) showWarning(ctx context.Context, name, reason string) error {
	warning, err := s.warning(ctx, name)
	if err != nil {
		return err
	}
	fmt.Printf("  Warning %s: %s\n", warning.Reason, strings.ReplaceAll(warning.Message, ". ", ".\n  "))
	if warning.Reason != reason {
		return fmt.Errorf("the Warning about %s should be %s", name, reason)
	}
	return nil
}

// warning waits for a Warning about an object, and returns it.
func (s *stage) warning(ctx context.Context, name string) (found corev1.Event, _ error) {
	selector := fields.Set{"involvedObject.name": name, "type": corev1.EventTypeWarning}.String()
	err := until(ctx, "a Warning about "+name, func() (bool, error) {
		list, err := s.core.Events("").List(ctx, metav1.ListOptions{FieldSelector: selector})
		if err != nil || len(list.Items) == 0 {
			return false, err
		}
		found = list.Items[0]
		return true, nil
	})
	return found, err
}

// until waits for something that should take a second or two.
func until(ctx context.Context, what string, done func() (bool, error)) error {
	err := wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, 30*time.Second, true, func(context.Context) (bool, error) { return done() })
	if err != nil {
		return fmt.Errorf("waiting for %s: %w", what, err)
	}
	return nil
}
