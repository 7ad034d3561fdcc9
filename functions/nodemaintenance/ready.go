package nodemaintenance

import (
	"context"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

// expiryNotice is longer than the time between sweeps, so that one of them gives it.
const expiryNotice = 15 * time.Minute

func (j job) failed() bool { return j.request.Is(api.ConditionFailed) }

func (j job) failure() report {
	r := j.request
	return reportOn(r, api.RequestorFailed, "A requestor has reported a failure", functions.Warn(string(api.RequestorFailed),
		"The maintenance failed, so node %s keeps its cordon and slot for %s, with no expiry. Repair it, then clear the condition RequestorFailed or release the request",
		r.Spec.NodeName, holders(r)))
}

// ready stores a report that nothing is left to evict, and sees to the request's expiry.
func (j job) ready(ctx context.Context, done report) (functions.Plan, error) {
	r := j.request
	if j.failed() {
		failure := j.failure()
		failure.awaited, failure.drain = done.awaited, done.drain
		return failure.plan(r, j.now), nil
	}
	since, stamp := stamped(r, api.ReadyTime, "record when the request became Ready", j.now)
	deleted := r.DeletionTimestamp != nil
	// With a time of 0, the very sweep that has made the request Ready must not end it.
	justStamped := j.view.Outcome(functions.VerbPatch, refOf(r)).Tried && j.now.Sub(since) < time.Minute
	mayExpire := deleted || j.view.Sweeping() && !justStamped
	if stamp != nil || r.Phase() != api.Ready || r.Annotations[api.NeverExpires] == "true" || !mayExpire {
		return functions.Do(append(done.changes(r, j.now), stamp...)...), nil
	}

	l, err := j.readLimits(ctx, j.view.Shared())
	if err != nil {
		return functions.Plan{}, err
	}
	left := since.Add(l.lifetime).Sub(j.now)
	var notice []functions.Finding
	switch {
	case l.unusable != nil || left > min(expiryNotice, l.lifetime/2):
	case left <= 0 && deleted:
		done.stalls = []functions.Finding{functions.Warn("HeldByJoiners",
			"The request is deleted and past its time of %s, but node %s keeps its cordon and slot for %s. "+
				"For a holder that is gone, run clusterfn maintenance release %[2]s --requestor ID", l.lifetime, r.Spec.NodeName, holders(r))}
	case left <= 0:
		return functions.Plan{
			Changes: []functions.Change{functions.Delete(api.Requests, r, "the request has expired")},
			Findings: []functions.Finding{functions.Warn("Expired",
				"%s did not release node %s within %s, so the request is deleted. For longer work, raise maxNodeMaintenanceTimeSeconds or annotate requests with %s=true",
				r.Spec.RequestorID, r.Spec.NodeName, l.lifetime, api.NeverExpires)},
		}, nil
	case !deleted:
		notice = append(notice, functions.Warn("ExpiresSoon", "The hold of %s on node %s expires at %s. To keep it, annotate the request with %s=true",
			r.Spec.RequestorID, r.Spec.NodeName, since.Add(l.lifetime).UTC().Format(time.RFC3339), api.NeverExpires))
	}
	plan := done.plan(r, j.now)
	plan.Findings = append(plan.Findings, notice...)
	return plan, nil
}
