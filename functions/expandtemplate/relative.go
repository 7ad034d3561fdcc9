package expandtemplate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// maxOtherVersions bounds the requests for one read, which tries each version in turn.
	maxOtherVersions = 4

	// watchAge is how long after an owner's creation a wait watches its parent or cluster. A Cluster may stay
	// paused for weeks, and should not keep a pod running that long. Older owners are left to the sweep.
	watchAge = time.Hour
)

// writtenRelative is a rule's parent or cluster as written in the rule file, before validation.
type writtenRelative struct {
	APIVersion    string   `json:"apiVersion"`
	Kind          string   `json:"kind"`
	OtherVersions []string `json:"otherVersions"`
}

// relative is a kind that a rule only reads: the owner's parent, or its cluster.
type relative struct {
	functions.Kind
	// others are the same kind at the versions to try, in order, where the first is not served.
	others []functions.Kind
}

// check validates the kind. It returns nil if the rule omits it.
func (w *writtenRelative) check(field string) (*relative, error) {
	if w == nil {
		return nil, nil
	}
	k := &relative{}
	if err := (&writtenKind{w.APIVersion, w.Kind}).check(field, &k.Kind); err != nil {
		return nil, err
	}
	if len(w.OtherVersions) > maxOtherVersions {
		return nil, fmt.Errorf("%s.otherVersions: more than the limit of %d; remove some", field, maxOtherVersions)
	}
	for _, version := range w.OtherVersions {
		other := k.Kind
		other.APIVersion = schema.GroupVersion{Group: k.Group(), Version: version}.String()
		if len(validation.IsDNS1035Label(version)) > 0 || slices.Contains(k.versions(), other) {
			return nil, fmt.Errorf("%s.otherVersions: %q is repeated or is no version; write each once and without its group, such as v1beta2", field, version)
		}
		k.others = append(k.others, other)
	}
	return k, nil
}

func (k *relative) versions() []functions.Kind { return append([]functions.Kind{k.Kind}, k.others...) }

// hasSource reports whether the rule has this relative and an ApiServerSource for it. A source names one API
// version and crashes if the cluster does not serve it, so a kind with several versions gets none.
func (k *relative) hasSource() bool { return k != nil && len(k.others) == 0 }

func (k *relative) permission() functions.Permission {
	if k.hasSource() {
		return k.Allow("get")
	}
	return k.Allow("get", "list", "watch")
}

// get reads an object at the first version that the cluster serves, and also returns its Ref at that version.
func (k *relative) get(ctx context.Context, view functions.View, namespace, name string) (found *object, at functions.Ref, err error) {
	var tried []string
	for _, kind := range k.versions() {
		at = kind.Ref(namespace, name)
		if found, err = get(ctx, view, at); k.hasSource() || !errors.Is(err, functions.ErrKindNotServed) {
			return found, at, err
		}
		tried = append(tried, kind.APIVersion)
	}
	return nil, at, fmt.Errorf("%s (%s): %w", k.Name, strings.Join(tried, " or "), functions.ErrKindNotServed)
}

// watching adds a watch on ref to the plan if its kind has no source, since no event would then announce a
// change. See watchAge.
func (k *relative) watching(plan functions.Plan, ref functions.Ref, owner *object, now time.Time) functions.Plan {
	if k.hasSource() || now.Sub(owner.GetCreationTimestamp().Time) >= watchAge || len(validation.IsDNS1123Subdomain(ref.Name)) > 0 {
		return plan
	}
	if plan.Wait == nil {
		plan.Wait = &functions.Wait{For: k.Name + " " + ref.Name}
	}
	plan.Wait.Watch = []functions.Query{{Kind: ref.Kind, Namespace: ref.Namespace, Fields: fields.OneTermEqualSelector("metadata.name", ref.Name).String()}}
	return plan
}
