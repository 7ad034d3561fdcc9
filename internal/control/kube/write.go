package kube

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
)

// DefaultFieldManager owns the fields of a request that names no manager. The API server takes it from the user agent.
const DefaultFieldManager = "clusterfn"

// Request is one write as the API server gets it. Unlike a function's change, it needs no guard.
type Request struct {
	Verb   functions.Verb
	Target functions.Ref
	// Body is the new or applied object, the JSON merge patch, or a delete's options.
	Body []byte
	// UID and ResourceVersion, where they are set, must be those of the stored object.
	UID             types.UID
	ResourceVersion string
	// FieldManager is required for an apply, which takes its fields by force.
	FieldManager string
	// DryRun has the API server check the request, and store nothing.
	DryRun bool
	// Strict has it refuse a field that the kind lacks.
	Strict bool
	// NoWarnings keeps its warnings, which may quote the object, out of the log.
	NoWarnings bool
	// Expired, if set, is asked just before each attempt goes out. A request can wait long for a free slot,
	// or for a throttled API server, and what it was decided from may no longer hold by then.
	Expired func() bool
}

// ErrExpired is wrapped by the error for a request that was not sent because it had expired.
var ErrExpired = errors.New("the request expired before it could be sent")

type expiredKey struct{}

// expiring is a transport, so that it also sees the retries that client-go makes by itself.
type expiring struct{ next http.RoundTripper }

func (e expiring) RoundTrip(request *http.Request) (*http.Response, error) {
	if expired, _ := request.Context().Value(expiredKey{}).(func() bool); expired != nil && request.Method != http.MethodGet && expired() {
		return nil, ErrExpired
	}
	return e.next.RoundTrip(request)
}

// WrappedRoundTripper lets client-go reach the transport below, to close its idle connections.
func (e expiring) WrappedRoundTripper() http.RoundTripper { return e.next }

// RequestFor returns the request that makes a change, under the change's guards.
func RequestFor(change functions.Change) Request {
	return Request{Verb: change.Verb, Target: change.Target, Body: change.Body, UID: change.UID, ResourceVersion: change.ResourceVersion}
}

// Write implements Client.
func (r *REST) Write(ctx context.Context, write Request) (functions.Object, error) {
	request, err := r.writing(write)
	if err != nil {
		return nil, fmt.Errorf("cannot %s %s: %w", write.Verb, write.Target, err)
	}
	if manager := cmp.Or(write.FieldManager, r.FieldManager); manager != "" && write.Verb != functions.VerbDelete && write.Verb != functions.VerbEvict {
		request.Param("fieldManager", manager)
	}
	if write.DryRun {
		request.Param("dryRun", metav1.DryRunAll)
	}
	if write.Strict {
		request.Param("fieldValidation", metav1.FieldValidationStrict)
	}
	if write.NoWarnings {
		request.WarningHandlerWithContext(rest.NoWarnings{})
	}
	object, err := r.send(context.WithValue(ctx, expiredKey{}, write.Expired), write.Target.Kind, request)
	if write.Verb == functions.VerbDelete || write.Verb == functions.VerbEvict {
		return nil, err
	}
	return object, err
}

func (r *REST) writing(write Request) (*rest.Request, error) {
	target := write.Target
	named := func(method string) *rest.Request {
		return r.request(method, target.Kind, target.Namespace).Name(target.Name)
	}
	switch write.Verb {
	case functions.VerbCreate:
		return r.request(http.MethodPost, target.Kind, target.Namespace).Body(write.Body), nil
	case functions.VerbApply:
		body, err := withGuard(write.Body, write.UID, write.ResourceVersion)
		return named(http.MethodPatch).SetHeader("Content-Type", string(types.ApplyPatchType)).Param("force", "true").Body(body), err
	case functions.VerbPatch, functions.VerbPatchStatus:
		request := named(http.MethodPatch).SetHeader("Content-Type", string(types.MergePatchType))
		if write.Verb == functions.VerbPatchStatus {
			request.SubResource("status")
		}
		body, err := withGuard(write.Body, "", write.ResourceVersion)
		return request.Body(body), err
	case functions.VerbDelete:
		options, err := deleteOptions(write)
		return named(http.MethodDelete).Body(options), err
	case functions.VerbEvict:
		options, err := deleteOptions(write)
		body := fmt.Appendf(nil, `{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"name":%q},"deleteOptions":%s}`, target.Name, options)
		// A budget's 429 can carry a Retry-After, which client-go would wait out ten times.
		return named(http.MethodPost).SubResource("eviction").MaxRetries(0).Body(body), err
	default:
		return nil, errors.New("an API server has no such verb")
	}
}

// withGuard puts preconditions in a patch's metadata. An apply needs the UID as well, or it would
// create its object again if that had been deleted.
func withGuard(patch []byte, uid types.UID, version string) ([]byte, error) {
	if version == "" {
		return patch, nil
	}
	guard, err := json.Marshal(metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{UID: uid, ResourceVersion: version}})
	if err != nil {
		return nil, err
	}
	return jsonpatch.MergeMergePatches(patch, guard)
}

// deleteOptions lets a delete's Body, which functions leave empty, add options of its own.
func deleteOptions(write Request) ([]byte, error) {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground), Preconditions: &metav1.Preconditions{}}
	if write.Body != nil {
		if err := json.Unmarshal(write.Body, &options); err != nil {
			return nil, err
		}
	}
	if write.DryRun { // An API server reads no parameter of a delete that has a body.
		options.DryRun = []string{metav1.DryRunAll}
	}
	if write.UID != "" {
		options.Preconditions.UID = &write.UID
	}
	if write.ResourceVersion != "" {
		options.Preconditions.ResourceVersion = &write.ResourceVersion
	}
	return json.Marshal(options)
}
