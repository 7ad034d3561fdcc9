package rollout

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	kjson "sigs.k8s.io/json"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// Stored is a NodeRollout whose spec is decoded on demand, so that one with a bad spec can still finish its
// Jobs and be deleted.
type Stored struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              json.RawMessage `json:"spec"`
	Status            Status          `json:"status,omitzero"`
}

// Rules are a valid spec, with its selector and windows compiled.
type Rules struct {
	Spec
	Mark     Mark
	Selector labels.Selector
	Schedule Schedule
}

// Rules decodes and checks the spec. An error names the field.
func (r *Stored) Rules() (*Rules, error) {
	var spec Spec
	unknown, err := kjson.UnmarshalStrict(r.Spec, &spec)
	if err != nil {
		return nil, fmt.Errorf("the spec cannot be read: %w", err)
	}
	if len(unknown) > 0 {
		return nil, fmt.Errorf("the spec has an %w", unknown[0])
	}
	return spec.Compile(r.Name)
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
	}
	if rules.Selector, err = metav1.LabelSelectorAsSelector(s.NodeSelector); err != nil {
		return nil, fmt.Errorf("spec.nodeSelector: %w", err)
	}
	if rules.Schedule, err = compileWindows(s.Windows); err != nil {
		return nil, err
	}
	if _, err := (&api.NodeMaintenance{Spec: api.Spec{DrainSpec: s.DrainSpec}}).Rules(); err != nil {
		return nil, err
	}
	// The API server judges the rest, but only once the first node has been drained.
	containers := s.Job.Template.Spec.Containers
	if len(containers) == 0 || slices.ContainsFunc(containers, func(c corev1.Container) bool { return c.Name == "" || c.Image == "" }) {
		return nil, errors.New("spec.job.template.spec.containers needs at least one container, each with a name and an image")
	}
	return rules, nil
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
