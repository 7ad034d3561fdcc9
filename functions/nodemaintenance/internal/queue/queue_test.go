package queue_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/queue"
)

func TestOrder(t *testing.T) {
	now := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	// The first letter of a name is its requestor.
	request := func(name string, age time.Duration, phase api.Phase) *api.NodeMaintenance {
		return &api.NodeMaintenance{
			ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.NewTime(now.Add(-age)), Finalizers: []string{api.Finalizer}},
			Spec:       api.Spec{RequestorID: name[:1], NodeName: name[1:]},
			Status:     api.Status{Conditions: []api.Condition{{Type: api.ConditionReady, Reason: string(phase)}}},
		}
	}
	waiting := func(name string, age time.Duration) *api.NodeMaintenance { return request(name, age, api.Pending) }
	working := request("a0", time.Hour, api.Ready)

	for name, test := range map[string]struct {
		all  []*api.NodeMaintenance
		want string
	}{
		"the oldest, then by node, then by requestor": {[]*api.NodeMaintenance{waiting("a2", 0), waiting("c1", 0), waiting("b1", 0), waiting("d3", time.Minute)}, "d3 b1 c1 a2"},
		"the shortest backlog":                        {[]*api.NodeMaintenance{waiting("a1", time.Minute), waiting("a2", time.Minute), waiting("b3", 0)}, "b3 a1 a2"},
		"a requestor at work":                         {[]*api.NodeMaintenance{working, waiting("a1", 0), waiting("a2", 0), waiting("b3", time.Minute)}, "a1 a2 b3"},
		"no one starves":                              {[]*api.NodeMaintenance{working, waiting("a1", 0), waiting("b2", 31*time.Minute), waiting("c3", time.Hour)}, "c3 b2 a1"},
	} {
		for range 2 {
			var got []string
			for _, r := range queue.Order(test.all, now) {
				got = append(got, r.Name)
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("%s: got %v, want %s", name, got, test.want)
			}
			slices.Reverse(test.all)
		}
	}
}
