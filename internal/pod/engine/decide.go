package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/children"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

var errPremiseChanged = errors.New("an object that the plan rests on has changed")

// decide asks the function for a plan, and returns it with the changes that may be sent now.
func (p *pass) decide(ctx context.Context, shared *page) (plan functions.Plan, changes []functions.Change, err error) {
	defer recovered(&err)
	chore := p.function.Chore(p.key.Kind)
	v := &view{cluster: p.Cluster, now: p.Now, key: p.key, chore: chore, page: shared, sweeping: p.sweeping, outcomes: p.outcomes}
	if p.subjectCurrent {
		v.subject, p.subjectCurrent = p.subject, false
		v.remember(p.key, p.subject)
	}
	if plan, err = chore.Decide(ctx, v, p.key); err == nil {
		err = checkGuards(plan)
	}
	if err == nil && plan.Children != nil {
		plan, err = p.addChildren(ctx, v, plan)
	}
	if p.versions = v.versions; v.subject != nil {
		p.subject = v.subject
	}
	if err != nil {
		return plan, nil, err
	}
	if changes = p.sendable(plan.Changes); p.Permit != nil && len(changes) > 0 {
		if changes = p.permitted(changes); len(changes) == 0 {
			plan = functions.Plan{Then: plan.Then} // Its findings and its wait may rest on the changes.
		}
	}
	return plan, changes, p.checkPremises(ctx, plan, changes)
}

// addChildren adds the changes that the plan's children need or, if nothing is left to write, the plan's Afterwards.
func (p *pass) addChildren(ctx context.Context, v *view, plan functions.Plan) (functions.Plan, error) {
	if _, wasRead := v.seen[p.key]; !wasRead {
		if _, err := v.Subject(ctx); err != nil {
			return plan, err
		}
	}
	subject, err := functions.Decode[metav1.PartialObjectMetadata](v.seen[p.key])
	if err != nil {
		return plan, err
	}
	plan.Premises = append(slices.Clip(plan.Premises), functions.Premise{Ref: p.key, ResourceVersion: kube.MetaOf(v.seen[p.key]).ResourceVersion})
	family := &children.Family{Function: p.function.Name, Chore: v.chore, Key: p.key, Subject: subject, View: v, Seen: maps.Clone(v.seen)}
	delete(family.Seen, p.key)
	held := slices.ContainsFunc(plan.Findings, func(finding functions.Finding) bool { return finding.Warning })
	steps, err := family.Reconcile(ctx, plan.Children.Wanted, !held)
	if err != nil {
		return plan, err
	}
	plan.Changes, p.repairs = slices.Concat(plan.Changes, steps.Changes), steps.Repairs
	if len(p.sendable(plan.Changes)) > 0 {
		return plan, nil
	}
	afterwards := plan.Children.Afterwards
	if afterwards == nil {
		afterwards = family.Explain
	}
	rest, err := afterwards(steps.Obstacles)
	if err == nil && rest.Children != nil {
		err = errors.New("Afterwards returned children, which is a bug in the function: pass them all to one Keep") //nolint:staticcheck // It starts with a name.
	}
	return functions.Plan{
		Changes: rest.Changes, Findings: slices.Concat(plan.Findings, rest.Findings), Premises: slices.Concat(plan.Premises, rest.Premises),
		Wait: cmp.Or(plan.Wait, rest.Wait), Then: slices.Concat(plan.Then, rest.Then), Idle: cmp.Or(rest.Idle, plan.Idle),
	}, cmp.Or(err, checkGuards(rest))
}

// checkPremises reads them after all of the decision's own reads. If none has changed, all those
// reads were made while the premises held.
func (p *pass) checkPremises(ctx context.Context, plan functions.Plan, changes []functions.Change) error {
	if len(changes)+len(plan.Findings) == 0 {
		return nil
	}
	checked := map[functions.Premise]bool{}
	if len(changes) > 0 && changes[0].ResourceVersion != "" && (len(changes) == 1 || !changes[0].Independent) {
		// The first change's own guard checks this one, and nothing else goes out if that fails.
		checked[functions.Premise{Ref: changes[0].Target, ResourceVersion: changes[0].ResourceVersion}] = true
	}
	for _, premise := range plan.Premises {
		if checked[premise] {
			continue
		}
		checked[premise] = true
		live, err := p.Cluster.Get(ctx, premise.Ref)
		if err != nil {
			return err
		}
		if kube.MetaOf(live).ResourceVersion != premise.ResourceVersion {
			return errPremiseChanged
		}
	}
	return nil
}

func checkGuards(plan functions.Plan) error {
	if i := slices.IndexFunc(plan.Changes, func(change functions.Change) bool { return !guarded(change) }); i >= 0 {
		return fmt.Errorf("the change to %s has no guard, which is a bug in the function: make it from an object that was read", plan.Changes[i].Target)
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

// sendable drops the changes that would do nothing. It also drops those that this pass has been
// refused and effects outside a wake, and with these two all that is ordered behind them.
func (p *pass) sendable(planned []functions.Change) (changes []functions.Change) {
	for _, change := range planned {
		if change.Empty() || p.wasIneffective(change) {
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

// permitted drops the changes that Permit refuses. If one of those is not independent it drops all, so that
// no plan is left half done.
func (p *pass) permitted(planned []functions.Change) (changes []functions.Change) {
	for _, change := range planned {
		if p.Permit(p.key, p.shown(change)) {
			changes = append(changes, change)
		} else if !change.Independent {
			return nil
		}
	}
	return changes
}

// wasIneffective reports whether this pass has sent the same change to the same version of its target in vain.
func (p *pass) wasIneffective(change functions.Change) bool {
	earlier, found := p.ineffective[changeID{change.Verb, change.Target}]
	return found && earlier.ResourceVersion == change.ResourceVersion && bytes.Equal(earlier.Body, change.Body)
}
