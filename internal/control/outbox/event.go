package outbox

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

// MaxMessageBytes is where an Event's message is cut off.
const MaxMessageBytes = 1024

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

// request names the Event by a hash of its content, so that any replica can tell that it exists already.
func (o *Outbox) request(finding functions.Finding, occasion string) kube.Request {
	about, now := finding.About, metav1.NewTime(o.Now())
	identity := sha256.Sum256(fmt.Appendf(nil, "%q", []string{about.String(), string(finding.UID), finding.Reason, cmp.Or(finding.Identity, finding.Message), occasion}))
	event := &kubernetesEvent{
		ObjectMeta: metav1.ObjectMeta{
			Name:      fmt.Sprintf("%s.%x", o.Function, identity[:10]),
			Namespace: cmp.Or(about.Namespace, metav1.NamespaceDefault),
			Labels:    map[string]string{marks.FunctionLabel: o.Function},
		},
		InvolvedObject: involvedObject{about.Kind.APIVersion, about.Kind.Name, about.Namespace, about.Name, finding.UID},
		Type:           "Normal", Reason: finding.Reason, Message: clip.Text(finding.Message, MaxMessageBytes),
		Source: eventSource{o.Function}, FirstTimestamp: now, LastTimestamp: now, Count: 1,
	}
	if finding.Warning {
		event.Type = "Warning"
	}
	request := kube.RequestFor(functions.Create(functions.Events, event, finding.Reason))
	request.FieldManager = cmp.Or(o.FieldManager, o.Function)
	return request
}
