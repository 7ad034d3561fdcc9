//go:build cluster

package realcluster

import (
	"encoding/json"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// sweeps collects the summaries that a function stores. It watches, since each replaces the last.
type sweeps struct {
	mutex sync.Mutex
	seen  []state.Summary
}

// watchSweeps collects summaries from now until the test ends.
func (c cluster) watchSweeps(function string) *sweeps {
	c.Helper()
	name, last := function+"-state", ""
	if state := get[corev1.ConfigMap](c, functions.ConfigMaps.Ref(home, name)); state != nil {
		last = state.Data["lastSweep"]
	}
	changes, err := c.core.ConfigMaps(home).Watch(c.ctx, metav1.SingleObject(metav1.ObjectMeta{Name: name, ResourceVersion: anyVersion}))
	c.must(err)
	s := &sweeps{}
	var reading sync.WaitGroup
	c.Cleanup(func() {
		changes.Stop()
		reading.Wait()
	})
	reading.Go(func() {
		for change := range changes.ResultChan() {
			stored, ok := change.Object.(*corev1.ConfigMap)
			if !ok || stored.Data["lastSweep"] == last {
				continue
			}
			last = stored.Data["lastSweep"]
			var summary state.Summary
			if err := json.Unmarshal([]byte(last), &summary); err != nil {
				c.Errorf("%s has the summary %q: %v", name, last, err)
			}
			s.mutex.Lock()
			s.seen = append(s.seen, summary)
			s.mutex.Unlock()
		}
	})
	return s
}

func (s *sweeps) all() []state.Summary {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.seen)
}

func (s *sweeps) causes() (causes []string) {
	for _, summary := range s.all() {
		causes = append(causes, summary.Cause)
	}
	return causes
}

func (c cluster) awaitSweep(s *sweeps, cause string) {
	c.Helper()
	defer func() { c.Logf("The causes of the sweeps: %q", s.causes()) }()
	c.await("a sweep with the cause "+cause, func() bool { return slices.Contains(s.causes(), cause) })
}
