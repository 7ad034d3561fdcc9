package reconcile

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	maxMessageBytes = 1024
	// reportGrace is how long a pass may go on recording Events once its context has ended.
	reportGrace = 2 * time.Second
)

// announcement is a change that gets an Event, with the object that it stored.
type announcement struct {
	change functions.Change
	stored kube.Meta
}

// report turns the pass's announcements and findings into Kubernetes Events.
func (p *pass) report(ctx context.Context) {
	if len(p.announcements)+len(p.result.Findings) == 0 {
		return
	}
	// A change that was made is not planned again, so this is the only chance for its Event.
	request := ctx
	ctx, cancel := context.WithCancel(context.WithoutCancel(request))
	defer cancel()
	defer context.AfterFunc(request, func() { time.AfterFunc(reportGrace, cancel) })()

	uid := kube.MetaOf(p.result.Subject).UID
	p.announce(ctx, uid)
	for _, finding := range p.result.Findings {
		if finding.About == (functions.Ref{}) {
			finding.About, finding.UID = p.Key, uid
		}
		p.Observe(ctx, activity.Record{Type: activity.Found, Key: p.Key, Finding: finding, New: p.createOnce(ctx, p.event(finding, ""))})
	}
}

// announce records the Events of the changes that were made. They go out together, since a drain has one for each pod.
func (p *pass) announce(ctx context.Context, subject types.UID) {
	var together errgroup.Group
	together.SetLimit(p.function.Parallelism)
	for _, made := range p.announcements {
		change, uid := made.change, cmp.Or(made.stored.UID, made.change.UID)
		note := functions.Finding{Reason: change.Reason, Message: change.Summary, About: p.Key, UID: subject}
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
	if existing, _ := p.Events.Get(ctx, event.Target); existing != nil {
		return false
	}
	return p.create(ctx, event)
}

func (p *pass) create(ctx context.Context, event functions.Change) (isNew bool) {
	request := kube.RequestFor(event)
	request.FieldManager = cmp.Or(p.FieldManager, p.function.Name)
	_, err := p.Events.Write(ctx, request)
	if kube.Code(err) == http.StatusConflict {
		return false
	}
	if err != nil {
		p.Observe(ctx, activity.Record{Type: activity.Trouble, Key: p.Key, Err: fmt.Errorf("cannot record an Event: %w", err)})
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
func (r *Reconciler) event(finding functions.Finding, occasion string) functions.Change {
	about, now := finding.About, metav1.NewTime(r.Now())
	identity := sha256.Sum256(fmt.Appendf(nil, "%q", []string{about.String(), string(finding.UID), finding.Reason, cmp.Or(finding.Identity, finding.Message), occasion}))
	event := &kubernetesEvent{
		ObjectMeta: metav1.ObjectMeta{
			Name:      fmt.Sprintf("%s.%x", r.function.Name, identity[:10]),
			Namespace: cmp.Or(about.Namespace, metav1.NamespaceDefault),
			Labels:    map[string]string{marks.FunctionLabel: r.function.Name},
		},
		InvolvedObject: involvedObject{about.Kind.APIVersion, about.Kind.Name, about.Namespace, about.Name, finding.UID},
		Type:           "Normal", Reason: finding.Reason, Message: clip.Text(finding.Message, maxMessageBytes),
		Source: eventSource{r.function.Name}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
	if finding.Warning {
		event.Type = "Warning"
	}
	return functions.Create(functions.Events, event, finding.Reason)
}
