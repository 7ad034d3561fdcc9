package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/clock"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// versionTimeout keeps an API server that does not answer from hiding a gap.
const versionTimeout = 10 * time.Second

var (
	reopening   = wait.Backoff{Duration: 250 * time.Millisecond, Factor: 2, Jitter: 0.2, Cap: 10 * time.Second, Steps: math.MaxInt}
	errWentBack = errors.New("the cluster is at an earlier version than the watch was, as after a restore of etcd")
)

// stream keeps one watch going.
type stream struct {
	query functions.Query
	stop  context.CancelFunc
	// failures picks whose account opens the watch, so that one listener's lack of rights stops no other.
	failures int

	// mutex is the hub's, and guards the rest.
	mutex *sync.Mutex
	// subscriptions is replaced and never edited, so that it can be read while listeners come and go.
	subscriptions []*subscription
	// position is the version of the last change that was told.
	position string
	synced   bool
}

func (s *stream) run(ctx context.Context, version string) {
	justListed := version != ""
	_ = reopening.DelayWithReset(clock.RealClock{}, time.Minute).Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		subscriptions := s.update(func() {})
		if len(subscriptions) == 0 {
			return true, nil
		}
		cluster := subscriptions[s.failures%len(subscriptions)].cluster
		var err error
		if !justListed {
			version, err = s.sync(ctx, cluster, version)
		}
		justListed = false
		if err == nil {
			version, err = cluster.Watch(ctx, s.query, version, s.tell)
		}
		if err != nil && ctx.Err() == nil {
			version = s.broke(version, err)
		}
		return false, nil
	})
}

// sync returns the version to go on from. It asks each time, since a watch from a version that is too new gets no
// error: it waits for the cluster to get there.
func (s *stream) sync(ctx context.Context, cluster kube.Watcher, version string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	current, err := cluster.Version(ctx, s.query)
	if err != nil {
		return version, err
	}
	if current != version && kube.NoLater(current, version) {
		return version, errWentBack
	}
	version = cmp.Or(version, current)
	wasSynced := false
	subscriptions := s.update(func() {
		wasSynced = s.synced
		s.position, s.synced = version, true
	})
	for _, subscription := range subscriptions {
		if !wasSynced {
			subscription.Synced()
		}
	}
	return version, nil
}

func (s *stream) tell(hint functions.Hint) {
	change := Change{hint, kube.MetaOf(hint.Object).ResourceVersion}
	for _, subscription := range s.update(func() { s.position = change.Version }) {
		subscription.Changed(change)
	}
}

// broke returns the version to try next, which is none unless the same request may succeed later.
func (s *stream) broke(version string, cause error) string {
	s.failures++
	for _, subscription := range s.update(func() { s.synced = false }) {
		subscription.Broke(fmt.Errorf("cannot watch %s: %w", s.query.Kind.Resource, cause))
	}
	if code := kube.Code(cause); code == http.StatusGone || code == http.StatusGatewayTimeout || !kube.Transient(cause) {
		return ""
	}
	return version
}

// update makes an edit, and returns those who listened at that moment.
func (s *stream) update(edit func()) []*subscription {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	edit()
	return s.subscriptions
}
