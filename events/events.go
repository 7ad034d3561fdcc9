// Package events converts between CloudEvents and what a host acts on: hints about objects, and the pings that
// start a sweep.
package events

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"github.com/google/uuid"

	"github.com/clusterfn/clusterfn/functions"
)

// The event types that start work, besides those of an ApiServerSource.
const (
	TypePing = "dev.knative.sources.ping"
	// TypeWake has no body. A process that stops with work open posts it to its own Service, whose next process sweeps.
	TypeWake = "dev.clusterfn.wake"
)

// TypeKeepAlive has no body and starts nothing. A process with work open posts it to its own Service, so that Knative
// keeps its pod.
const TypeKeepAlive = "dev.clusterfn.keepalive"

const (
	resourcePrefix  = "dev.knative.apiserver.resource."
	referencePrefix = "dev.knative.apiserver.ref."
	maxNameLength   = 253
)

// Key identifies an object in an event.
type Key struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// KeyOf returns the key of an object.
func KeyOf(ref functions.Ref) Key {
	return Key{APIVersion: ref.Kind.APIVersion, Kind: ref.Kind.Name, Namespace: ref.Namespace, Name: ref.Name}
}

// As converts the key to a Ref, and reports whether it is of this kind, at any API version. It returns an
// error if the kind matches but the name or namespace is invalid.
func (k Key) As(kind functions.Kind) (functions.Ref, bool, error) {
	if k.Kind != kind.Name || (functions.Kind{APIVersion: k.APIVersion}).Group() != kind.Group() {
		return functions.Ref{}, false, nil
	}
	if !usable(k.Name) {
		return functions.Ref{}, false, fmt.Errorf("the event has no usable %s name", kind.Name)
	}
	if kind.Namespaced && !usable(k.Namespace) {
		return functions.Ref{}, false, fmt.Errorf("the event has no usable namespace for its %s", kind.Name)
	}
	return kind.Ref(k.Namespace, k.Name), true, nil
}

// usable applies the API server's rule for a name in a URL path, and also refuses control characters.
func usable(name string) bool {
	return name != "" && name != "." && name != ".." && len(name) <= maxNameLength &&
		!strings.ContainsFunc(name, func(r rune) bool { return r == '/' || r == '%' || r < ' ' || r == 0x7f })
}

// Notice is what an ApiServerSource says about one object.
type Notice struct {
	Key    Key
	Action functions.Action
	// Object is nil in Reference mode.
	Object functions.Object
}

// ReadNotice reads an ApiServerSource event. It returns nil for an event of another type.
func ReadNotice(e event.Event) (*Notice, error) {
	action, withObject := strings.CutPrefix(e.Type(), resourcePrefix)
	if !withObject {
		action = strings.TrimPrefix(e.Type(), referencePrefix)
	}
	notice := &Notice{Action: functions.Action(action)}
	if e.Type() != Type(notice.Action, withObject) ||
		notice.Action != functions.Added && notice.Action != functions.Updated && notice.Action != functions.Deleted {
		return nil, nil
	}
	if withObject && len(e.Data()) > 0 {
		notice.Object = e.Data()
	}
	attribute := func(name string) string {
		value, _ := e.Extensions()[name].(string)
		return value
	}
	notice.Key = Key{attribute("apiversion"), attribute("kind"), attribute("namespace"), attribute("name")}
	if notice.Key.APIVersion != "" && notice.Key.Kind != "" && notice.Key.Name != "" {
		return notice, nil
	}

	// Older sources do not set all four attributes; the body always names the object.
	var body struct {
		Key
		Metadata struct{ Namespace, Name string }
	}
	if err := json.Unmarshal(e.Data(), &body); err != nil {
		return nil, fmt.Errorf("the event names no object, and its body is not one: %w", err)
	}
	if notice.Key = body.Key; withObject {
		notice.Key.Namespace, notice.Key.Name = body.Metadata.Namespace, body.Metadata.Name
	}
	if notice.Key.Kind == "" || notice.Key.Name == "" {
		return nil, errors.New("the event names no object: it needs a kind and a name")
	}
	return notice, nil
}

// Type returns the event type that an ApiServerSource gives an action.
func Type(action functions.Action, withObject bool) string {
	if withObject {
		return resourcePrefix + string(action)
	}
	return referencePrefix + string(action)
}

// FromHint returns the event that an ApiServerSource would send:
// in Resource mode if the hint has its object, else in Reference mode.
func FromHint(source string, hint functions.Hint) event.Event {
	key := KeyOf(hint.Ref)
	body := []byte(hint.Object)
	if body == nil {
		body = marshal(key)
	}
	e := newEvent(Type(hint.Action, hint.Object != nil), source, body)
	e.SetSubject(fmt.Sprintf("/apis/%s/namespaces/%s/%s", key.APIVersion, key.Namespace, path.Join(hint.Ref.Kind.Resource, key.Name)))
	e.SetExtension("apiversion", key.APIVersion)
	e.SetExtension("kind", key.Kind)
	e.SetExtension("namespace", key.Namespace)
	e.SetExtension("name", key.Name)
	return e
}

// Ping returns the event that starts a sweep.
func Ping(source string) event.Event { return newEvent(TypePing, source, []byte("{}")) }

func newEvent(eventType, source string, body []byte) event.Event {
	e := event.New()
	e.SetID(uuid.NewString())
	e.SetType(eventType)
	e.SetSource(source)
	e.SetTime(time.Now())
	e.SetDataContentType(event.ApplicationJSON)
	e.DataEncoded = body
	return e
}

func marshal(key Key) []byte {
	encoded, _ := json.Marshal(key) // A struct of strings always marshals.
	return encoded
}
