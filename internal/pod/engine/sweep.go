package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/internal/pod/children"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// The causes of a sweep, besides the name of an object whose event asked for one.
const (
	CausePing    = "ping"
	CauseBacklog = "backlog"
	CauseCommand = "command"
	CauseBurst   = "burst"
	CauseRoll    = "namespace"
	CauseRestart = "restart"
	// Only a standalone function has these.
	CauseStart    = "start"
	CauseWatch    = "watch"
	CauseHandover = "handover"
	CauseResume   = "resume"
)

// Sweep is the progress of a sweep. It travels from one wake to the next.
type Sweep struct {
	// List counts the lists that are done. Continue is the token that fetches the current page,
	// and After is the namespace/name of the last object that was visited.
	List     int    `json:"list,omitempty"`
	Continue string `json:"continue,omitempty"`
	After    string `json:"after,omitempty"`
	// Again is set if another sweep was requested meanwhile. It starts when this one ends.
	Again bool `json:"again,omitempty"`
	// RollEnds is when the source's last roll is taken to be over. Sweeps repeat until one starts after it.
	RollEnds time.Time `json:"rollEnds,omitzero"`
	Summary  Summary   `json:"summary"`
}

func (s *Sweep) begun() bool { return s.List > 0 || s.After != "" || s.Continue != "" }

// NewSweep returns a sweep at its start.
func (e *Engine) NewSweep(cause string) *Sweep {
	return &Sweep{Summary: Summary{Cause: Clip(cause, maxProblemBytes), Started: e.Now().UTC().Truncate(time.Second)}}
}

// sweep continues a wake's sweep until it is done or the budget is spent. A process runs one at a time.
func (e *Engine) sweep(ctx context.Context, wake Wake, budget budget) (fault error) {
	e.roll.extend(wake.Sweep.RollEnds, e.Now())
	lock := e.locks.tryLock(functions.Everything(), false)
	if lock == nil {
		return nil
	}
	defer lock.unlock()
	progress := *wake.Sweep
	wake.Sweep = &progress

	needed := true
	if waiter := e.newWaiter(lock, budget); waiter.backOff(ctx, wake.NotBefore) {
		// A request that ends the backoff may be about an object that this sweep has already passed.
		progress.Again = progress.Again || waiter.interrupted && progress.begun()
		ended := e.step(ctx, &progress, waiter)
		if fault = ended.fault; fault != nil && ctx.Err() == nil {
			e.Observe(ctx, Record{Type: Trouble, Err: fault})
		}
		wake, needed = e.successor(ctx, lock.key, wake, ended)
	}
	progress.Again = lock.unlock() || progress.Again
	if !needed {
		wake, needed = e.nextSweep(&progress)
	}
	if needed {
		wake.Sweep.RollEnds = e.roll.end()
		e.Post(ctx, wake, nil)
	}
	return fault
}

// step does one request's share of a sweep.
func (e *Engine) step(ctx context.Context, s *Sweep, waiter *waiter) result {
	if e.Served {
		return e.stepThroughGate(ctx, s, waiter)
	}
	done, fault := e.advance(ctx, s, waiter.budget)
	if done {
		_, fault = e.finish(ctx, &s.Summary)
	}
	return result{fault: fault, unfinished: !done}
}

// nextSweep returns the sweep that must follow one that has ended, if any.
func (e *Engine) nextSweep(ended *Sweep) (Wake, bool) {
	switch {
	case e.Served && burstGoesOn(&ended.Summary):
		return Wake{Sweep: e.NewSweep(ended.Summary.Cause), NotBefore: e.Now().Add(burstPause)}, true
	case ended.Again:
		return Wake{Sweep: e.NewSweep(CauseBacklog)}, true
	default:
		return e.rollWake(), !ended.Summary.Finished.IsZero() && ended.Summary.Started.Before(e.roll.end())
	}
}

// sweepList is one of the lists that a sweep pages through.
type sweepList struct {
	query functions.Query
	// childrenOf is set for a list of a chore's children, in which the sweep looks for orphans.
	childrenOf *functions.Chore
}

func (e *Engine) listsToSweep() []sweepList {
	var subjects, orphans []sweepList
	for i, chore := range e.function.Chores {
		for _, namespace := range kube.Scopes(chore.Kind, chore.Namespaces) {
			subjects = append(subjects, sweepList{query: functions.Query{Kind: chore.Kind, Namespace: namespace, Labels: chore.Selector}})
		}
		for _, query := range children.OrphanQueries(e.function.Name, &chore) {
			orphans = append(orphans, sweepList{query, &e.function.Chores[i]})
		}
	}
	return append(subjects, orphans...)
}

func (e *Engine) advance(ctx context.Context, s *Sweep, budget budget) (done bool, _ error) {
	lists, pages := e.listsToSweep(), &pager{Engine: e}
	for s.List = max(s.List, 0); s.List < len(lists); {
		query := lists[s.List].query
		listing, shared, err := pages.read(ctx, query, s.Continue)
		switch code := kube.Code(err); {
		case s.Continue != "" && (code == http.StatusGone || code == http.StatusBadRequest):
			s.Continue = "" // The token has expired. List from the start, and skip the objects up to After.
			continue
		case kube.Transient(err):
			return false, fmt.Errorf("cannot list %s: %w", query.Kind.Resource, err)
		case err != nil:
			problem := e.explain(err).Message
			s.Summary.fail(problem)
			e.Observe(ctx, Record{Type: Visited, Key: query.Kind.Ref(query.Namespace, ""), Err: errors.New(problem)})
		}
		if !e.sweepPage(ctx, s, lists[s.List], listing.Items, shared, budget) {
			return false, nil
		}
		if s.Continue = listing.Continue; s.Continue == "" {
			s.List, s.After = s.List+1, ""
		}
		if s.List < len(lists) && budget.spent(ctx) {
			return false, nil
		}
	}
	return true, nil
}

func (e *Engine) sweepPage(ctx context.Context, s *Sweep, list sweepList, items []functions.Object, shared *page, budget budget) (done bool) {
	for s.After != "" && len(items) > 0 && kube.MetaOf(items[0]).Position() <= s.After {
		items = items[1:]
	}
	var mutex sync.Mutex
	var further []functions.Ref
	started := e.inParallel(ctx, len(items), budget, func(i int) {
		e.readAhead(shared, len(items)-i, len(items))
		meta := kube.MetaOf(items[i])
		key := list.query.Kind.Ref(meta.Namespace, meta.Name)
		if list.childrenOf != nil {
			view := &view{cluster: e.Cluster, now: e.Now, page: shared}
			owners, err := children.UnlistedOwners(ctx, view.Shared(), list.childrenOf, functions.Hint{Ref: key, Object: items[i]})
			mutex.Lock()
			defer mutex.Unlock()
			if further = append(further, owners...); err != nil {
				s.Summary.fail(fmt.Sprintf("%s: cannot read its owner: %v", key, err))
			}
			return
		}
		mutex.Lock()
		from := &listed{object: items[i], page: shared, changedBefore: s.Summary.Changed}
		mutex.Unlock()
		ended := e.visit(ctx, key, e.budget(answerBudget, false), from)
		mutex.Lock()
		defer mutex.Unlock()
		s.Summary.count(key, ended)
		further = append(further, ended.then...)
	})
	if started > 0 {
		s.After = kube.MetaOf(items[started-1]).Position()
	}
	_ = e.visitAll(ctx, further, e.budget(answerBudget, false), s.Summary.countFollowUp)
	return started == len(items)
}

// finish stores and reports the summary. A lack of rights is reported too, but does not fail the sweep.
func (e *Engine) finish(ctx context.Context, summary *Summary) (stored bool, fault error) {
	summary.Mode, summary.Finished = e.function.Mode, e.Now().UTC().Truncate(time.Second)
	summary.Standalone = e.function.Runtime == loaded.Standalone
	if !e.NoSummary {
		err := e.saveSummary(ctx, summary)
		if kube.Transient(err) {
			return false, err
		}
		if stored = err == nil; !stored {
			e.Observe(ctx, Record{Type: Trouble, Err: err})
		}
	}
	e.Observe(ctx, Record{Type: Swept, Summary: summary})
	return stored, nil
}
