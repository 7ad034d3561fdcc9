// Package cases reads replay cases and runs them, cleanly or under faults.
package cases

import (
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	// Suffix marks the cases in a folder.
	Suffix = ".case.yaml"
	// Format is the version of the format. Users keep cases, so fields may only be added to it.
	Format = 1
	// MaxBytes bounds a case, and each file that it includes.
	MaxBytes = 16 * textfile.MiB
)

// defaultClock is when a case starts, unless its header sets a clock.
var defaultClock = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// Header is a case's first document. Objects follow it, and then steps.
type Header struct {
	Format   int                `json:"format,omitempty"`
	Function string             `json:"function"`
	Reason   string             `json:"reason,omitempty"`
	Settings map[string]Setting `json:"settings,omitempty"`
	// Files holds the text of files that the settings name. A file that is not here is read from beside the case.
	Files map[string]string `json:"files,omitempty"`
	// Include names files of further starting objects and CRDs.
	Include []string  `json:"include,omitempty"`
	Clock   time.Time `json:"clock,omitzero"`
	// Brief leaves the bodies of changes out of every expectation.
	Brief bool `json:"brief,omitempty"`
	// MayDiffer lists, as "Kind path", the fields that may differ from a clean run after a fault.
	MayDiffer []string `json:"mayDiffer,omitempty"`
}

// Setting is text, even where YAML would make it a number or a boolean.
type Setting string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Setting) UnmarshalJSON(value []byte) error {
	if value[0] == '"' || value[0] == '{' || value[0] == '[' || string(value) == "null" {
		return json.Unmarshal(value, (*string)(s))
	}
	*s = Setting(value)
	return nil
}

// Step is one thing that happens, and what must follow from it.
type Step struct {
	// A step has at most one action. Those on objects take one or a list.

	// Deliver is "ping", "add|update|delete REF", or a CloudEvent in structured form.
	Deliver json.RawMessage `json:"deliver,omitempty"`
	// Put stores objects whole, Edit merges into them, Delete deletes them by name, and Purge
	// removes them despite their finalizers. These are writes by someone other than the function.
	Put          json.RawMessage  `json:"put,omitempty"`
	Edit         json.RawMessage  `json:"edit,omitempty"`
	Delete       Refs             `json:"delete,omitempty"`
	Purge        Refs             `json:"purge,omitempty"`
	Advance      *metav1.Duration `json:"advance,omitempty"`
	Paused       *bool            `json:"paused,omitempty"`
	Refuse       *Refusal         `json:"refuse,omitempty"`
	StopRefusing bool             `json:"stopRefusing,omitempty"`
	// Approve lets these objects go and lifts the brake, as the command does.
	Approve Refs `json:"approve,omitempty"`

	// Lost drops the events of a put, edit, delete or purge.
	Lost bool `json:"lost,omitempty"`
	// Before, as "VERB REF", delays the action until the function is about to make that request.
	Before string `json:"before,omitempty"`

	// Check holds parts of objects, and Absent names objects, as they must be after the step.
	Check  json.RawMessage `json:"check,omitempty"`
	Absent Refs            `json:"absent,omitempty"`
	// AlsoAllow holds parts of objects that describe another acceptable state after faults.
	AlsoAllow json.RawMessage `json:"alsoAllow,omitempty"`
	Brief     bool            `json:"brief,omitempty"`
	// Expect is all that the function does. Without it, it must do nothing.
	Expect string `json:"expect,omitempty"`
}

// Refusal makes requests fail from now on.
type Refusal struct {
	// Request is "VERB REF". The verb may also be get or list, and REF may be Kind/*.
	Request string `json:"request"`
	// Code defaults to 403, and Times to no limit.
	Code    int32  `json:"code,omitempty"`
	Times   int    `json:"times,omitempty"`
	Message string `json:"message,omitempty"`
}

// Refs is one Kind/[namespace/]name, or a list of them.
type Refs []string

// UnmarshalJSON implements json.Unmarshaler.
func (r *Refs) UnmarshalJSON(value []byte) error {
	if value[0] == '"' {
		value = append(append([]byte("["), value...), ']')
	}
	return json.Unmarshal(value, (*[]string)(r))
}
