package nodemaintenance

import (
	"encoding/json"
	"maps"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

const (
	// replacementTime is how long an empty node is watched for a replacement that may come back to it.
	replacementTime = 3 * time.Second

	// maxRefusedRestarts is how many pods of a round may go away after a refused eviction before that counts as an
	// eviction. A webhook such as Strimzi's refuses the eviction, and then has its operator restart the pod. If
	// the pod returned to the node each time, the drain would restart it for ever.
	maxRefusedRestarts = 3

	// maxControllers is the size above which the record drops controllers that have no pod left on the node, so
	// that it fits in an annotation however long the drain takes.
	maxControllers = 500
)

// evictionRecord lets a drain end although replacement pods keep being scheduled back to the node. It tells
// such replacements from unrelated new pods. It is stored in an annotation of the request before each
// eviction, so it survives a crash.
//
// Each controller's pods are evicted in at most two rounds. A round accepts new pods until one of its pods has
// been evicted. So the first round has the original pods, and the second their replacements. Pods that arrive
// after the second round has closed are not evicted.
type evictionRecord struct {
	// Request is the request's UID, so that a copy made with its annotations ignores the record.
	Request     types.UID                       `json:"request"`
	Controllers map[types.UID]controllerHistory `json:"controllers"`
	// EmptySince is when the last pod left, if a replacement may still come.
	EmptySince time.Time `json:"emptySince,omitzero"`

	// staying holds, by controller, the pods on the node that are not terminating.
	staying map[types.UID]podSet
}

type podSet map[types.UID]*pod

type controllerHistory struct {
	First  round `json:"first"`
	Second round `json:"second,omitempty"`
	// Awaited is set if the drain should wait for a late replacement. See mayComeBackLate.
	Awaited bool `json:"awaited,omitempty"`
}

// round holds the pods of one round of evictions, by UID.
type round map[types.UID]eviction

type eviction struct {
	Namespace string        `json:"namespace"`
	Name      string        `json:"name"`
	State     evictionState `json:"state,omitempty"`
}

type evictionState string

const (
	notSent evictionState = ""
	sent    evictionState = "sent"
	refused evictionState = "refused"
)

// with adds a pod to the round, which may be nil.
func (r round) with(p *pod) round {
	if r == nil {
		r = round{}
	}
	r[p.UID] = eviction{Namespace: p.Namespace, Name: p.Name, State: r[p.UID].State}
	return r
}

// closed reports whether the round accepts no more pods, because one of its pods has been evicted. See also
// maxRefusedRestarts.
func (r round) closed(staying podSet) bool {
	left := map[evictionState]int{}
	for uid, e := range r {
		if staying[uid] == nil {
			left[e.State]++
		}
	}
	return left[sent] > 0 || left[refused] >= maxRefusedRestarts
}

// update records the outcomes of this pass's evictions.
func (r round) update(view functions.View, staying podSet) {
	for uid, e := range r {
		// Outcomes are keyed by name, which a StatefulSet's replacement pod shares. So check by UID that the
		// outcome fits this pod.
		switch outcome := view.Outcome(functions.VerbEvict, functions.Pods.Ref(e.Namespace, e.Name)); {
		case outcome.Refusal != nil && staying[uid] != nil:
			e.State = refused
		case outcome.Tried && outcome.Refusal == nil && staying[uid] == nil:
			e.State = sent
		}
		r[uid] = e
	}
}

// controllerOf groups the pods that replace each other. Whatever makes a pod with no controller again can give it any
// name and labels, so all such pods of a namespace are one group.
func controllerOf(p *pod) types.UID {
	if owner := metav1.GetControllerOfNoCopy(p); owner != nil {
		return owner.UID
	}
	return types.UID("namespace/" + p.Namespace)
}

func (j job) readEvictionRecord(onNode []*pod) *evictionRecord {
	r, e := j.request, &evictionRecord{}
	if json.Unmarshal([]byte(r.Annotations[api.Evictions]), e) != nil || e.Request != r.UID || e.Controllers == nil {
		e = &evictionRecord{Request: r.UID, Controllers: map[types.UID]controllerHistory{}}
	}
	e.staying = map[types.UID]podSet{}
	for _, p := range onNode {
		if controller := controllerOf(p); !p.terminating() {
			if e.staying[controller] == nil {
				e.staying[controller] = podSet{}
			}
			e.staying[controller][p.UID] = p
		}
	}
	for controller, history := range e.Controllers {
		history.First.update(j.view, e.staying[controller])
		history.Second.update(j.view, e.staying[controller])
	}
	return e
}

// roundOf returns nil for a pod that is in no round.
func (e *evictionRecord) roundOf(p *pod) round {
	history := e.Controllers[controllerOf(p)]
	for _, r := range []round{history.First, history.Second} {
		if _, found := r[p.UID]; found {
			return r
		}
	}
	return nil
}

// track adds a pod to its controller's open round. It returns false if the pod is not to be evicted, because
// both rounds are closed.
func (e *evictionRecord) track(r *api.NodeMaintenance, p *pod) bool {
	controller := controllerOf(p)
	history, staying := e.Controllers[controller], e.staying[controller]
	switch {
	case e.roundOf(p) != nil:
		return true
	case history.Second.closed(staying):
		return false
	case p.terminating():
		return true
	case history.First.closed(staying):
		history.Second = history.Second.with(p)
	default:
		// Add all the controller's pods, even those that the drainSpec does not select. If it is widened
		// later, they must not be mistaken for replacements.
		for _, sibling := range staying {
			history.First = history.First.with(sibling)
		}
	}
	history.Awaited = p.mayComeBackLate(r)
	e.Controllers[controller], e.EmptySince = history, time.Time{}
	return true
}

// sending records an eviction that is about to be sent. A refused one stays refused until a retry succeeds, or
// each retry would cost two writes of the record.
func (e *evictionRecord) sending(p *pod) {
	if r := e.roundOf(p); r != nil && r[p.UID].State == notSent {
		r[p.UID] = eviction{Namespace: p.Namespace, Name: p.Name, State: sent}
	}
}

// refusedLast puts the pods whose eviction was refused before at the end, so that a webhook that is slow to
// refuse does not delay the other evictions.
func (e *evictionRecord) refusedLast(all []*pod) []*pod {
	var fresh, retried []*pod
	for _, p := range all {
		if e.roundOf(p)[p.UID].State == refused {
			retried = append(retried, p)
		} else {
			fresh = append(fresh, p)
		}
	}
	return append(fresh, retried...)
}

// awaitReplacements returns the time until which a replacement may still come back, or zero.
func (e *evictionRecord) awaitReplacements(now time.Time) time.Time {
	for controller, history := range e.Controllers {
		if !history.Awaited || len(e.staying[controller]) >= len(history.First) {
			continue
		}
		if e.EmptySince.IsZero() {
			e.EmptySince = now.UTC()
		}
		if until := e.EmptySince.Add(replacementTime); now.Before(until) {
			return until
		}
	}
	return time.Time{}
}

// changes returns the patch that stores the record, or nil if it is unchanged.
func (e *evictionRecord) changes(r *api.NodeMaintenance) []functions.Change {
	if len(e.Controllers) > maxControllers {
		maps.DeleteFunc(e.Controllers, func(controller types.UID, _ controllerHistory) bool { return len(e.staying[controller]) == 0 })
	}
	encoded, _ := json.Marshal(e) // It holds nothing that could fail to marshal.
	if len(e.Controllers) == 0 || string(encoded) == r.Annotations[api.Evictions] {
		return nil
	}
	return []functions.Change{annotate(r, api.Evictions, string(encoded), "record the evictions")}
}
