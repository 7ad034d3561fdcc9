package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/policy"
)

// premiseLife is how long the second read of an input serves the keys of a page, where a recent read will do.
const premiseLife = 50 * time.Millisecond

// decide asks the function for a plan, and returns it with what the policies have made of its changes.
func (p *pass) decide(ctx context.Context, page *Page) (plan functions.Plan, proposal *policy.Proposal, err error) {
	defer Recover(&err)
	v := newView(p.Cluster, p.Now, p.Key)
	v.chore, v.page, v.sweeping, v.outcomes = p.function.Chore(p.Key.Kind), page, p.Sweeping, p.outcomes
	v.pads.Process, v.pads.AfterPlan = &p.Scratch, func(release func()) { p.releases = append(p.releases, release) }
	if page != nil {
		v.pads.Page = &page.scratch
	}
	if !p.subjectAt.IsZero() {
		v.seen[p.Key], p.subjectAt = p.result.Subject, time.Time{}
	}
	p.result.Versions, p.seen = v.versions, v.seen
	defer func() {
		if subject := v.seen[p.Key]; subject != nil {
			p.result.Subject = subject
		}
	}()
	p.steps, p.lastPlan = children.Steps{}, false
	proposal = &policy.Proposal{Key: p.Key, Leaving: sets.New[functions.Ref](), Target: v.target, Shown: p.shown, State: p.reading}
	plan, err = p.ask(ctx, v)
	if err == nil && plan.Children != nil {
		plan, err = p.reviewWithChildren(ctx, v, plan, proposal)
	} else if err == nil {
		err = p.reviewLast(ctx, v, plan.Changes, proposal)
	}
	if err != nil {
		return plan, nil, err
	}
	return plan, proposal, p.checkPremises(ctx, page, plan, proposal)
}

// ask returns the function's plan for the key or, if that is a stray child, the host's own.
func (p *pass) ask(ctx context.Context, v *view) (functions.Plan, error) {
	covered := v.chore != nil && keys.InChore(v.chore, p.Key)
	if slices.Contains(p.strayKinds, p.Key.Kind) {
		subject, err := v.Subject(ctx)
		if err != nil {
			return functions.Plan{}, err
		}
		if plan, isStray, err := p.keeper().PruneStray(ctx, p.Key, subject); isStray || err != nil {
			return plan, err
		}
	}
	if !covered {
		_, err := v.Subject(ctx) // It may carry a notice to withdraw.
		return functions.Plan{}, err
	}
	plan, err := v.chore.Decide(ctx, v, p.Key)
	return plan, cmp.Or(err, checkGuards(plan))
}

func (p *pass) keeper() children.Keeper {
	keeper := p.function.Keeper()
	keeper.MadeUnsigned = func(ctx context.Context) (bool, error) {
		stored, err := p.reading.Get(ctx, p.Store, p.Now())
		return stored.MadeUnsigned(), err
	}
	return keeper
}

// reviewWithChildren adds the changes that the plan's children need or, if nothing is left to send, the plan's Afterwards.
func (p *pass) reviewWithChildren(ctx context.Context, v *view, plan functions.Plan, proposal *policy.Proposal) (functions.Plan, error) {
	family, err := p.family(ctx, v)
	if err != nil {
		return plan, err
	}
	plan.Premises = append(slices.Clip(plan.Premises), functions.Premise{Ref: p.Key, ResourceVersion: kube.MetaOf(v.seen[p.Key]).ResourceVersion})
	decided := v.readSoFar()
	held := slices.ContainsFunc(plan.Findings, func(finding functions.Finding) bool { return finding.Warning })
	steps, err := family.Reconcile(ctx, plan.Children.Wanted, !held)
	if err != nil {
		return plan, err
	}
	p.steps = *steps
	for ref, object := range family.Seen {
		v.keep(ref, object)
	}
	if err := p.review(ctx, slices.Concat(plan.Changes, steps.Changes), proposal); err != nil {
		return plan, err
	}
	// A signature is the host's own business, so nobody is told that one is due.
	proposal.Withheld = slices.DeleteFunc(proposal.Withheld, func(withheld policy.Withheld) bool {
		return withheld.Verb == functions.VerbApply && steps.Repairs[withheld.Target].OnlySigns
	})
	if steps.AssumesFreeName && len(proposal.Withheld) > 0 {
		return plan, policy.ErrStale // No create will show whether the name is free, so a live decision must.
	}
	if len(proposal.Changes) > 0 || putsOff(proposal) {
		p.lastPlan = len(proposal.Withheld) == 0 && onlyWritesChildren(plan, steps, v.seen) && !decided.dependsOn(steps.Changes)
		return plan, nil
	}

	obstacles := steps.Obstacles
	for _, withheld := range proposal.Withheld {
		if slices.ContainsFunc(steps.Changes, func(change functions.Change) bool { return change.Target == withheld.Target }) {
			obstacles = append(obstacles, functions.Obstacle{Child: withheld.Target, Withheld: true})
		}
	}
	afterwards := plan.Children.Afterwards
	if afterwards == nil {
		afterwards = family.Explain
	}
	rest, err := afterwards(obstacles)
	if err == nil && rest.Children != nil {
		err = errors.New("Afterwards returned children, which is a bug in the function: pass them all to one Keep") //nolint:staticcheck // It starts with a name.
	}
	if err := cmp.Or(err, checkGuards(rest)); err != nil {
		return plan, err
	}
	return functions.Plan{
		Findings: slices.Concat(plan.Findings, steps.Findings, rest.Findings), Premises: slices.Concat(plan.Premises, rest.Premises),
		Wait: cmp.Or(plan.Wait, rest.Wait), Then: slices.Concat(plan.Then, rest.Then), Idle: cmp.Or(rest.Idle, plan.Idle),
	}, p.reviewLast(ctx, v, rest.Changes, proposal)
}

// onlyWritesChildren reports whether a plan asks for nothing more than that some children be created or repaired.
func onlyWritesChildren(plan functions.Plan, steps *children.Steps, seen map[functions.Ref]functions.Object) bool {
	for _, object := range seen {
		if marks.MayHaveNotice(object) {
			return false
		}
	}
	return plan.Children.Afterwards == nil && len(steps.Obstacles) == 0 && len(steps.Written) == len(steps.Changes) &&
		!slices.ContainsFunc(plan.Changes, func(change functions.Change) bool { return !change.Empty() })
}

// putsOff reports whether a proposal's withheld changes are likely to be made soon, so that the plan is not done.
func putsOff(proposal *policy.Proposal) bool {
	return slices.ContainsFunc(proposal.Withheld, func(withheld policy.Withheld) bool {
		cause := withheld.Cause
		return cause.StopsAll() || cause == policy.Counting || cause == policy.Contested || cause == policy.Unreviewed
	})
}

func (p *pass) family(ctx context.Context, v *view) (*children.Family, error) {
	subject, err := functions.Subject[metav1.PartialObjectMetadata](ctx, v)
	family := &children.Family{Keeper: p.keeper(), Chore: v.chore, Key: p.Key, Subject: subject, View: v, Seen: maps.Clone(v.seen)}
	delete(family.Seen, p.Key)
	if v.page != nil {
		family.Index = v.page.Children
	}
	return family, err
}

// checkPremises reads them after all of the decision's own reads. If none has changed, all those
// reads were made while the premises held.
func (p *pass) checkPremises(ctx context.Context, page *Page, plan functions.Plan, proposal *policy.Proposal) error {
	changes := proposal.Changes
	if len(changes)+len(plan.Findings) == 0 {
		return nil
	}
	checked := map[functions.Premise]bool{}
	if len(changes) > 0 && changes[0].ResourceVersion != "" && (len(changes) == 1 || !changes[0].Independent) {
		// The first change's own guard checks this one, and nothing else goes out if that fails.
		checked[functions.Premise{Ref: changes[0].Target, ResourceVersion: changes[0].ResourceVersion}] = true
	}
	// For children that the next event would put right, a recent list or read will do.
	var tolerance time.Duration
	if page != nil && p.Subject != nil && p.lastPlan && !p.steps.Lasting && p.Now().Sub(page.ListedAt) < maxPlanAge {
		checked[functions.Premise{Ref: p.Key, ResourceVersion: kube.MetaOf(p.Subject).ResourceVersion}] = true
		tolerance = premiseLife
	}
	for _, premise := range plan.Premises {
		if checked[premise] {
			continue
		}
		checked[premise] = true
		live, err := page.liveVersion(ctx, p.Reconciler, premise.Ref, tolerance)
		if err != nil {
			return err
		}
		if live != premise.ResourceVersion {
			return policy.ErrStale
		}
	}
	return nil
}

func checkGuards(plan functions.Plan) error {
	for _, change := range plan.Changes {
		switch {
		case !guarded(change):
			return fmt.Errorf("the change to %s has no guard, which is a bug in the function: make it from an object that was read", change.Target)
		case !change.NotBefore.IsZero() && change.Verb != functions.VerbDelete:
			return fmt.Errorf("the %s of %s has a time, which is a bug in the function: only a deletion can", change.Verb, change.Target)
		}
	}
	return nil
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
