package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/clusterfn/clusterfn/internal/pod/marks"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
	"github.com/clusterfn/clusterfn/internal/pod/loaded"
)

// pauseFreshness is how long a pass, or a page of a sweep, reuses its read of the pause.
const pauseFreshness = time.Second

const pauseManager = "clusterfn-pause"

// State is what a function's ConfigMap holds.
type State struct {
	// Paused is text because people set it by hand. Anything but "" and "false" pauses.
	Paused string `json:"paused,omitempty"`
	// PausedBy, PausedAt and PauseReason are for people, and may be empty.
	PausedBy    string `json:"pausedBy,omitempty"`
	PausedAt    string `json:"pausedAt,omitempty"`
	PauseReason string `json:"pauseReason,omitempty"`
	// LastSweep is a Summary as JSON.
	LastSweep string `json:"lastSweep,omitempty"`
	// OpenSweep is a Sweep as JSON, while one has outlasted a request.
	OpenSweep string `json:"openSweep,omitempty"`
	// Probe is the id of the event that the doctor has sent. ProbeSeen repeats it once that has arrived.
	Probe     string `json:"probe,omitempty"`
	ProbeSeen string `json:"probeSeen,omitempty"`
	// HandedOver names a standalone process that has stopped with work open, until another takes that up.
	HandedOver string `json:"handedOver,omitempty"`
}

// LastSummary returns the last sweep's summary. Text that a person has broken counts as none.
func (s State) LastSummary() (last Summary, found bool) {
	if json.Unmarshal([]byte(s.LastSweep), &last) != nil {
		return Summary{}, false
	}
	return last, true
}

// IsPaused reports whether writes are stopped.
func (s State) IsPaused() bool { return s.Paused != "" && s.Paused != "false" }

// stateMap is the ConfigMap, with some of its keys as Data.
type stateMap[Data any] struct {
	metav1.ObjectMeta `json:"metadata"`
	Data              Data `json:"data"`
}

// StateIn returns the State in a function's ConfigMap.
func StateIn(configMap functions.Object) State {
	if stored, _ := functions.Decode[stateMap[State]](configMap); stored != nil {
		return stored.Data
	}
	return State{}
}

// ReadState returns the zero State if the ConfigMap does not exist.
func ReadState(ctx context.Context, cluster kube.Client, function *loaded.Function) (State, error) {
	stored, err := functions.Get[stateMap[State]](ctx, NewView(cluster, time.Now), function.State())
	if err != nil {
		return State{}, fmt.Errorf("cannot tell whether %s is paused: %w", function.Name, err)
	}
	if stored == nil {
		return State{}, nil
	}
	return stored.Data, nil
}

// SetPaused stops or resumes a function's writes.
func SetPaused(ctx context.Context, cluster kube.Client, function *loaded.Function, paused bool) error {
	return applyState(ctx, cluster, function, pauseManager, State{Paused: strconv.FormatBool(paused)})
}

// Pause stops a function's writes, and stores who did so, when and why. Resuming removes all three.
func Pause(ctx context.Context, cluster kube.Client, function *loaded.Function, user, reason string) error {
	return applyState(ctx, cluster, function, pauseManager, State{
		Paused: "true", PausedBy: user, PausedAt: time.Now().UTC().Format(time.RFC3339), PauseReason: Clip(reason, maxMessageBytes),
	})
}

// DescribePause says who paused the function, when and why, as far as that is known.
func (s State) DescribePause() string {
	text := "paused"
	for _, part := range [][2]string{{" by ", s.PausedBy}, {" at ", s.PausedAt}, {": ", s.PauseReason}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}

func (e *Engine) saveSummary(ctx context.Context, summary *Summary) error {
	encoded, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	return applyState(ctx, e.Cluster, e.function, "clusterfn-sweep", State{LastSweep: string(encoded)})
}

// applyState writes with a separate field manager for each of the ConfigMap's keys, so that
// storing a summary cannot undo a pause.
func applyState[Data any](ctx context.Context, cluster kube.Client, function *loaded.Function, manager string, data Data) error {
	ref := function.State()
	meta := metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name, Labels: map[string]string{marks.FunctionLabel: function.Name}}
	request := kube.RequestFor(functions.Create(ref.Kind, &stateMap[Data]{meta, data}, ""))
	request.Verb, request.FieldManager = functions.VerbApply, manager
	if _, err := cluster.Write(ctx, request); err != nil {
		return fmt.Errorf("cannot write %s: %w", ref, err)
	}
	return nil
}

// removeFromState removes keys, whoever wrote them.
func removeFromState(ctx context.Context, cluster kube.Client, function *loaded.Function, keys ...string) error {
	nulls := map[string]*string{}
	for _, key := range keys {
		nulls[key] = nil
	}
	patch, err := json.Marshal(map[string]map[string]*string{"data": nulls})
	if err != nil {
		return err
	}
	_, err = cluster.Write(ctx, kube.Request{Verb: functions.VerbPatch, Target: function.State(), Body: patch})
	if err != nil && kube.Code(err) != http.StatusNotFound {
		return fmt.Errorf("cannot write %s: %w", function.State(), err)
	}
	return nil
}

// pauseReading caches whether the function is paused.
type pauseReading struct {
	mutex sync.Mutex
	at    time.Time
	value bool
}

func (r *pauseReading) paused(ctx context.Context, e *Engine) (bool, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if now := e.Now(); r.at.IsZero() || now.Sub(r.at) > pauseFreshness {
		state, err := ReadState(ctx, e.Cluster, e.function)
		if err != nil {
			return false, err
		}
		r.at, r.value = now, state.IsPaused()
	}
	return r.value, nil
}
