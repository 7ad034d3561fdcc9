package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// sweepList is one of the lists that a sweep pages through.
type sweepList struct {
	query functions.Query
	sort  listSort
	// chore is set for its subjects and for its children.
	chore *functions.Chore
}

type listSort int

const (
	ofSubjects listSort = iota
	// ofChildren finds those whose subject no list has, and strays. ofStrays finds only strays.
	ofChildren
	ofStrays
	// ofNotices finds the objects under notice, which nothing may select any more.
	ofNotices
)

// listsToSweep ends with the lists of notices, so that leaving those out shifts no other.
func listsToSweep(function *loaded.Function) []sweepList {
	var subjects, rest []sweepList
	for i := range function.Chores {
		chore := &function.Chores[i]
		for _, namespace := range kube.Scopes(chore.Kind, chore.Namespaces) {
			subjects = append(subjects, sweepList{functions.Query{Kind: chore.Kind, Namespace: namespace, Labels: chore.Selector}, ofSubjects, chore})
		}
		for _, query := range function.Keeper().OrphanQueries(chore) {
			rest = append(rest, sweepList{query, ofChildren, chore})
		}
	}
	for _, query := range function.StrayQueries() {
		rest = append(rest, sweepList{query: query, sort: ofStrays})
	}
	for _, query := range function.NoticeQueries() {
		rest = append(rest, sweepList{query: query, sort: ofNotices})
	}
	return append(subjects, rest...)
}

// walk visits the keys of every list, and reports whether it has reached the end of the last.
func (e *Engine) walk(ctx context.Context, s *Sweep, budget budget) (done bool, _ error) {
	lists := e.lists
	if e.Served && s.Removals.NoticesUntil.IsZero() {
		lists = slices.DeleteFunc(slices.Clone(lists), func(list sweepList) bool { return list.sort == ofNotices })
	}
	pages := &pager{Engine: e}
	for s.List = max(s.List, 0); s.List < len(lists); {
		list := lists[s.List]
		listing, shared, err := pages.read(ctx, list.query, s.Continue)
		switch code := kube.Code(err); {
		case s.Continue != "" && (code == http.StatusGone || code == http.StatusBadRequest):
			s.Continue = "" // The token has expired. List from the start, and skip the objects up to After.
			continue
		case kube.Transient(err):
			return false, fmt.Errorf("cannot list %s: %w", list.query.Kind.Resource, err)
		case list.chore == nil && errors.Is(err, functions.ErrKindNotServed): // Then nothing of it is left behind.
		case err != nil:
			problem := e.reconciler.Explain(err).Message
			s.fail(problem)
			e.Observe(ctx, activity.Record{Type: activity.Visited, Key: list.query.Kind.Ref(list.query.Namespace, ""), Err: errors.New(problem)})
		}
		if !e.walkPage(ctx, s, list, listing.Items, shared, budget) {
			return false, nil
		}
		s.Continue = listing.Continue
		if s.Continue == "" {
			s.List, s.After = s.List+1, ""
		}
		if s.List < len(lists) && budget.spent(ctx) {
			return false, nil
		}
	}
	return true, nil
}

// pageWalk is the work on one page.
type pageWalk struct {
	*Engine
	list sweepList
	page *page

	// notices has the page's objects that are under notice, by their key.
	notices map[functions.Ref][]functions.Ref

	// mutex guards the sweep, and the two that follow.
	mutex sync.Mutex
	sweep *Sweep
	// owners have had their pass, which is for all their children on the page.
	owners  sets.Set[functions.Ref]
	further []functions.Ref
}

func (e *Engine) walkPage(ctx context.Context, s *Sweep, list sweepList, items []functions.Object, shared *page, budget budget) (done bool) {
	for s.After != "" && len(items) > 0 && kube.MetaOf(items[0]).Position() <= s.After {
		items = items[1:]
	}
	w := &pageWalk{Engine: e, list: list, page: shared, sweep: s, owners: sets.New[functions.Ref]()}
	if list.sort == ofNotices {
		w.groupNotices(items)
	}
	started := e.inParallel(ctx, len(items), budget, func(i int) {
		e.readAhead(shared, len(items)-i, len(items))
		meta := kube.MetaOf(items[i])
		ref := list.query.Kind.Ref(meta.Namespace, meta.Name)
		switch list.sort {
		case ofSubjects:
			w.subject(ctx, ref, items[i])
		case ofChildren, ofStrays:
			w.child(ctx, ref, items[i])
		case ofNotices:
			w.noticed(ctx, ref, items[i])
		}
	})
	if started > 0 {
		s.After = kube.MetaOf(items[started-1]).Position()
	}
	_ = e.visitAll(ctx, w.further, e.budget(answerBudget, false), s.countFollowUp)
	return started == len(items)
}

func (w *pageWalk) locked(do func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	do()
}

func (w *pageWalk) pass(ctx context.Context, key functions.Ref, request reconcile.Request, count func(functions.Ref, reconcile.Result)) {
	ended := w.visit(ctx, key, w.budget(answerBudget, false), request)
	w.locked(func() {
		count(key, ended)
		w.further = append(w.further, ended.Then...)
	})
}

func (w *pageWalk) subject(ctx context.Context, key functions.Ref, object functions.Object) {
	if !w.list.chore.Covers(key) { // A list of Namespaces has them all.
		return
	}
	request := reconcile.Request{Sweeping: true, Page: &w.page.Page, Subject: object}
	// Where events arrive too, it is chance whether the event or a sweep makes a change.
	w.locked(func() { request.Unannounced = !w.Served || w.sweep.Summary.Changed >= burstSize })
	w.pass(ctx, key, request, w.sweep.count)
}

func (w *pageWalk) child(ctx context.Context, ref functions.Ref, object functions.Object) {
	live, _ := functions.Decode[metav1.PartialObjectMetadata](object) // The cluster has stored it.
	if w.function.Keeper().IsStray(ref, live) {
		w.pass(ctx, ref, reconcile.Request{Page: &w.page.Page, Subject: object}, w.sweep.countFollowUp)
		return
	}
	if w.list.sort == ofStrays {
		return
	}
	owners, err := children.UnlistedOwners(ctx, w.page.View(w.Cluster, w.Now), w.list.chore, functions.Hint{Ref: ref, Object: object})
	w.locked(func() {
		if err != nil {
			w.sweep.fail(fmt.Sprintf("%s: cannot read its owner: %v", ref, err))
		}
		owners = slices.DeleteFunc(w.ours(owners), w.owners.Has)
		w.owners.Insert(owners...)
	})
	for _, owner := range owners {
		w.pass(ctx, owner, reconcile.Request{Page: &w.page.Page}, w.sweep.countFollowUp)
	}
}

func (w *pageWalk) noticeKey(ref functions.Ref, object functions.Object) (key functions.Ref, ours bool) {
	live, _ := functions.Decode[metav1.PartialObjectMetadata](object) // The cluster has stored it.
	key, ours = w.function.NoticeKey(ref, live)
	return key, ours && len(w.ours([]functions.Ref{key})) > 0
}

func (w *pageWalk) groupNotices(items []functions.Object) {
	w.notices = map[functions.Ref][]functions.Ref{}
	for _, object := range items {
		meta := kube.MetaOf(object)
		ref := w.list.query.Kind.Ref(meta.Namespace, meta.Name)
		if key, ours := w.noticeKey(ref, object); ours {
			w.notices[key] = append(w.notices[key], ref)
			w.sweep.Removals.MetNotice = true
		}
	}
}

// noticed gives a key one pass for all its notices on the page.
func (w *pageWalk) noticed(ctx context.Context, ref functions.Ref, object functions.Object) {
	if key, ours := w.noticeKey(ref, object); ours && w.notices[key][0] == ref {
		w.pass(ctx, key, reconcile.Request{Sweeping: true, Page: &w.page.Page, Noticed: w.notices[key]}, w.sweep.countFollowUp)
	}
}
