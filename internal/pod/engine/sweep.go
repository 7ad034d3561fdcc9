package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// The causes of a sweep, besides the object whose event asked for one.
const (
	CausePing    = "ping"
	CauseBacklog = "backlog"
	CauseCommand = "command"
)

const (
	maxProblems     = 5
	maxProblemBytes = 512
)

// Summary is what a sweep leaves behind. It is stored, so fields may only be added.
type Summary struct {
	Cause    string      `json:"cause"`
	Mode     loaded.Mode `json:"mode"`
	Started  time.Time   `json:"started"`
	Finished time.Time   `json:"finished,omitzero"`
	// The counts are of objects.
	Objects  int `json:"objects"`
	Changed  int `json:"changed"`
	Withheld int `json:"withheld"`
	Held     int `json:"held"`
	Waiting  int `json:"waiting"`
	Failed   int `json:"failed"`
	// Problems are the first few failures.
	Problems []string `json:"problems,omitempty"`
}

// String gives the counts that are not zero.
func (s *Summary) String() string {
	text := fmt.Sprint(s.Objects)
	for _, count := range []struct {
		number int
		what   string
	}{{s.Changed, "changed"}, {s.Withheld, "to change"}, {s.Held, "held"}, {s.Waiting, "waiting"}, {s.Failed, "failed"}} {
		if count.number > 0 {
			text += fmt.Sprintf(", %d %s", count.number, count.what)
		}
	}
	return text
}

// Sweep is how far a sweep has come.
type Sweep struct {
	// List counts the chores' lists that are done. Continue fetches the current page,
	// and After is the position of the last object that was visited.
	List     int    `json:"list,omitempty"`
	Continue string `json:"continue,omitempty"`
	After    string `json:"after,omitempty"`
	// Again is set if another sweep was asked for meanwhile.
	Again   bool    `json:"again,omitempty"`
	Summary Summary `json:"summary"`
}

// NewSweep returns a sweep at its start.
func (e *Engine) NewSweep(cause string) *Sweep {
	return &Sweep{Summary: Summary{Cause: cause, Started: e.Now().UTC().Truncate(time.Second)}}
}

// sweep goes on with a wake's sweep until it or the budget ends. A process runs one at a time.
func (e *Engine) sweep(ctx context.Context, wake Wake, budget budget) (fault error) {
	claim := e.keys.claim(functions.Everything())
	if claim == nil {
		return nil
	}
	progress := *wake.Sweep
	wake.Sweep = &progress

	done, needed := false, true
	if e.newWaiter(claim, budget).rest(ctx, wake.NotBefore) {
		done, fault = e.advance(ctx, &progress, budget)
		if fault != nil && ctx.Err() == nil {
			e.Observe(ctx, Record{Type: Trouble, Err: fault})
		}
		wake, needed = e.successor(wake, result{fault: fault, unfinished: !done})
	}
	progress.Again = claim.release() || progress.Again
	if needed {
		e.Post(wake, nil)
	} else if progress.Again {
		e.Post(Wake{Sweep: e.NewSweep(CauseBacklog)}, nil)
	}
	return fault
}

func (e *Engine) advance(ctx context.Context, s *Sweep, budget budget) (done bool, _ error) {
	var lists []functions.Query
	for _, chore := range e.function.Chores {
		for _, namespace := range kube.Scopes(chore.Kind, chore.Namespaces) {
			lists = append(lists, functions.Query{Kind: chore.Kind, Namespace: namespace, Labels: chore.Selector})
		}
	}
	for s.List = max(s.List, 0); s.List < len(lists); {
		query, shared := lists[s.List], &page{listedAt: e.Now()}
		listing, err := e.Cluster.List(ctx, query, s.Continue)
		switch code := kube.Code(err); {
		case s.Continue != "" && (code == http.StatusGone || code == http.StatusBadRequest):
			s.Continue = "" // The token has expired. List from the top, and skip what is done.
			continue
		case kube.Transient(err):
			return false, fmt.Errorf("cannot list %s: %w", query.Kind.Resource, err)
		case err != nil:
			problem := e.explain(err).Message
			s.Summary.fail(problem)
			e.Observe(ctx, Record{Type: Visited, Key: query.Kind.Ref(query.Namespace, ""), Err: errors.New(problem)})
		}
		if !e.sweepPage(ctx, s, query.Kind, listing.Items, shared, budget) {
			return false, nil
		}
		if s.Continue = listing.Continue; s.Continue == "" {
			s.List, s.After = s.List+1, ""
		}
		if s.List < len(lists) && budget.spent(ctx) {
			return false, nil
		}
	}
	return true, e.finish(ctx, &s.Summary)
}

func (e *Engine) sweepPage(ctx context.Context, s *Sweep, kind functions.Kind, items []functions.Object, shared *page, budget budget) (done bool) {
	for s.After != "" && len(items) > 0 && kube.MetaOf(items[0]).Position() <= s.After {
		items = items[1:]
	}
	var mutex sync.Mutex
	var further []functions.Ref
	started := e.inParallel(ctx, len(items), budget, func(i int) {
		meta := kube.MetaOf(items[i])
		key := kind.Ref(meta.Namespace, meta.Name)
		ended := e.visit(ctx, key, e.budget(answerBudget, false), &listed{items[i], shared})
		mutex.Lock()
		defer mutex.Unlock()
		s.Summary.count(key, ended)
		further = append(further, ended.then...)
	})
	if started > 0 {
		s.After = kube.MetaOf(items[started-1]).Position()
	}
	_ = e.visitAll(ctx, further, e.budget(answerBudget, false), s.Summary.countRepair)
	return started == len(items)
}

func (e *Engine) finish(ctx context.Context, summary *Summary) error {
	summary.Mode, summary.Finished = e.function.Mode, e.Now().UTC().Truncate(time.Second)
	// These came through a wake, whose sender could have made them any size.
	summary.Cause, summary.Problems = Clip(summary.Cause, maxProblemBytes), summary.Problems[:min(len(summary.Problems), maxProblems)]
	for i, problem := range summary.Problems {
		summary.Problems[i] = Clip(problem, maxProblemBytes)
	}
	if !e.NoSummary {
		if err := e.saveSummary(ctx, summary); kube.Transient(err) {
			return err
		} else if err != nil {
			e.Observe(ctx, Record{Type: Trouble, Err: err})
		}
	}
	e.Observe(ctx, Record{Type: Swept, Summary: summary})
	return nil
}

func (s *Summary) count(key functions.Ref, ended result) {
	s.Objects++
	s.countRepair(key, ended)
	if ended.withheld {
		s.Withheld++
	}
	if ended.wait != nil || ended.unfinished {
		s.Waiting++
	}
	if ended.failure == nil && slices.ContainsFunc(ended.findings, func(f functions.Finding) bool { return f.Warning }) {
		s.Held++
	}
}

// countRepair counts what matters even for a key that the sweep did not list, but was sent to.
func (s *Summary) countRepair(key functions.Ref, ended result) {
	if ended.changed {
		s.Changed++
	}
	if err := ended.err(); err != nil {
		s.fail(fmt.Sprintf("%s: %v", key, err))
	}
}

func (s *Summary) fail(problem string) {
	if s.Failed++; len(s.Problems) < maxProblems {
		s.Problems = append(s.Problems, Clip(problem, maxProblemBytes))
	}
}
