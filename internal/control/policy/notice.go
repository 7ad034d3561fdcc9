package policy

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

const (
	// NoticeReason is that of the Warning on an object under notice. The object is on its way, and not held.
	NoticeReason = "DeletionNotice"
	// WithdrawNotice is the Planned verb of the patch that takes a notice back, which no function asks for.
	WithdrawNotice functions.Verb = "withdraw-notice"

	// noticeLead starts a notice early, so that a late look does not put a known deadline off.
	noticeLead = time.Minute
)

type metadata = metav1.PartialObjectMetadata

// Notice holds each deletion back until it is due. An object that holds data first says so for a while, in an
// annotation that goes again if the deletion stops being due.
type Notice struct {
	Function *loaded.Function
	// Lapse, if set, is how long after its end a notice is good. One that a function left behind long ago, and that
	// people have learnt to ignore, must not let the object go at once.
	Lapse time.Duration
}

// Review implements Policy.
func (n Notice) Review(ctx context.Context, p *Proposal) error {
	err := p.Sift(func(change *Change) (Cause, error) {
		if change.Planned != functions.VerbDelete { // An eviction may stand for it.
			return "", nil
		}
		object, err := metadataOf(ctx, p, change)
		if err != nil {
			return "", err
		}
		return n.judge(p, change, object), nil
	})
	if err == nil {
		n.withdraw(p)
	}
	return err
}

func (n Notice) judge(p *Proposal, change *Change, object *metadata) Cause {
	standing := marks.ReadNotice(object)
	ours := standing.Installation == n.Function.Installation()
	length, due := n.Function.DeleteNotice, change.NotBefore
	start := due
	if length > 0 && (n.Function.NeedsNotice(change.Target.Kind) || ours) {
		start = n.Start(due)
	} else {
		length = 0
	}
	valid := standing.UID == object.UID && !standing.Ends.IsZero() && (n.Lapse == 0 || p.Now.Sub(standing.Ends) < n.Lapse)
	switch ends := latest(due, standing.Ends); {
	case start.After(p.Now):
		p.Leaving.Delete(change.Target)
		p.await(possessive(p.Key, change.Target)+" time to be deleted", start)
		return Early
	case length == 0:
		return ""
	case !valid:
		n.give(p, change, object, latest(due, p.Now.Add(length)))
		return ""
	case ours && due.After(standing.Ends):
		n.give(p, change, object, due)
		change.counts = false
		return ""
	case ends.After(p.Now):
		// Another function's notice serves as well. Were each to write its own, neither would ever end.
		p.await(possessive(p.Key, change.Target)+" notice to end", ends)
		p.Findings = append(p.Findings, functions.Warn(NoticeReason, "%s deletes this %s at %s. To keep it, undo what made it due, or run kubectl annotate %s %s=%s",
			n.Function.Name, change.Target.Kind.Name, ends.UTC().Format(time.RFC3339), kube.Arguments(change.Target), marks.PruneAnnotation, marks.PruneNever,
		).On(change.Target.Kind, object))
		return UnderNotice
	default:
		change.noticed = ours
		return ""
	}
}

// Start is when a deletion that is due at a time gets its notice.
func (n Notice) Start(due time.Time) time.Time { return due.Add(-n.Function.DeleteNotice - noticeLead) }

// give turns a deletion into its notice.
func (n Notice) give(p *Proposal, change *Change, object *metadata, ends time.Time) {
	notice := marks.Notice{
		Installation: n.Function.Installation(), UID: object.UID, Ends: ends.Add(time.Second - 1).Truncate(time.Second),
		Key: marks.Key{Kind: p.Key.Kind.GroupKind().String(), Namespace: p.Key.Namespace, Name: p.Key.Name},
	}
	patch := functions.Patch(change.Target.Kind, object, "give notice of its deletion", func(edited *metadata) { notice.Mark(&edited.ObjectMeta, n.Function.Name) })
	patch.Independent, patch.NotBefore = change.Independent, change.NotBefore
	change.Change, change.noticeEnds = patch, notice.Ends
}

// withdraw takes back the key's notices whose removal is no longer due.
func (n Notice) withdraw(p *Proposal) {
	var noticed []functions.Ref
	for ref := range maps.Keys(p.Seen) {
		busy := slices.ContainsFunc(p.Changes, func(change Change) bool { return change.Target == ref })
		if !p.Leaving.Has(ref) && !busy && marks.MayHaveNotice(p.Seen[ref]) {
			noticed = append(noticed, ref)
		}
	}
	slices.SortFunc(noticed, func(a, b functions.Ref) int { return cmp.Compare(a.String(), b.String()) })
	for _, ref := range noticed {
		object := kube.MetadataOf(p.Seen[ref])
		if key, ours := n.Function.NoticeKey(ref, object); !ours || key != p.Key {
			continue
		}
		patch := functions.Patch(ref.Kind, object, "withdraw the notice of its deletion", func(edited *metadata) { marks.RemoveNotice(&edited.ObjectMeta) })
		patch = patch.Audited("NoticeWithdrawn", "%s no longer deletes this %s", n.Function.Name, ref.Kind.Name).Independently()
		p.Changes = append(p.Changes, Change{Change: patch, Planned: WithdrawNotice})
	}
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func possessive(key, target functions.Ref) string {
	if key == target {
		return "its"
	}
	return target.String() + "'s"
}
