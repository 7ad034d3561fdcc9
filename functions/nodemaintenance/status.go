package nodemaintenance

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// maxWarnings bounds the Warnings in one plan.
const maxWarnings = 5

// report is the desired status of a request.
type report struct {
	phase   api.Phase
	message string
	// stalls are the reasons why the request cannot progress. The first goes in the Blocked condition.
	stalls      []functions.Finding
	slotClaimed bool
	withdrawn   bool
	awaited     []string
	drain       *api.DrainStatus
}

// reportOn returns a report that keeps the request's status.waitForCompletion and status.drain.
func reportOn(r *api.NodeMaintenance, phase api.Phase, message string, stalls ...functions.Finding) report {
	return report{phase: phase, message: message, stalls: stalls, awaited: r.Status.WaitForCompletion, drain: r.Status.Drain}
}

// storedStall returns the request's current Blocked condition as a finding, or nil.
func storedStall(r *api.NodeMaintenance) []functions.Finding {
	if blocked := r.Condition(api.ConditionBlocked); blocked.Status == metav1.ConditionTrue {
		return []functions.Finding{{Warning: true, Reason: blocked.Reason, Message: blocked.Message}}
	}
	return nil
}

// plan patches the status, and emits a Warning for each distinct stall.
func (p report) plan(r *api.NodeMaintenance, now time.Time) functions.Plan {
	plan := functions.Do(p.changes(r, now)...)
	for _, stall := range p.stalls {
		told := slices.ContainsFunc(plan.Findings, func(f functions.Finding) bool { return f.Reason == stall.Reason && f.Identity == stall.Identity })
		if !told && len(plan.Findings) < maxWarnings {
			plan.Findings = append(plan.Findings, stall)
		}
	}
	return plan
}

// changes returns the status patch, or nil if the status already matches.
func (p report) changes(r *api.NodeMaintenance, now time.Time) []functions.Change {
	status := p.status(r, now)
	if reflect.DeepEqual(status, r.Status) {
		return nil
	}
	summary := fmt.Sprintf("%s: %s", p.phase, p.message)
	if p.withdrawn {
		summary = p.message
	}
	change := functions.PatchStatus(api.Requests, r, summary, func(r *api.NodeMaintenance) { r.Status = status })
	if string(p.phase) != r.Condition(api.ConditionReady).Reason {
		change = change.Announced("ConditionChanged")
	}
	return []functions.Change{change}
}

func (p report) status(r *api.NodeMaintenance, now time.Time) api.Status {
	conditions := slices.Clone(r.Status.Conditions)
	set := func(conditionType string, holds bool, reason, message string) {
		stored := r.Condition(conditionType)
		next := api.Condition{Type: conditionType, Status: metav1.ConditionFalse, Reason: reason, Message: fmt.Sprintf("%.4000s", message)}
		if holds {
			next.Status = metav1.ConditionTrue
		}
		// Omit observedGeneration while Ready. A join raises the generation, a Ready request is not written to
		// again, and kubectl wait ignores a condition with an old observedGeneration.
		if p.phase != api.Ready {
			next.ObservedGeneration = r.Generation
		}
		// A new phase is a transition too: the drain's timeout counts from it.
		next.LastTransitionTime = stored.LastTransitionTime
		if next.Status != stored.Status || stored.Since().IsZero() || conditionType == api.ConditionReady && p.phase != r.Phase() {
			next.LastTransitionTime = now.UTC().Format(time.RFC3339)
		}
		if i := slices.Index(conditions, stored); i >= 0 {
			conditions[i] = next
		} else {
			conditions = append(conditions, next)
		}
	}
	remove := func(conditionType string) {
		conditions = slices.DeleteFunc(conditions, func(c api.Condition) bool { return c.Type == conditionType })
	}

	set(api.ConditionReady, p.phase == api.Ready, string(p.phase), p.message)
	switch {
	case p.withdrawn:
		set(api.ConditionHeld, false, "Released", "")
	case r.DeletionTimestamp != nil:
		set(api.ConditionHeld, true, "ByJoiners", holders(r))
	default:
		set(api.ConditionHeld, true, "ByOwner", holders(r))
	}
	if len(p.stalls) > 0 {
		set(api.ConditionBlocked, true, p.stalls[0].Reason, p.stalls[0].Message)
	} else {
		remove(api.ConditionBlocked)
	}
	if p.slotClaimed {
		set(api.ConditionClaimed, true, "Claimed", "")
	} else {
		remove(api.ConditionClaimed)
	}
	return api.Status{Conditions: conditions, WaitForCompletion: p.awaited, Drain: p.drain}
}

func holders(r *api.NodeMaintenance) string { return strings.Join(r.Holders(), ", ") }

func annotate(r *api.NodeMaintenance, key, value, summary string) functions.Change {
	return functions.Patch(api.Requests, r, summary, func(r *api.NodeMaintenance) { metav1.SetMetaDataAnnotation(&r.ObjectMeta, key, value) })
}

// stamped returns the time in an annotation. If that is missing or invalid, it returns now, and a patch that
// records it.
func stamped(r *api.NodeMaintenance, key, summary string, now time.Time) (time.Time, []functions.Change) {
	if at, err := time.Parse(time.RFC3339, r.Annotations[key]); err == nil {
		return at, nil
	}
	return now, []functions.Change{annotate(r, key, now.UTC().Format(time.RFC3339), summary)}
}
