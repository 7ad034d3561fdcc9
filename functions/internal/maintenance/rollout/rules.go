package rollout

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	kjson "sigs.k8s.io/json"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"

	"github.com/clusterfn/clusterfn/internal/text/window"
)

// Stored is a NodeRollout whose spec is decoded on demand, so that one with a bad spec can still finish its
// Jobs and be deleted.
type Stored struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              json.RawMessage `json:"spec"`
	Status            Status          `json:"status,omitzero"`
}

// Rules are a valid spec, with its selector, windows, waves and gates compiled.
type Rules struct {
	Spec
	Mark     Mark
	Selector labels.Selector
	Schedule window.Schedule
	Barriers Barriers
	// RepeatAfter is 0 for a rollout that does not repeat. A node that was last prepared before DueBefore is due.
	RepeatAfter time.Duration
	DueBefore   time.Time
	waves       []wave
}

// sorts says what a field of a Go kind takes.
var sorts = map[reflect.Kind]string{
	reflect.String: "text, in quotes if it looks like a number", reflect.Slice: "a list", reflect.Bool: "true or false",
	reflect.Int32: "a whole number", reflect.Int64: "a whole number",
}

// Rules decodes and checks the spec. An error names the field.
func (r *Stored) Rules() (*Rules, error) {
	var spec Spec
	unknown, err := kjson.UnmarshalStrict(r.Spec, &spec)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("spec.%s is the wrong sort of value (%.40s); write %s", wrong.Field, wrong.Value, cmp.Or(sorts[wrong.Type.Kind()], "a map"))
	}
	if err != nil {
		return nil, fmt.Errorf("the spec cannot be read: %w", err)
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("the spec has an %w", unknown[0])
	}
	rules, err := spec.Compile(r.Name)
	if rules != nil {
		rules.DueBefore = r.Status.DueBefore.Time
	}
	return rules, err
}

// Compile checks the spec of the rollout of a name.
func (s Spec) Compile(name string) (_ *Rules, err error) {
	rules := &Rules{Spec: s, Mark: Mark{Rollout: name, Version: s.Version}}
	rules.DrainSpec = cmp.Or(s.DrainSpec, &api.DrainSpec{})
	switch {
	case len(validation.IsDNS1123Subdomain(name)) > 0 || len(validation.IsQualifiedName(rules.Mark.Key())) > 0:
		return nil, fmt.Errorf("the name %.80q must be at most 55 lower-case letters, digits, dots and inner dashes", name)
	case s.Version == "":
		return nil, errors.New("spec.version is empty")
	case s.NodeSelector == nil:
		return nil, errors.New("spec.nodeSelector is missing; {} picks every node")
	case s.DrainTimeoutSeconds < 0 || s.MinReadySeconds != nil && *s.MinReadySeconds < 0: // plan -f has no API server to refuse these.
		return nil, errors.New("spec.drainTimeoutSeconds and spec.minReadySeconds cannot be negative")
	case s.Repeat != "" && s.Prepare == nil:
		return nil, errors.New("spec.repeat needs spec.prepare, which tells whether a node needs the Job again")
	}
	rules.Selector, err = metav1.LabelSelectorAsSelector(s.NodeSelector)
	if err != nil {
		return nil, fmt.Errorf("spec.nodeSelector: %w", err)
	}
	var badWindow, badWave, badGate, badRepeat error
	rules.Schedule, badWindow = compileWindows(s.Windows)
	rules.waves, badWave = compileWaves(s.Waves)
	rules.Barriers, badGate = compileGates(s.Gates)
	rules.RepeatAfter, badRepeat = parseDuration("spec.repeat", s.Repeat, time.Minute)
	_, badDrain := (&api.NodeMaintenance{Spec: api.Spec{DrainSpec: s.DrainSpec, WaitForPodCompletion: s.WaitForPodCompletion}}).Rules()
	err = cmp.Or(badWindow, badWave, badGate, badRepeat, badDrain, checkAfter(name, s.After),
		checkJob("spec.job", &s.Job), checkJob("spec.prepare", s.Prepare), checkJob("spec.verify", s.Verify))
	if err != nil {
		return nil, err
	}
	return rules, nil
}

// parseDuration returns 0 for an empty text.
func parseDuration(field, text string, least time.Duration) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%s is %.40q; write a time in s, m or h, such as 10m or 168h", field, text)
	}
	if duration < least {
		return 0, fmt.Errorf("%s is %s, and must be at least %s", field, duration, least)
	}
	return duration, nil
}

func checkAfter(name string, after []string) error {
	for i, other := range after {
		if other == name || len(validation.IsDNS1123Subdomain(other)) > 0 {
			return fmt.Errorf("spec.after[%d] is %.80q, and must be the name of another rollout", i, other)
		}
	}
	return nil
}

// RequestorID is the ID under which the rollout of a name holds its nodes.
func RequestorID(name string) string { return "rollout." + name }

// State returns the reason and the message of the condition Complete. They are empty until that is set for the present spec.
func (r *Stored) State() (_ State, message string) {
	complete := meta.FindStatusCondition(r.Status.Conditions, ConditionComplete)
	if complete == nil || complete.ObservedGeneration != r.Generation {
		return "", ""
	}
	return State(complete.Reason), complete.Message
}

// Cause returns the reason of the condition Blocked, or "" if the rollout is not Blocked under its present spec.
func (r *Stored) Cause() string {
	blocked := meta.FindStatusCondition(r.Status.Conditions, ConditionBlocked)
	if blocked == nil || blocked.ObservedGeneration != r.Generation {
		return ""
	}
	return blocked.Reason
}
