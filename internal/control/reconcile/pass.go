package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/outbox"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	// maxConflicts in a row, of guards or of premises, end a pass with a fault.
	maxConflicts = 8
	// maxDecisions bounds a pass in a replay, where the clock stands still.
	maxDecisions = 100
)

var errConflicts = errors.New("the objects kept changing while it decided")

// pass works on one key until nothing is left to change.
type pass struct {
	*Reconciler
	Request
	reading *state.Reading

	// mutex guards what independent changes update.
	mutex      sync.Mutex
	result     Result
	outcomes   map[changeID]functions.Outcome
	outbox     *outbox.Outbox
	metRefusal bool
	// ineffective holds the changes that the API server accepted but that changed nothing.
	ineffective map[changeID]functions.Change
	// steps are what the children of the current plan need.
	steps children.Steps
	// seen are the subject and the children, as the current plan has read them.
	seen map[functions.Ref]functions.Object
	// retry is when to try an eviction again that a disruption budget has refused.
	retry *functions.Wait
	// subjectAt is when a list or a write has returned the subject, if the next decision need not read it.
	subjectAt time.Time
	// lastPlan says that, once the current plan is made, the next decision would only find its children in order.
	lastPlan bool
	// releases are what the current plan's decision wants called once that plan is done with.
	releases []func()
}

// settle decides and writes until a plan has nothing left to write, or the time is up.
func (p *pass) settle(ctx context.Context) error {
	conflicts, finalDecision := 0, false
	page := p.Page // It serves only the first decision.
	defer p.release()
	for range maxDecisions {
		p.release()
		started := p.Now()
		expires := p.pace.expiry(p.Key, cmp.Or(p.subjectAt, started))
		if page != nil {
			expires = p.pace.expiry(p.Key, page.ListedAt)
		}
		plan, proposal, err := p.decide(ctx, page)
		page = nil
		if p.Decided != nil {
			p.Decided(p.Now().Sub(started))
		}
		round := &round{conflicted: errors.Is(err, policy.ErrStale)}
		switch {
		case round.conflicted:
		case err != nil:
			p.noteCutOff(ctx, started)
			return err
		case len(proposal.Changes) == 0:
			p.conclude(ctx, plan, proposal)
			return nil
		case finalDecision:
			p.result.Unfinished = true
			return nil
		default:
			round = p.apply(ctx, proposal.Changes, expires)
			p.notePace(ctx, started, round)
		}
		if !round.conflicted && round.sent > 0 {
			p.accept(plan)
		}
		switch {
		case round.fault != nil:
			return round.fault
		case p.lastPlan && round.made > 0 && round.made == len(proposal.Changes):
			p.result.Wait, p.result.Idle = plan.Wait, plan.Idle
			return nil
		case round.made > 0:
			conflicts = 0
		case round.conflicted:
			conflicts++
		}
		if conflicts == maxConflicts {
			return errConflicts
		}
		// If the time ran out just as the whole plan was made, decide once more without writing.
		// That decision usually finds nothing left to do, which spares another pass.
		finalDecision = p.timeIsUp(ctx)
		madeWhole := ctx.Err() == nil && round.made > 0 && round.made == len(proposal.Changes)
		if finalDecision && !madeWhole {
			break
		}
	}
	p.result.Unfinished = true
	return nil
}

func (p *pass) release() {
	for _, release := range p.releases {
		release()
	}
	p.releases = nil
}

func (p *pass) timeIsUp(ctx context.Context) bool {
	return ctx.Err() != nil || !p.Now().Before(p.Deadline)
}

// conclude ends a pass whose last plan has nothing to send, and says why if the policies have seen to that.
func (p *pass) conclude(ctx context.Context, plan functions.Plan, proposal *policy.Proposal) {
	if proposal.Has(policy.Counting) {
		p.result.Counted = true
		return
	}
	p.find(proposal.Findings...)
	p.observeWithheld(ctx, proposal)
	p.result.Braked, p.result.UnderNotice = proposal.Has(policy.Braked), proposal.Has(policy.UnderNotice)
	switch {
	case proposal.Has(policy.InReportMode) || proposal.Has(policy.Paused):
		p.result.Withheld = true
		p.find(plan.Findings...)
		p.noteWouldChange(proposal)
	case proposal.Has(policy.Contested):
		p.result.Unfinished, p.result.NotBefore = true, proposal.NotBefore
	case proposal.Has(policy.Unreviewed):
		p.result.Then = append(p.result.Then, plan.Then...) // The plan's findings and its wait may rest on its changes.
	default:
		p.accept(plan)
		p.result.Wait, p.result.Idle = sooner(sooner(plan.Wait, proposal.Wait), p.retry), plan.Idle
	}
}

// sooner returns a wait that ends when either would.
func sooner(wait, deadline *functions.Wait) *functions.Wait {
	switch {
	case wait == nil:
		return deadline
	case deadline == nil:
		return wait
	}
	both := *wait
	if both.Until.IsZero() || deadline.Until.Before(both.Until) {
		both.Until = deadline.Until
	}
	both.MayBeLate = false
	return &both
}

func (p *pass) observeWithheld(ctx context.Context, proposal *policy.Proposal) {
	for i := range proposal.Withheld {
		withheld := &proposal.Withheld[i]
		change := p.shown(withheld.Change.Change)
		if change.Verb == functions.VerbApply && change.Empty() {
			// Only the apply itself can tell whether it removes anything.
			change.Summary = "take over the fields of " + change.Target.String() + ", and remove any that are not wanted"
		}
		withheld.Change.Change = change
		p.Observe(ctx, activity.Record{Type: activity.Withheld, Key: p.Key, Change: change, Cause: withheld.Cause})
	}
}

func (p *pass) noteWouldChange(proposal *policy.Proposal) {
	if p.Sweeping {
		return
	}
	due := slices.DeleteFunc(slices.Clone(proposal.Withheld), func(withheld policy.Withheld) bool { return !withheld.Cause.StopsAll() })
	more := ""
	if len(due) > 1 {
		more = fmt.Sprintf(", and %d more", len(due)-1)
	}
	p.find(functions.Note("WouldChange", "Not done (%s): %s%s", due[0].Cause, due[0].Summary, more))
}

func (p *pass) accept(plan functions.Plan) {
	p.find(plan.Findings...)
	p.result.Then = append(p.result.Then, plan.Then...)
}

// find adds findings. A later one with the same identity replaces the earlier.
func (p *pass) find(findings ...functions.Finding) {
	for _, finding := range findings {
		same := func(known functions.Finding) bool {
			if known.Identity != "" {
				known.Message = finding.Message
			}
			return known == finding
		}
		if i := slices.IndexFunc(p.result.Findings, same); i >= 0 {
			p.result.Findings[i] = finding
		} else {
			p.result.Findings = append(p.result.Findings, finding)
		}
	}
}
