package volumeclaim

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// decision is one look at one claim.
type decision struct {
	settings
	view  functions.View
	claim *cstor.Claim
	// volume is set once it has been read.
	volume *cstor.Volume
	// awaitsTarget is set by a job that needs the volume's events.
	awaitsTarget bool
}

func (s settings) decide(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	claim, err := functions.Subject[cstor.Claim](ctx, view)
	if err != nil || claim == nil {
		return functions.Plan{}, err
	}
	plan, err := (&decision{settings: s, view: view, claim: claim}).plan(ctx)
	if err != nil || len(plan.Changes)+len(plan.Findings) == 0 {
		return plan, err
	}
	// The plan must not mix two stages of the work.
	if same, err := functions.Unchanged(ctx, view, cstor.Claims, claim); !same {
		return functions.Plan{Then: []functions.Ref{key}}, err
	}
	return plan, nil
}

func (d *decision) plan(ctx context.Context) (functions.Plan, error) {
	switch claim := d.claim; {
	case claim.DeletionTimestamp != nil:
		return d.release(ctx)
	case !d.serves(claim):
		return functions.Hold("VersionMismatch", "The claim is at version %q and the function at %s, so it is left alone. "+
			"Upgrade the volume with cvc-operator, or correct CLUSTERFN_OPENEBS_VERSION", claim.Version.Status.Current, d.OpenebsVersion), nil
	case claim.Status.Phase == cstor.Pending:
		return d.bind(ctx)
	case claim.Status.Phase == cstor.Bound:
		return d.maintain(ctx)
	default:
		return functions.Hold("InvalidClaim", "status.phase is %q, so the claim is left alone. Set it to Pending if the volume is yet to be made", claim.Status.Phase), nil
	}
}

func (s settings) serves(claim *cstor.Claim) bool {
	return claim.Version.Status.Current == "" || claim.Version.Status.Current == s.OpenebsVersion
}

// release lets a deleted claim go. The garbage collector then takes its children.
func (d *decision) release(ctx context.Context) (functions.Plan, error) {
	budget, err := d.namedBudget(ctx, d.view)
	if err != nil {
		return functions.Plan{}, err
	}
	changes, err := deleteIfUnused(ctx, d.view, budget, d.claim.Name)
	if slices.Contains(d.claim.Finalizers, cstor.ClaimFinalizer) {
		changes = append(changes, d.patchClaim("remove the finalizer", func(claim *cstor.Claim) {
			claim.Finalizers = without(claim.Finalizers, []string{cstor.ClaimFinalizer})
		}))
	}
	return functions.Do(changes...), err
}

func (d *decision) patchClaim(summary string, edit func(*cstor.Claim)) functions.Change {
	return functions.Patch(cstor.Claims, d.claim, summary, edit)
}

func (d *decision) patchVolume(summary string, edit func(*cstor.Volume)) functions.Change {
	return functions.Patch(cstor.Volumes, d.volume, summary, edit)
}

// child names an object by the claim's name and a suffix.
func (d *decision) child(kind functions.Kind, suffix string) functions.Ref {
	return kind.Ref(d.claim.Namespace, d.claim.Name+suffix)
}

func labelled(kind functions.Kind, namespace string, set labels.Set) functions.Query {
	return functions.Query{Kind: kind, Namespace: namespace, Labels: labels.SelectorFromSet(set).String()}
}
