package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

const (
	// maxPlanAge counts from the oldest read behind a plan. It doubles each time that a plan is too
	// old to send anything, or a slow API server could never be written to.
	maxPlanAge = 5 * time.Second
	// maxConflicts in a row end a pass with a backoff.
	maxConflicts = 8
	// maxDecisions ends a pass whose clock does not.
	maxDecisions = 100
)

var errConflicts = errors.New("the objects kept changing while it decided")

// result is how a pass ended.
type result struct {
	changed, withheld bool
	findings          []functions.Finding
	then              []functions.Ref
	wait              *functions.Wait
	versions          map[functions.Query]string
	// unfinished work goes on in a wake, not before notBefore.
	unfinished bool
	notBefore  time.Time
	// fault will pass; failure will not.
	fault, failure error
	// denied is set if a webhook has refused a change for now, which a wake tries again with backoff.
	denied bool
	// subject is the key's object as last seen.
	subject functions.Object
}

func (r result) err() error { return cmp.Or(r.failure, r.fault) }

// awaited is what a successor will wait for: nothing, while it has work to do first.
func (r result) awaited() *functions.Wait {
	if r.unfinished || r.denied {
		return nil
	}
	return r.wait
}

// listed is an object as a sweep found it.
type listed struct {
	object functions.Object
	page   *page
}

// pass works on one key until nothing is left to change.
type pass struct {
	*Engine
	key    functions.Ref
	budget budget
	// sweeping leaves out the Events that announce changes.
	sweeping bool
	pause    *pauseReading

	// mutex guards what independent changes update.
	mutex sync.Mutex
	result
	outcomes      map[changeID]functions.Outcome
	announcements []announcement
	// subjectCurrent says that the next decision need not read the subject.
	subjectCurrent bool
}

func (e *Engine) runPass(ctx context.Context, key functions.Ref, budget budget, from *listed) result {
	p := &pass{Engine: e, key: key, budget: budget, pause: &pauseReading{}, outcomes: map[changeID]functions.Outcome{}}
	var shared *page
	if from != nil {
		shared = from.page
		p.sweeping, p.pause, p.subject, p.subjectCurrent = true, &shared.pause, from.object, true
	}
	if err := p.settle(ctx, shared); kube.Transient(err) || errors.Is(err, errConflicts) {
		p.fault = err
	} else if err != nil {
		p.fail(err)
	}
	p.report(ctx)
	e.Observe(ctx, Record{Type: Visited, Key: key, Exists: p.subject != nil, Wait: p.wait, Err: p.err()})
	return p.result
}

func (p *pass) settle(ctx context.Context, shared *page) error {
	conflicts, allowedAge, lastLook := 0, maxPlanAge, false
	for range maxDecisions {
		readAt := p.Now()
		if shared != nil {
			readAt = shared.listedAt
		}
		plan, err := p.decide(ctx, shared)
		if err != nil {
			return err
		}
		shared = nil

		changes := p.sendable(plan.Changes)
		if len(changes) == 0 {
			p.accept(plan)
			p.wait = plan.Wait
			return nil
		}
		if lastLook {
			break
		}
		if why, err := p.withholding(ctx); err != nil {
			return err
		} else if why != "" {
			p.withhold(ctx, plan, changes, why)
			return nil
		}

		round := p.apply(ctx, changes, readAt.Add(allowedAge))
		if !round.conflicted && round.sent > 0 {
			p.accept(plan)
		}
		switch {
		case round.fault != nil:
			return round.fault
		case round.made > 0:
			conflicts = 0
		case round.conflicted:
			if conflicts++; conflicts == maxConflicts {
				return errConflicts
			}
		case round.sent == 0:
			allowedAge *= 2
		}
		// With the budget spent, a plan that was made whole still gets a look, which often spares a wake.
		lastLook = p.budget.spent(ctx)
		mayLook := ctx.Err() == nil && round.made == len(changes)
		if lastLook && !mayLook || !p.notBefore.IsZero() {
			break
		}
	}
	p.unfinished = true
	return nil
}

func (p *pass) decide(ctx context.Context, shared *page) (plan functions.Plan, err error) {
	defer recovered(&err)
	v := &view{cluster: p.Cluster, now: p.Now, key: p.key, page: shared, sweeping: p.sweeping, outcomes: p.outcomes}
	if p.subjectCurrent {
		v.subject, p.subjectCurrent = p.subject, false
	}
	plan, err = p.function.Chore(p.key.Kind).Decide(ctx, v, p.key)
	if p.versions = v.versions; v.subject != nil {
		p.subject = v.subject
	}
	for _, change := range plan.Changes {
		if err == nil && !guarded(change) {
			err = fmt.Errorf("the change to %s has no guard, which is a bug in the function: make it from an object that was read", change.Target)
		}
	}
	return plan, err
}

func guarded(change functions.Change) bool {
	switch change.Verb {
	case functions.VerbPatch, functions.VerbPatchStatus:
		return change.ResourceVersion != ""
	case functions.VerbDelete, functions.VerbEvict:
		return change.UID != ""
	case functions.VerbCreate:
		return change.Target.Name != ""
	default:
		return change.Verb == functions.VerbEffect && change.Run != nil
	}
}

// sendable drops empty patches, what this pass has been refused, effects outside a wake,
// and all that is ordered behind a dropped change.
func (p *pass) sendable(planned []functions.Change) (changes []functions.Change) {
	for _, change := range planned {
		if change.Empty() {
			continue
		}
		refused := p.outcomes[changeID{change.Verb, change.Target}].Refusal != nil
		deferred := change.Verb == functions.VerbEffect && !p.budget.inWake && p.function.Mode == loaded.Apply
		p.unfinished = p.unfinished || deferred
		if !refused && !deferred {
			changes = append(changes, change)
		} else if !change.Independent {
			break
		}
	}
	return changes
}

func (p *pass) accept(plan functions.Plan) {
	for _, finding := range plan.Findings {
		p.find(finding)
	}
	p.then = append(p.then, plan.Then...)
}

// find keeps the latest words for each thing that is found.
func (p *pass) find(finding functions.Finding) {
	same := func(known functions.Finding) bool {
		if known.Identity != "" {
			known.Message = finding.Message
		}
		return known == finding
	}
	if i := slices.IndexFunc(p.findings, same); i >= 0 {
		p.findings[i] = finding
	} else {
		p.findings = append(p.findings, finding)
	}
}

// withholding says why changes must not be made now, if they must not.
func (p *pass) withholding(ctx context.Context) (string, error) {
	if p.function.Mode == loaded.Report {
		return "report mode", nil
	}
	if p.NoPause {
		return "", nil
	}
	if paused, err := p.pause.paused(ctx, p.Engine); err != nil || !paused {
		return "", err
	}
	return "paused", nil
}

func (p *pass) withhold(ctx context.Context, plan functions.Plan, changes []functions.Change, why string) {
	p.withheld, p.unfinished = true, false
	for _, finding := range plan.Findings {
		p.find(finding)
	}
	for _, change := range changes {
		p.Observe(ctx, Record{Type: Withheld, Key: p.key, Change: change})
	}
	if !p.sweeping {
		more := ""
		if len(changes) > 1 {
			more = fmt.Sprintf(", and %d more", len(changes)-1)
		}
		p.find(functions.Note("WouldChange", "Not done (%s): %s%s", why, changes[0].Summary, more))
	}
}
