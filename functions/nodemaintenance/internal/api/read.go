package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"
)

// decodeWhatFits reads all but the values that Go cannot hold, and returns the first of those as misfit.
func decodeWhatFits[T any](data []byte, into *T) (misfit, _ error) {
	err := kjson.UnmarshalCaseSensitivePreserveInts(data, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s is the %.40s, which does not fit an %s", wrong.Field, wrong.Value, wrong.Type), nil
	}
	return nil, err
}

// UnmarshalJSON reads a request even if a number in it is out of range, so that it still counts
// against the limits, and can be released. [NodeMaintenance.Rules] names the field.
func (r *NodeMaintenance) UnmarshalJSON(data []byte) (err error) {
	type plain NodeMaintenance
	r.misfit, err = decodeWhatFits(data, (*plain)(r))
	return err
}

func (r *NodeMaintenance) unreadable() error {
	for _, c := range r.Status.Conditions {
		if _, err := time.Parse(time.RFC3339, c.LastTransitionTime); err != nil && c.LastTransitionTime != "" {
			return fmt.Errorf("the lastTransitionTime of the condition %s is %.40q, which is not of the form 2026-01-31T12:00:00Z", c.Type, c.LastTransitionTime)
		}
	}
	return r.misfit
}

// StoredConfig is a MaintenanceOperatorConfig whose spec is read only on demand, so that a bad one
// fails no list.
type StoredConfig struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              json.RawMessage `json:"spec"`
}

// ReadSpec names the field that it cannot read.
func (c *StoredConfig) ReadSpec() (spec ConfigSpec, _ error) {
	if c.Spec == nil {
		return spec, nil
	}
	misfit, err := decodeWhatFits(c.Spec, &spec)
	return spec, errors.Join(misfit, err)
}

// RowColumns are the printed columns that say where a request stands in the queue.
const RowColumns = "Namespace,Name,Version,Created,Deleted,Finalizers,Node,Requestor,Joiners,Phase,Message,Blocked,Held,Claimed"

// FromRow makes an abridged request of the cells of RowColumns.
func FromRow(cells []string) (*NodeMaintenance, error) {
	next := func() (cell string) {
		cell, cells = cells[0], cells[1:]
		return cell
	}
	var problems []error
	nextList := func() (list []string) {
		if cell := next(); cell != "" {
			problems = append(problems, json.Unmarshal([]byte(cell), &list))
		}
		return list
	}
	nextTime := func() *metav1.Time {
		var at metav1.Time
		if problems = append(problems, at.UnmarshalQueryParameter(next())); at.IsZero() {
			return nil
		}
		return &at
	}

	r := &NodeMaintenance{abridged: true}
	r.Namespace, r.Name, r.ResourceVersion = next(), next(), next()
	problems = append(problems, r.CreationTimestamp.UnmarshalQueryParameter(next()))
	r.DeletionTimestamp, r.Finalizers = nextTime(), nextList()
	r.Spec = Spec{NodeName: next(), RequestorID: next(), AdditionalRequestors: nextList()}
	r.Status.Conditions = []Condition{
		{Type: ConditionReady, Reason: next(), Message: next()},
		{Type: ConditionBlocked, Reason: next()},
		{Type: ConditionHeld, Status: metav1.ConditionStatus(next())},
		{Type: ConditionClaimed, Status: metav1.ConditionStatus(next())},
	}
	return r, errors.Join(problems...)
}

// Abridged reports whether the request was made from a row. No change may be built from such a one.
func (r *NodeMaintenance) Abridged() bool { return r.abridged }
