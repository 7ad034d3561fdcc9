package nodemaintenance

import (
	"context"
	"fmt"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// shortestNotice gives people time to react, however short the sweep period is.
const shortestNotice = 15 * time.Minute

// expiryNotice is how long before expiry the Warning ExpiresSoon is due. Only a sweep gives it, so it is
// never shorter than the time that may pass between two.
func (s settings) expiryNotice(lifetime time.Duration) time.Duration {
	return max(min(shortestNotice, lifetime/2), s.SweepPeriod+time.Minute)
}

// expire deletes a request that has been Ready for too long, and warns shortly before.
func (j job) expire(ctx context.Context) (plan functions.Plan, _ error) {
	r, since := j.request, j.readySince()
	deleted := r.DeletionTimestamp != nil
	// Even if maxNodeMaintenanceTimeSeconds is 0, do not delete a request in the sweep that made it Ready.
	justReady := j.view.Outcome(functions.VerbPatchStatus, refOf(r)).Tried && j.now.Sub(since) < time.Minute
	mayExpire := deleted || j.view.Sweeping() && !justReady
	if !mayExpire || since.IsZero() || r.Annotations[api.NeverExpires] == "true" {
		return plan, nil
	}

	l, err := j.readLimits(ctx, j.view.Shared())
	if err != nil || l.unusable != nil {
		return plan, err
	}
	cure := fmt.Sprintf("raise maxNodeMaintenanceTimeSeconds or annotate requests with %s=true", api.NeverExpires)
	if own, _ := r.Lifetime(); own > 0 { // Rules has checked it.
		l.lifetime, cure = own, "give it more time with --for"
	}
	switch left := since.Add(l.lifetime).Sub(j.now); {
	case left <= 0 && deleted:
		return functions.Hold("HeldByJoiners", "The request is deleted and past its time of %s, but node %s keeps its cordon and slot for %s. "+
			"For a holder that is gone, run clusterfn maintenance release %[2]s --requestor ID", l.lifetime, r.Spec.NodeName, holders(r)), nil
	case left <= 0:
		return functions.Do(functions.Delete(api.Requests, r, "the request has expired").Reporting(functions.Warn("Expired",
			"%s did not release node %s within %s, so the request is deleted. For longer work, %s",
			r.Spec.RequestorID, r.Spec.NodeName, l.lifetime, cure))), nil
	case left <= j.expiryNotice(l.lifetime) && !deleted:
		return functions.Hold("ExpiresSoon", "The hold of %s on node %s expires at %s. To keep it, annotate the request with %s=true",
			r.Spec.RequestorID, r.Spec.NodeName, since.Add(l.lifetime).UTC().Format(time.RFC3339), api.NeverExpires), nil
	default:
		return plan, nil
	}
}
