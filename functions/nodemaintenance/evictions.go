package nodemaintenance

import (
	"encoding/json"
	"maps"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

const (
	// replacementTime is how long an empty node is watched for a replacement that may come back to it.
	replacementTime = 3 * time.Second
	// refusedDepartures count as one eviction. A webhook such as Strimzi's refuses, and then has its
	// operator restart the pod: one that came back each time would be restarted for ever.
	refusedDepartures = 3
	// maxControllers keeps the record within the size of an annotation, however long a drain stalls.
	maxControllers = 500
)

// evictionRecord tells a replacement that has come back from a stranger. It is stored on the
// request before each eviction, so that no crash loses count.
//
// A controller's pods are evicted in two rounds. A round takes in newcomers until one of its pods
// has been evicted. So the second round holds replacements, and whatever comes after it is spared.
type evictionRecord struct {
	// Request keeps a copy of a request from inheriting the record.
	Request     types.UID                       `json:"request"`
	Controllers map[types.UID]controllerHistory `json:"controllers"`
	// EmptySince is when the last pod left, if a replacement may still come.
	EmptySince time.Time `json:"emptySince,omitzero"`

	// staying holds, by controller, the pods on the node that are not being deleted.
	staying map[types.UID]podSet
}

type podSet map[types.UID]*pod

type controllerHistory struct {
	First  round `json:"first"`
	Second round `json:"second,omitempty"`
	// Awaited is set if a replacement could come back, and may be made only once the pod has gone.
	Awaited bool `json:"awaited,omitempty"`
}

// round holds pods by their UID.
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

// closed reports whether one of the round's pods has been evicted.
func (r round) closed(staying podSet) bool {
	left := map[evictionState]int{}
	for uid, e := range r {
		if staying[uid] == nil {
			left[e.State]++
		}
	}
	return left[sent] > 0 || left[refused] >= refusedDepartures
}

// update takes in the answers to this pass's evictions.
func (r round) update(view functions.View, staying podSet) {
	for uid, e := range r {
		// An outcome goes by name, which a StatefulSet's replacement shares.
		switch outcome := view.Outcome(functions.VerbEvict, pods.Ref(e.Namespace, e.Name)); {
		case outcome.Refusal != nil && staying[uid] != nil:
			e.State = refused
		case outcome.Tried && outcome.Refusal == nil && staying[uid] == nil:
			e.State = sent
		}
		r[uid] = e
	}
}

func controllerOf(p *pod) types.UID {
	if owner := metav1.GetControllerOfNoCopy(p); owner != nil {
		return owner.UID
	}
	return ""
}

func (j job) readEvictionRecord(onNode []*pod) *evictionRecord {
	r, e := j.request, &evictionRecord{}
	if json.Unmarshal([]byte(r.Annotations[api.Evictions]), e) != nil || e.Request != r.UID || e.Controllers == nil {
		e = &evictionRecord{Request: r.UID, Controllers: map[types.UID]controllerHistory{}}
	}
	e.staying = map[types.UID]podSet{}
	for _, p := range onNode {
		if controller := controllerOf(p); !p.leaving() {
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

// enrol adds a pod to its controller's open round. It returns false for a pod that is to be spared.
func (e *evictionRecord) enrol(r *api.NodeMaintenance, p *pod) bool {
	controller := controllerOf(p)
	history, staying := e.Controllers[controller], e.staying[controller]
	switch {
	case controller == "" || e.roundOf(p) != nil:
		return true
	case history.Second.closed(staying):
		return false
	case p.leaving():
		return true
	case history.First.closed(staying):
		history.Second = history.Second.with(p)
	default:
		// Even a sibling that the spec leaves out is no replacement, should the spec be widened.
		for _, sibling := range staying {
			history.First = history.First.with(sibling)
		}
	}
	history.Awaited = p.mayComeBackLate(r)
	e.Controllers[controller], e.EmptySince = history, time.Time{}
	return true
}

// sending notes an eviction that is about to be sent. A refusal stands until a retry has succeeded,
// or each retry would cost two writes.
func (e *evictionRecord) sending(p *pod) {
	if r := e.roundOf(p); r != nil && r[p.UID].State == notSent {
		r[p.UID] = eviction{Namespace: p.Namespace, Name: p.Name, State: sent}
	}
}

// refusedLast orders evictions so that a webhook that is slow to refuse uses up no other pod's turn.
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

// changes is the write that stores the record, if it has news.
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
