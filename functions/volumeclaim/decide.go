package volumeclaim

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// decision holds what one call of decide has read about one claim.
type decision struct {
	settings
	view  functions.View
	claim *cstor.Claim
	// volume is set once it has been read.
	volume *cstor.Volume
	// awaitsTarget is set by a job that needs the volume's events.
	awaitsTarget bool
}

func (s settings) decide(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	object, err := view.Subject(ctx)
	if err != nil || object == nil {
		return functions.Plan{}, err
	}
	outline, err := functions.Decode[cstor.Outline](object)
	if err != nil {
		return functions.Plan{}, err
	}
	plan, err := s.plan(ctx, view, outline, object)
	if unreadable, is := errors.AsType[*unreadableError](err); is {
		plan, err = functions.Plan{Findings: []functions.Finding{unreadable.finding()}}, nil
	}
	// Otherwise a plan could combine an old claim with children from a later stage of the work.
	return plan.RestingOn(cstor.Claims, outline), err
}

// plan reads the whole claim only where it must, so that an unreadable one can still be released.
func (s settings) plan(ctx context.Context, view functions.View, outline *cstor.Outline, object functions.Object) (functions.Plan, error) {
	switch {
	case outline.DeletionTimestamp != nil:
		return release(ctx, view, outline)
	case !s.serves(outline):
		return functions.Hold("VersionMismatch", "The claim is at version %q and the function at %s, so it is left alone. "+
			"Upgrade the volume with cvc-operator, or correct CLUSTERFN_OPENEBS_VERSION", outline.Version.Status.Current, s.OpenebsVersion), nil
	case isCancelling(outline):
		return cancelScaling(outline), nil
	}
	claim, err := decode[cstor.Claim](cstor.Claims.Ref(outline.Namespace, outline.Name), object)
	if err != nil {
		return functions.Plan{}, err
	}
	switch d := (&decision{settings: s, view: view, claim: claim}); claim.Status.Phase {
	case cstor.Pending:
		return d.bind(ctx)
	case cstor.Bound:
		plan, err := d.maintain(ctx)
		return plan.Otherwise("bound, and in order"), err
	default:
		return functions.Hold("InvalidClaim", "status.phase is %q, so the claim is left alone. Set it to Pending if the volume is yet to be made", claim.Status.Phase), nil
	}
}

func (s settings) serves(claim *cstor.Outline) bool {
	return claim.Version.Status.Current == "" || claim.Version.Status.Current == s.OpenebsVersion
}

// stall is [functions.Hold] with one Event for each cause, although names and counts in the message vary.
func stall(reason, cause, format string, args ...any) functions.Plan {
	return functions.Plan{Findings: []functions.Finding{functions.Warn(reason, format, args...).Once(cause)}}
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
