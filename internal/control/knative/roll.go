package knative

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// Knative replaces a source's pod when the source is edited and, if it watches all namespaces, whenever one is created
// or deleted. Events of that moment can be lost, so a process follows its sources until they are steady, and then sweeps.

const (
	// A source's pod is ready before it watches. It opens 5 watches a second, which is client-go's default.
	sourceStart = 5 * time.Second
	watchStart  = 200 * time.Millisecond
	// longestUnswept is for sources that never stop rolling.
	longestUnswept = 10 * time.Second
	// sourcePatience is how long a source that is not Ready is waited for. One that lacks its API never will be.
	sourcePatience = time.Minute

	causeSource = "source"
)

// NamespaceWatch is added to a source that watches all namespaces, so that the function hears of each roll.
func NamespaceWatch() functions.Watch {
	return functions.Watch{Kind: functions.Namespaces, Only: []functions.Action{functions.Added, functions.Deleted}}
}

// PodRights are those that a group's process needs to follow its sources.
func PodRights(group loaded.Group) []functions.Permission {
	rights := []functions.Permission{APIServerSources.Allow("list").In(group.Namespace()), functions.Deployments.Allow("list").In(group.Namespace())}
	if slices.ContainsFunc(group.Members, func(f *loaded.Function) bool { return slices.ContainsFunc(f.Watches, loaded.InEveryNamespace) }) {
		rights = append(rights, functions.Namespaces.Allow("list"))
	}
	return rights
}

func rollsSources(received event.Event) bool {
	return extension(received, "kind") == functions.Namespaces.Name && !strings.HasSuffix(received.Type(), string(functions.Updated))
}

// following says that a job follows the sources, and again that it must look once more.
type following struct {
	mutex         sync.Mutex
	active, again bool
}

func (r *Receiver) followSources() {
	f := &r.sources
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.again = true
	if !f.active {
		f.active = true
		r.repair(func() {
			for f.goOn() {
				r.sweepOnceSteady()
			}
		})
	}
}

func (f *following) goOn() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.active, f.again = f.again, false
	return f.active
}

func (r *Receiver) sweepOnceSteady() {
	began := time.Now()
	var (
		previous string
		pause    time.Duration
		// changed is when a pod was first seen to be replaced, since the last sweep.
		changed time.Time
	)
	for r.sleep(pause) {
		sources, steady, err := r.lookAtSources(time.Since(began) < sourcePatience)
		pause = sources.startTime()
		switch current := sources.fingerprint(); {
		case kube.Transient(err):
		case err != nil:
			r.Warn("cannot follow the sources, so what they lose may wait for a ping", err)
			if r.sleep(longestUnswept) {
				sweepAll(context.Background(), r.Dispatcher.Queues(), causeSource)
			}
			return
		case steady && current == previous:
			r.sweepFor(current)
			return
		case !changed.IsZero() && time.Since(changed) > longestUnswept:
			previous, changed = current, time.Time{}
			sweepAll(context.Background(), r.Dispatcher.Queues(), causeSource)
		case changed.IsZero() && previous != "" && current != previous:
			previous, changed = current, time.Now()
		default:
			previous = current
		}
	}
}

// sweepFor sweeps, unless this revision has done so for these pods. So a forged event costs only reads.
func (r *Receiver) sweepFor(sources string) {
	ctx, cancel := context.WithTimeout(r.running, requestTimeout)
	defer cancel()
	start, _ := r.Store.ReadStart(ctx, r.process) // After an error, it sweeps.
	if start.Deployed.Revision == r.Revision && start.Deployed.Sources == sources {
		return
	}
	sweepAll(context.Background(), r.Dispatcher.Queues(), causeSource)
	if err := r.Store.NoteDeployed(ctx, r.stamp(sources)); err != nil {
		r.Warn("cannot note this revision's sweep, so its next process sweeps too", err)
	}
}
