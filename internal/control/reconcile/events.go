package reconcile

import (
	"cmp"
	"context"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/outbox"
)

func (r *Reconciler) newOutbox() *outbox.Outbox {
	return &outbox.Outbox{
		Cluster: cmp.Or(r.Events, r.Cluster), Function: r.function.Name, FieldManager: r.FieldManager,
		Parallelism: r.function.Parallelism, Now: r.Now,
		Failed: func(ctx context.Context, about functions.Ref, err error) {
			r.Observe(ctx, activity.Record{Type: activity.Trouble, Key: about, Err: err})
		},
	}
}

// report sends the Kubernetes Events of the pass's changes and findings.
func (p *pass) report(ctx context.Context) {
	p.outbox.Flush(ctx)
	findings := slices.Clone(p.result.Findings)
	for i := range findings {
		if findings[i].About == (functions.Ref{}) {
			findings[i].About, findings[i].UID = p.Key, kube.MetaOf(p.result.Subject).UID
		}
	}
	p.outbox.Report(ctx, findings, func(finding functions.Finding, isNew bool) {
		p.Observe(ctx, activity.Record{Type: activity.Found, Key: p.Key, Finding: finding, New: isNew})
	})
}

// announce puts the Events of a change in the outbox.
func (p *pass) announce(change functions.Change, stored kube.Meta) {
	uid, occasion := cmp.Or(stored.UID, change.UID), change.ResourceVersion+"/"+stored.ResourceVersion
	if change.Reason != "" && !p.Unannounced {
		note := functions.Finding{Reason: change.Reason, Message: change.Summary, About: change.Target, UID: uid}
		if chore := p.function.Chore(change.Target.Kind); chore == nil || !keys.InChore(chore, change.Target) {
			note.About, note.UID = p.Key, kube.MetaOf(p.result.Subject).UID
		}
		p.outbox.Announce(note, occasion)
	}
	if audit := change.Audit; audit.Reason != "" {
		audit.About, audit.UID = change.Target, uid
		p.outbox.Announce(audit, occasion)
	}
}
