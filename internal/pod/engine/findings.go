package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/internal/pod/marks"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

const (
	maxMessageBytes = 1024
	// reportGrace is how long a pass may go on recording Events once its request's time is up.
	reportGrace = 2 * time.Second
)

// announcement is a change that gets an Event, with the object that it stored.
type announcement struct {
	change functions.Change
	stored kube.Meta
}

// fail notes an error that is not transient.
func (p *pass) fail(err error) {
	p.failure = err
	p.find(p.explain(err))
}

func (e *Engine) explain(err error) functions.Finding {
	cause := Clip(err.Error(), maxMessageBytes*3/4) // Leave room in the message for the advice.
	switch {
	case errors.Is(err, functions.ErrKindNotServed):
		cure := "Ask an administrator to install its CRD"
		if missing, known := errors.AsType[kube.NotServedError](err); known && e.function.CRDCommand(missing.Kind) != "" {
			cure += ": " + e.function.CRDCommand(missing.Kind)
		}
		return functions.Warn("KindNotServed", "%s. %s", cause, cure)
	case errors.Is(err, errNoStatusSubresource):
		return functions.Warn("NoStatusSubresource", "%s. Ask an administrator to apply a CRD that has subresources.status", cause)
	case apierrors.HasStatusCause(err, "NamespaceTerminating"):
		return functions.Warn("NamespaceTerminating", "%s. Nothing new can be made in it", cause)
	case kube.Denied(err) && kube.Transient(err):
		denier, _, _ := strings.Cut(cause, " denied ")
		return functions.Warn("Denied", "%s. It is tried again; if that lasts, ask the webhook's owner", cause).Once(denier)
	case kube.Code(err) == http.StatusForbidden:
		return e.explainForbidden(err, cause)
	case kube.Code(err) != 0:
		return functions.Warn("Invalid", "%s. Correct the object; the next event or sweep looks again", cause)
	default:
		return functions.Warn("Failed", "%s. The next event or sweep looks again", cause)
	}
}

// report turns the pass's announcements and findings into Kubernetes Events.
func (p *pass) report(ctx context.Context) {
	if len(p.announcements)+len(p.findings) == 0 {
		return
	}
	// A change that was made is not planned again, so this is the only chance for its Event.
	request := ctx
	ctx, cancel := context.WithCancel(context.WithoutCancel(request))
	defer cancel()
	defer context.AfterFunc(request, func() { time.AfterFunc(reportGrace, cancel) })()

	uid := kube.MetaOf(p.subject).UID
	if !p.NoEvents {
		p.announce(ctx, uid)
	}
	for _, finding := range p.findings {
		if finding.About == (functions.Ref{}) {
			finding.About, finding.UID = p.key, uid
		}
		p.Observe(ctx, Record{Type: Found, Key: p.key, Finding: finding, New: p.NoEvents || p.createOnce(ctx, p.event(finding, ""))})
	}
}

// announce records the Events of the changes that were made. They go out together, since a drain has one for each pod.
func (p *pass) announce(ctx context.Context, subject types.UID) {
	var together errgroup.Group
	if together.SetLimit(p.function.Parallelism); p.simulated {
		together.SetLimit(1) // A replay's faults count requests in order.
	}
	for _, made := range p.announcements {
		change, uid := made.change, cmp.Or(made.stored.UID, made.change.UID)
		note := functions.Finding{Reason: change.Reason, Message: change.Summary, About: p.key, UID: subject}
		if p.function.Chore(change.Target.Kind) != nil {
			note.About, note.UID = change.Target, uid
		}
		change.Audit.About, change.Audit.UID = change.Target, uid
		for _, finding := range []functions.Finding{note, change.Audit} {
			if finding.Reason != "" {
				together.Go(func() error {
					p.create(ctx, p.event(finding, change.ResourceVersion+"/"+made.stored.ResourceVersion))
					return nil
				})
			}
		}
	}
	_ = together.Wait()
}

// createOnce reads the Event first, so that a finding that persists costs no write.
func (p *pass) createOnce(ctx context.Context, event functions.Change) (isNew bool) {
	if existing, _ := p.Cluster.Get(ctx, event.Target); existing != nil {
		return false
	}
	return p.create(ctx, event)
}

func (p *pass) create(ctx context.Context, event functions.Change) (isNew bool) {
	request := kube.RequestFor(event)
	request.FieldManager = cmp.Or(p.FieldManager, p.function.Name)
	_, err := p.Cluster.Write(ctx, request)
	if kube.Code(err) == http.StatusConflict {
		return false
	}
	if err != nil {
		p.Observe(ctx, Record{Type: Trouble, Key: p.key, Err: fmt.Errorf("cannot record an Event: %w", err)})
	}
	return true
}

// kubernetesEvent is the part of a core Event that we set. The real type would link all of core/v1.
type kubernetesEvent struct {
	metav1.ObjectMeta `json:"metadata"`
	InvolvedObject    involvedObject `json:"involvedObject"`
	Type              string         `json:"type"`
	Reason            string         `json:"reason"`
	Message           string         `json:"message"`
	Source            eventSource    `json:"source"`
	FirstTimestamp    metav1.Time    `json:"firstTimestamp"`
	LastTimestamp     metav1.Time    `json:"lastTimestamp"`
	Count             int            `json:"count"`
}

type involvedObject struct {
	APIVersion string    `json:"apiVersion"`
	Kind       string    `json:"kind"`
	Namespace  string    `json:"namespace,omitempty"`
	Name       string    `json:"name"`
	UID        types.UID `json:"uid,omitempty"`
}

type eventSource struct {
	Component string `json:"component"`
}

// event names the Event by a hash of its content, so that any replica can tell that it exists already.
func (e *Engine) event(finding functions.Finding, occasion string) functions.Change {
	about, now := finding.About, metav1.NewTime(e.Now())
	identity := sha256.Sum256(fmt.Appendf(nil, "%q", []string{about.String(), string(finding.UID), finding.Reason, cmp.Or(finding.Identity, finding.Message), occasion}))
	event := &kubernetesEvent{
		ObjectMeta: metav1.ObjectMeta{
			Name:      fmt.Sprintf("%s.%x", e.function.Name, identity[:10]),
			Namespace: cmp.Or(about.Namespace, metav1.NamespaceDefault),
			Labels:    map[string]string{marks.FunctionLabel: e.function.Name},
		},
		InvolvedObject: involvedObject{about.Kind.APIVersion, about.Kind.Name, about.Namespace, about.Name, finding.UID},
		Type:           "Normal", Reason: finding.Reason, Message: Clip(finding.Message, maxMessageBytes),
		Source: eventSource{e.function.Name}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
	if finding.Warning {
		event.Type = "Warning"
	}
	return functions.Create(functions.Events, event, finding.Reason)
}

// Clip cuts text to at most limit bytes, between characters.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len("...")], "") + "..."
}
