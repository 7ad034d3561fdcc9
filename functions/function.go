// Package functions is the contract between a function and its host.
//
// A function declares what it watches and may touch. For each key it reads the cluster through a
// [View] and returns a [Plan]: the children that should exist ([Keep]), single changes ([Do]), or a
// reason to do nothing ([Hold]). It never writes. The host carries the plan out, and asks again
// until nothing is left to write.
//
// Each change has the guard that Kubernetes offers for its verb. A patch, an apply and a delete fail
// unless the object still has the resourceVersion that the decision saw. An eviction checks only
// the pod's UID, a create only that the name is free, and an outside effect nothing.
package functions

import (
	"context"
	"io/fs"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/internal/control/reserved"
)

// Function is one program that clusterfn can serve, plan, replay and deploy.
type Function struct {
	// Name is a DNS label. It names the Service, its accounts and its roles.
	Name string
	// Summary says in one line what the function does.
	Summary string
	// Image is the container image that the manifests name unless told another.
	Image string
	// Settings is the text of the settings.env that the manifests ship.
	Settings string
	// CRDs holds, in *.yaml files at any depth, the definitions of the kinds that the function
	// takes over. It may be nil.
	CRDs fs.FS
	// Declare reads the settings. An error stops start-up, and should name the variable.
	Declare func(config.Settings) (Declaration, error)
}

// Declaration is all that the host, the manifests and the doctor know of a function.
type Declaration struct {
	// Chores has at most one chore for each kind. To do several jobs on a kind, do them in one Decide.
	Chores  []Chore
	Watches []Watch
	// Permissions are the rights that decisions and changes need. The host adds the rights to
	// get and list each chore's objects, to keep its children, and to record Events.
	Permissions []Permission

	// The rest is optional.

	// RemovalLimit replaces the default of CLUSTERFN_MAX_REMOVALS.
	RemovalLimit *RemovalLimit
	// HoldsData are the kinds, besides the host's own list, whose objects get notice before they are deleted.
	HoldsData []Kind
	// Objects are installed with the function. Each must marshal to a whole Kubernetes object.
	Objects []any
	// Checks are run by the doctor.
	Checks []Check
	// BeforeRemoval is run by clusterfn remove, which refuses while there is a warning among its findings.
	BeforeRemoval func(ctx context.Context, view View) ([]Finding, error)
	// CheckPermissions are what the checks read beyond the function's own rights. The doctor's CronJob gets
	// both, but no right to Secrets.
	CheckPermissions []Permission
	// Measure returns the function's own figures, for /metrics and the doctor. It runs at most every few seconds.
	Measure func(ctx context.Context, view View) ([]Gauge, error)
	// Invariant is checked after every write in a replay, with and without faults.
	Invariant func(ctx context.Context, view View, write Write) error
	// Contradicts returns an error if a function running with the other settings would undo
	// the work done under these.
	Contradicts func(other config.Settings) error
	// Concealed are the fields, besides a Secret's data, that may hold values from a Secret.
	Concealed []Field
	// Plain are fields that are known to hold no such value. Plans and recordings conceal a Secret's annotations unless
	// they are named here, since tools keep copies of its data there.
	Plain []Field
	// Inputs, if not nil, are all that concealed values are computed from, besides Secrets. A saved plan that writes such a
	// value applies only while these are as they were. By default that goes for all that the decision has read.
	Inputs []Field
	// OlderSchemas lets a write go through on an API server or a CRD that lacks one of its fields, which is then dropped and
	// logged. Otherwise such a write is refused.
	OlderSchemas bool
	// MayDiffer are the fields that the fault explorer ignores when it compares a faulty run with
	// a clean one, such as a count of attempts.
	MayDiffer []Field

	// Reserved is for functions in YAML. Leave it empty.
	Reserved reserved.Declaration
}

// Chore is the work on the objects of one kind. Each object is a key, and the sweep visits all.
type Chore struct {
	Kind Kind
	// Namespaces confines the chore. Empty means all. A Namespace counts as being in itself.
	Namespaces []string
	// Selector is a label selector that narrows the sweep. Events may still bring
	// other keys, and keys whose object does not exist.
	Selector string
	// Decide returns the next steps for one key. It is called concurrently, and must keep
	// nothing between calls. Return errors from the view as they are, or wrapped with %w:
	// the host retries transient errors and reports the rest as findings.
	Decide func(ctx context.Context, view View, key Ref) (Plan, error)
	// Children are the kinds that Decide may pass to [Keep].
	Children []ChildKind
}

// Watch asks for the events of one kind.
type Watch struct {
	Kind Kind
	// Namespaces confines the source. Empty means all.
	Namespaces []string
	// Selector is a label selector. An object that stops matching it is announced as deleted.
	Selector string
	// Names confines the watch to objects with these names, and so a standalone function's role. Knative's
	// source cannot select by name: it keeps its rights, and the Trigger drops the other events.
	Names []string
	// WithObject asks for Resource mode, in which an event carries its object.
	// It is refused for Secrets.
	WithObject bool
	// Only narrows the Trigger to these actions. Empty means all.
	Only []Action
	// NoSource handles the kind's events if they come, as they do in a replay, but installs no source
	// for them. It suits a kind whose version a cluster may not serve, since a source would then crash.
	NoSource bool
	// OfChildren says that the watch leads from one of a chore's children to no key but its owners. The event of the host's own
	// write to a child is then not routed.
	OfChildren bool
	// Route maps a hint to the keys to decide; none means that there is nothing to do.
	// If it is nil, the hint's own object is the key. [ToOwner] and [ToReferrers] are ready-made.
	Route func(ctx context.Context, view View, hint Hint) ([]Ref, error)
}

// Action is what an event says has happened.
type Action string

// The actions of an ApiServerSource.
const (
	Added   Action = "add"
	Updated Action = "update"
	Deleted Action = "delete"
)

// Hint is an event as a function sees it. Anyone can send one, late or twice.
type Hint struct {
	Ref    Ref
	Action Action
	// Object is the event's payload, or nil in Reference mode. Use it only to route the hint,
	// or to see that there is nothing to do.
	Object Object
}

// Check is one question that the doctor asks of a cluster, with the user's rights.
// A warning among its findings is a failure; other findings are shown as information.
type Check struct {
	Name string
	Run  func(ctx context.Context, view View) ([]Finding, error)
}

// Gauge is a figure that is read from the cluster.
type Gauge struct {
	// Name is that of a Prometheus metric, without the prefix clusterfn_.
	Name  string
	Help  string
	Value float64
}

// Write is one stored change. Before is nil for a new object, and After for one that is gone.
type Write struct {
	Target        Ref
	Before, After Object
}

// Field names a place in the objects of a kind: dot-separated keys, with * for every entry
// and \. for a dot within a key.
type Field struct {
	Kind Kind
	Path string
}
