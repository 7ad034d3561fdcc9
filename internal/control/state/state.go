// Package state reads and writes a function's ConfigMap, which is all that its replicas, its restarts and the
// command line share. Users' clusters hold it, so keys and fields may only be added.
package state

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// State is what a function's ConfigMap holds.
type State struct {
	// Paused is text because people set it by hand. Anything but "" and "false" pauses.
	Paused string `json:"paused,omitempty"`
	// PausedBy, PausedAt and PauseReason are for people, and may be empty.
	PausedBy    string `json:"pausedBy,omitempty"`
	PausedAt    string `json:"pausedAt,omitempty"`
	PauseReason string `json:"pauseReason,omitempty"`
	// Mode is the mode that the function was last told to run in.
	Mode string `json:"mode,omitempty"`
	// Removals is a Ledger as JSON.
	Removals string `json:"removals,omitempty"`
	// LastSweep is a Summary as JSON.
	LastSweep string `json:"lastSweep,omitempty"`
	// Probe is the id of the event that the doctor has sent. ProbeSeen repeats it once that has arrived.
	Probe     string `json:"probe,omitempty"`
	ProbeSeen string `json:"probeSeen,omitempty"`
	// Deployed is a Stamp as JSON: the revision and the sources for which a sweep has been made.
	Deployed string `json:"deployed,omitempty"`
}

// configMap has some of the ConfigMap's keys as Data.
type configMap[Data any] struct {
	metav1.ObjectMeta `json:"metadata"`
	Data              Data `json:"data"`
}

// Store is the ConfigMap of one installation of a function.
type Store struct {
	Cluster             kube.Client
	Namespace, Function string
}

// Ref names the ConfigMap.
func (s Store) Ref() functions.Ref { return functions.ConfigMaps.Ref(s.Namespace, s.Function+"-state") }

// In returns the State in a function's ConfigMap, which may be nil.
func In(object functions.Object) State {
	if stored, _ := functions.Decode[configMap[State]](object); stored != nil {
		return stored.Data
	}
	return State{}
}

// Read returns the zero State if the ConfigMap does not exist.
func (s Store) Read(ctx context.Context) (State, error) {
	object, err := s.get(ctx)
	return In(object), err
}

func (s Store) get(ctx context.Context) (functions.Object, error) {
	object, err := s.Cluster.Get(ctx, s.Ref())
	if err != nil {
		return nil, fmt.Errorf("cannot tell whether %s is paused: %w", s.Function, err)
	}
	return object, nil
}

// Apply writes the keys that are set. Each group of keys has a field manager of its own, so that storing a
// summary cannot undo a pause.
func (s Store) Apply(ctx context.Context, manager string, keys State) error {
	ref := s.Ref()
	meta := metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name, Labels: map[string]string{marks.FunctionLabel: s.Function, marks.StateLabel: "true"}}
	request := kube.RequestFor(functions.Create(ref.Kind, &configMap[State]{meta, keys}, ""))
	request.Verb, request.FieldManager = functions.VerbApply, manager
	return s.write(ctx, request)
}

// Remove removes keys, whoever wrote them.
func (s Store) Remove(ctx context.Context, keys ...string) error {
	nulls := map[string]*string{}
	for _, key := range keys {
		nulls[key] = nil
	}
	err := s.patch(ctx, nulls)
	if kube.Code(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// patch sets keys, and removes those that are nil.
func (s Store) patch(ctx context.Context, keys map[string]*string) error {
	body, _ := json.Marshal(map[string]map[string]*string{"data": keys}) // It holds only text.
	return s.write(ctx, kube.Request{Verb: functions.VerbPatch, Target: s.Ref(), Body: body})
}

func (s Store) write(ctx context.Context, request kube.Request) error {
	if _, err := s.Cluster.Write(ctx, request); err != nil {
		return fmt.Errorf("cannot write %s: %w", s.Ref(), err)
	}
	return nil
}
