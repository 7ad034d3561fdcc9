package reconcile

import (
	"cmp"
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// report turns the pass's findings into Kubernetes Events.
func (p *pass) report(ctx context.Context) {
	findings := slices.Clone(p.result.Findings)
	for i := range findings {
		if findings[i].About == (functions.Ref{}) {
			findings[i].About, findings[i].UID = p.Key, kube.MetaOf(p.result.Subject).UID
		}
	}
	p.Outbox.Report(ctx, findings, func(finding functions.Finding, isNew bool) {
		p.Observe(ctx, activity.Record{Type: activity.Found, Key: p.Key, Finding: finding, New: isNew})
	})
}

// announce puts the Events of a change in the outbox.
func (p *pass) announce(ctx context.Context, change functions.Change, stored kube.Meta) {
	uid, occasion := cmp.Or(stored.UID, change.UID), change.ResourceVersion+"/"+stored.ResourceVersion
	if change.Reason != "" && !p.Unannounced {
		note := functions.Finding{Reason: change.Reason, Message: change.Summary, About: change.Target, UID: uid}
		if p.function.Chore(change.Target.Kind) == nil {
			note.About, note.UID = p.Key, kube.MetaOf(p.result.Subject).UID
		}
		p.Outbox.Announce(ctx, note, occasion)
	}
	if audit := change.Audit; audit.Reason != "" {
		audit.About, audit.UID = change.Target, uid
		p.Outbox.Announce(ctx, audit, occasion)
	}
}
