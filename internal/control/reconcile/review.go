package reconcile

import (
	"bytes"
	"context"
	"maps"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/policy"
)

// review puts a plan's changes to the policies.
func (p *pass) review(ctx context.Context, planned []functions.Change, proposal *policy.Proposal) error {
	for _, change := range planned {
		if kube.IsRemoval(change.Verb) {
			proposal.Leaving.Insert(change.Target)
		}
	}
	proposal.Now = p.Now()
	proposal.Propose(p.sendable(planned))
	return p.Policies.Review(ctx, proposal)
}

// reviewLast is review for the last changes of a plan. Only then is it known which objects stay, and so must lose any notice.
func (p *pass) reviewLast(ctx context.Context, v *view, planned []functions.Change, proposal *policy.Proposal) error {
	// A function may plan a deletion in sweeps alone, so its other decisions say nothing against one.
	if v.sweeping || !v.askedSweeping.Load() {
		proposal.Seen = maps.Clone(v.seen)
		for _, ref := range p.Noticed {
			if _, seen := proposal.Seen[ref]; seen {
				continue
			}
			object, err := p.Cluster.Get(ctx, ref)
			if err != nil {
				return err
			}
			proposal.Seen[ref] = object
		}
		// A child whose removal was refused is no longer in the plan, though it is still due.
		maps.DeleteFunc(proposal.Seen, func(ref functions.Ref, _ functions.Object) bool {
			return p.wasRefused(functions.VerbDelete, ref) || p.wasRefused(policy.WithdrawNotice, ref)
		})
	}
	return p.review(ctx, planned, proposal)
}

// sendable drops the changes that would do nothing. It also drops those that this pass has been
// refused, and all that is ordered behind those.
func (p *pass) sendable(planned []functions.Change) (changes []functions.Change) {
	for _, change := range planned {
		if change.Empty() || p.wasIneffective(change) {
			continue
		}
		if !p.wasRefused(change.Verb, change.Target) {
			changes = append(changes, change)
		} else if !change.Independent {
			break
		}
	}
	return changes
}

func (p *pass) wasRefused(verb functions.Verb, target functions.Ref) bool {
	return p.outcomes[changeID{verb, target}].Refusal != nil
}

// wasIneffective reports whether this pass has sent the same change to the same version of its target in vain.
func (p *pass) wasIneffective(change functions.Change) bool {
	earlier, found := p.ineffective[changeID{change.Verb, change.Target}]
	return found && earlier.ResourceVersion == change.ResourceVersion && bytes.Equal(earlier.Body, change.Body)
}

// target returns the whole object of a removal, of which the decision may have kept only a part.
func (v *view) target(ctx context.Context, change functions.Change) (functions.Object, error) {
	object, known := v.seen[change.Target]
	if !known {
		var err error
		if object, err = v.cluster.Get(ctx, change.Target); err != nil {
			return nil, err
		}
		v.keep(change.Target, object)
	}
	meta := kube.MetaOf(object)
	if meta.UID != change.UID || change.ResourceVersion != "" && meta.ResourceVersion != change.ResourceVersion {
		return nil, policy.ErrStale
	}
	return object, nil
}
