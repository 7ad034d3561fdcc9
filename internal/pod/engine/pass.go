package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/internal/pod/children"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

const (
	// maxConflicts in a row, of guards or of premises, end a pass with a backoff.
	maxConflicts = 8
	// maxDecisions bounds a pass in a replay, where the clock stands still.
	maxDecisions = 100
)

var errConflicts = errors.New("the objects kept changing while it decided")

// result is how a pass ended.
type result struct {
	changed, withheld bool
	findings          []functions.Finding
	then              []functions.Ref
	wait              *functions.Wait
	idle              functions.Idle
	versions          map[functions.Query]string
	// unfinished says that a wake must continue the work, no earlier than notBefore.
	unfinished bool
	notBefore  time.Time
	// fault is transient, and is retried in a wake. failure is not.
	fault, failure error
	// denied is set if a webhook has refused a change for now, which a wake tries again with backoff.
	denied bool
	// subject is the key's object as last seen.
	subject functions.Object
}

func (r result) err() error { return cmp.Or(r.failure, r.fault) }

// awaited is what the next wake will wait for. It is nil while there is work to do first.
func (r result) awaited() *functions.Wait {
	if r.unfinished || r.denied {
		return nil
	}
	return r.wait
}

// listed is an object as a sweep found it. The object is nil if the sweep left its key to a running wake.
type listed struct {
	object functions.Object
	page   *page
	// changedBefore counts the objects that the sweep has changed so far.
	changedBefore int
}

// pass works on one key until nothing is left to change.
type pass struct {
	*Engine
	key      functions.Ref
	lock     *keyLock
	budget   budget
	sweeping bool
	// unannounced leaves out the Events that announce changes, which would double the writes of a large sweep.
	unannounced bool
	pause       *pauseReading

	// mutex guards what independent changes update.
	mutex sync.Mutex
	result
	outcomes      map[changeID]functions.Outcome
	announcements []announcement
	// ineffective holds the changes that the API server accepted but that changed nothing.
	ineffective map[changeID]functions.Change
	// repairs belong to the applies of the current plan.
	repairs map[functions.Ref]children.Repair
	// subjectCurrent says that the next decision need not read the subject.
	subjectCurrent bool
}

func (e *Engine) runPass(ctx context.Context, lock *keyLock, budget budget, from *listed) result {
	e.locks.passes.Add(1)
	defer e.locks.passes.Add(-1)
	p := &pass{
		Engine: e, key: lock.key, lock: lock, budget: budget, pause: &pauseReading{},
		outcomes: map[changeID]functions.Outcome{}, ineffective: map[changeID]functions.Change{},
	}
	var shared *page
	if from != nil {
		shared = from.page
		p.sweeping, p.pause, p.subject, p.subjectCurrent = true, &shared.pause, from.object, from.object != nil
		// Where events arrive too, it is chance whether the event or a sweep makes a change.
		p.unannounced = !e.Served || from.changedBefore >= burstSize
	}
	if err := p.settle(ctx, shared); kube.Transient(err) || errors.Is(err, errConflicts) {
		p.fault = err
	} else if err != nil {
		p.fail(err)
	}
	p.report(ctx)
	e.Observe(ctx, Record{Type: Visited, Key: p.key, Exists: p.subject != nil, Wait: p.wait, Idle: p.idle, Err: p.err()})
	return p.result
}

// settle decides and writes until a plan has nothing left to write, or the budget is spent.
func (p *pass) settle(ctx context.Context, shared *page) error {
	conflicts, finalDecision := 0, false
	for range maxDecisions {
		started := p.Now()
		expires := p.pace.expiry(p.key, started)
		if shared != nil {
			expires = p.pace.expiry(p.key, shared.listedAt)
		}
		if shared == nil && p.answersRequeue() {
			p.lock.dropRequeue()
		}
		plan, changes, err := p.decide(ctx, shared)
		if shared = nil; p.Decided != nil {
			p.Decided(p.Now().Sub(started))
		}
		round := &round{conflicted: errors.Is(err, errPremiseChanged)}
		switch {
		case round.conflicted:
		case err != nil:
			p.noteCutOff(ctx, started)
			return err
		case len(changes) == 0:
			p.accept(plan)
			p.wait, p.idle = plan.Wait, plan.Idle
			return nil
		case finalDecision:
			p.unfinished = true
			return nil
		default:
			if withheld, err := p.withhold(ctx, plan, changes); withheld || err != nil {
				return err
			}
			round = p.apply(ctx, changes, expires)
			p.notePace(ctx, started, round)
		}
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
		}
		// If the budget ran out just as the whole plan was made, decide once more without writing.
		// That decision usually finds nothing left to do, which spares a wake.
		finalDecision = p.budget.spent(ctx)
		madeWhole := ctx.Err() == nil && round.made > 0 && round.made == len(changes)
		if finalDecision && !madeWhole || !p.notBefore.IsZero() {
			break
		}
	}
	p.unfinished = true
	return nil
}

func (p *pass) accept(plan functions.Plan) {
	for _, finding := range plan.Findings {
		p.find(finding)
	}
	p.then = append(p.then, plan.Then...)
}

// find adds a finding. A later one with the same identity replaces the earlier.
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

// withhold reports the changes instead of making them, if they must not be made.
func (p *pass) withhold(ctx context.Context, plan functions.Plan, changes []functions.Change) (withheld bool, _ error) {
	why, err := p.withholding(ctx)
	if why == "" {
		return false, err
	}
	p.withheld, p.unfinished = true, false
	for _, finding := range plan.Findings {
		p.find(finding)
	}
	for i := range changes {
		if changes[i] = p.shown(changes[i]); changes[i].Verb == functions.VerbApply && changes[i].Empty() {
			// Only the apply itself can tell whether it removes anything.
			changes[i].Summary = "take over the fields of " + changes[i].Target.String() + ", and remove any that are not wanted"
		}
		p.Observe(ctx, Record{Type: Withheld, Key: p.key, Change: changes[i]})
	}
	if !p.sweeping {
		more := ""
		if len(changes) > 1 {
			more = fmt.Sprintf(", and %d more", len(changes)-1)
		}
		p.find(functions.Note("WouldChange", "Not done (%s): %s%s", why, changes[0].Summary, more))
	}
	return true, nil
}
