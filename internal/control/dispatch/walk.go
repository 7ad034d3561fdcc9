package dispatch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	// maxRemembered subjects take about 2 MiB. The owner of a child beyond those gets a second pass.
	maxRemembered = 100_000
	// After a page of over maxReadAheadBytes, the next waits until all its keys are done. A pass holds several copies of its object.
	maxReadAheadBytes = 1 << 20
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

// walk is a sweep's place in its lists.
type walk struct {
	// lists are those that are not done. token fetches the next page of the first, and after is its last object so far.
	lists        []sweepList
	token, after string
	// readsAhead says that the next page may be read while keys of this one are left.
	readsAhead bool
	// subjects has a hash of each one that was listed, if the lists of children will ask.
	subjects sets.Set[uint64]
	// census is set while the first list has, or has had, a further page.
	census *children.Census
}

func newWalk(lists []sweepList, stored state.State) walk {
	w := walk{lists: slices.Clone(lists)}
	if !stored.MayHaveNotices() {
		w.lists = slices.DeleteFunc(w.lists, func(list sweepList) bool { return list.sort == ofNotices })
	}
	if slices.ContainsFunc(lists, func(list sweepList) bool { return list.sort == ofChildren }) {
		w.subjects = sets.New[uint64]()
	}
	return w
}

// listed is an object on a page.
type listed struct {
	ref    functions.Ref
	object functions.Object
}

// readPage turns the next page into visits. Its error is transient.
func (q *Queue) readPage(ctx context.Context, s *sweep) error {
	list, page := s.lists[0], &reconcile.Page{ListedAt: q.Now()}
	read, err := q.Cluster.List(ctx, list.query, s.token)
	if code := kube.Code(err); s.token != "" && (code == http.StatusGone || code == http.StatusBadRequest) {
		read, err = q.Cluster.List(ctx, list.query, "") // The token has expired, so the pages up to s.after are read again.
	}
	switch {
	case kube.Transient(err):
		return fmt.Errorf("cannot list %s: %w", list.query.Kind.Resource, err)
	case list.chore == nil && errors.Is(err, functions.ErrKindNotServed): // Then nothing of it is left behind.
	case err != nil:
		problem := q.reconciler.Explained(err)
		q.locked(func() { s.fail(problem.Error()) })
		q.Observe(ctx, activity.Record{Type: activity.Visited, Key: list.query.Kind.Ref(list.query.Namespace, ""), Err: problem})
	}
	var objects []listed
	size := 0
	for _, object := range read.Items {
		size += len(object)
		if meta := kube.MetaOf(object); meta.Position() > s.after || len(objects) > 0 {
			objects = append(objects, listed{list.query.Kind.Ref(meta.Namespace, meta.Name), object})
			s.after = meta.Position()
		}
	}
	var visits []visit
	switch list.sort {
	case ofSubjects:
		if s.census == nil && read.Continue != "" {
			s.census = &children.Census{}
		}
		visits = q.visitSubjects(s, list, page, objects)
	case ofChildren, ofStrays:
		visits = q.visitChildren(s, list, page, objects)
	case ofNotices:
		visits = q.visitNotices(page, objects)
	}
	s.token = read.Continue
	s.readsAhead = s.token != "" && size <= maxReadAheadBytes
	if s.token == "" {
		s.lists, s.after, s.census = s.lists[1:], "", nil
	}
	q.locked(func() {
		if len(s.visits) == 0 {
			maps.DeleteFunc(s.asked, func(_ functions.Ref, at time.Time) bool { return at.Before(page.ListedAt) })
		}
		s.visits = append(s.visits, visits...)
		s.tally.MetNotice = s.tally.MetNotice || list.sort == ofNotices && len(visits) > 0
	})
	return nil
}

func (q *Queue) visitSubjects(s *sweep, list sweepList, page *reconcile.Page, subjects []listed) (visits []visit) {
	var seen []functions.Ref
	for _, subject := range subjects {
		if !keys.InChore(list.chore, subject.ref) { // A list of Namespaces has them all.
			continue
		}
		if s.subjects != nil && len(s.subjects) < maxRemembered {
			s.subjects.Insert(hashOf(subject.ref))
		}
		seen = append(seen, subject.ref)
		visits = append(visits, visit{Request: reconcile.Request{Key: subject.ref, Sweeping: true, Page: page, Subject: subject.object}, listed: true})
	}
	page.Children = children.NewIndex(q.Function.Name, list.chore, seen, s.census)
	return visits
}

// visitChildren gives a pass to each stray, and one to each owner that the sweep has not listed.
func (q *Queue) visitChildren(s *sweep, list sweepList, page *reconcile.Page, found []listed) (visits []visit) {
	owners, keeper := sets.New[functions.Ref](), q.Function.Keeper()
	for _, child := range found {
		if keeper.IsStray(child.ref, kube.MetadataOf(child.object)) {
			visits = append(visits, visit{Request: reconcile.Request{Key: child.ref, Page: page, Subject: child.object}})
			continue
		}
		if list.sort == ofStrays {
			continue
		}
		for _, owner := range children.Owners(list.chore, child.ref, child.object) {
			if !s.subjects.Has(hashOf(owner)) && !owners.Has(owner) && kube.CanExist(owner) {
				owners.Insert(owner)
				visits = append(visits, visit{Request: reconcile.Request{Key: owner, Page: page}})
			}
		}
	}
	return visits
}

// visitNotices gives a key one pass for all its notices on the page.
func (q *Queue) visitNotices(page *reconcile.Page, noticed []listed) (visits []visit) {
	for _, object := range noticed {
		key, ours := q.Function.NoticeKey(object.ref, kube.MetadataOf(object.object))
		if !ours || !q.works(key) {
			continue
		}
		i := slices.IndexFunc(visits, func(v visit) bool { return v.Key == key })
		if i < 0 {
			i = len(visits)
			visits = append(visits, visit{Request: reconcile.Request{Key: key, Sweeping: true, Page: page}})
		}
		visits[i].Noticed = append(visits[i].Noticed, object.ref)
	}
	return visits
}
