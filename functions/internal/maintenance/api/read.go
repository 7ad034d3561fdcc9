package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"
)

// decodeLeniently skips values that their Go field cannot represent, and reports the first as rangeErr.
func decodeLeniently[T any](data []byte, into *T) (rangeErr, _ error) {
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
	r.rangeErr, err = decodeLeniently(data, (*plain)(r))
	r.ManagedFields = nil // Nothing reads them, and each patch would encode and compare them.
	return err
}

func (r *NodeMaintenance) unreadable() error {
	for _, c := range r.Status.Conditions {
		if _, err := time.Parse(time.RFC3339, c.LastTransitionTime); err != nil && c.LastTransitionTime != "" {
			return fmt.Errorf("the lastTransitionTime of the condition %s is %.40q, which is not of the form 2026-01-31T12:00:00Z", c.Type, c.LastTransitionTime)
		}
	}
	return r.rangeErr
}

// StoredConfig is a MaintenanceOperatorConfig whose spec is decoded on demand, so that one invalid config does
// not fail a whole list.
type StoredConfig struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              json.RawMessage `json:"spec"`
}

// ReadSpec decodes the spec. An error names the field.
func (c *StoredConfig) ReadSpec() (spec ConfigSpec, _ error) {
	if c.Spec == nil {
		return spec, nil
	}
	rangeErr, err := decodeLeniently(c.Spec, &spec)
	return spec, errors.Join(rangeErr, err)
}

// RowColumns are the CRD's printer columns that hold all that the queue needs to know of a request.
const RowColumns = "Namespace,Name,Version,Created,Deleted,Finalizers,Node,Requestor,Joiners,Phase,Message,Blocked,Held,Claimed"

// FromRow builds a partial request from the cells of RowColumns.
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

// Abridged reports whether the request was built by FromRow. It lacks most fields, so no patch may be built
// from it.
func (r *NodeMaintenance) Abridged() bool { return r.abridged }
