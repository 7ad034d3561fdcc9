package kube

import (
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
}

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
	if write.FieldManager != "" {
		request.Param("fieldManager", write.FieldManager)
	}
	object, err := r.send(ctx, write.Target.Kind, request)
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
		return named(http.MethodPatch).SetHeader("Content-Type", string(types.ApplyPatchType)).Param("force", "true").Body(write.Body), nil
	case functions.VerbPatch, functions.VerbPatchStatus:
		request := named(http.MethodPatch).SetHeader("Content-Type", string(types.MergePatchType))
		if write.Verb == functions.VerbPatchStatus {
			request.SubResource("status")
		}
		if write.ResourceVersion == "" {
			return request.Body(write.Body), nil
		}
		guard := fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q}}`, write.ResourceVersion)
		body, err := jsonpatch.MergeMergePatches(write.Body, guard)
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

// deleteOptions lets a delete's Body, which functions leave empty, add options of its own.
func deleteOptions(write Request) ([]byte, error) {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground), Preconditions: &metav1.Preconditions{}}
	if write.Body != nil {
		if err := json.Unmarshal(write.Body, &options); err != nil {
			return nil, err
		}
	}
	if write.UID != "" {
		options.Preconditions.UID = &write.UID
	}
	if write.ResourceVersion != "" {
		options.Preconditions.ResourceVersion = &write.ResourceVersion
	}
	return json.Marshal(options)
}
