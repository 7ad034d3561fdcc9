package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
)

// REST is a Client and a Watcher for a real API server. It keeps objects as the server's JSON,
// which costs a fraction of the dynamic client's maps.
type REST struct {
	// ConfirmRefusals believes a 403 only from an API server that is ready.
	ConfirmRefusals bool

	client *rest.RESTClient
	slots  chan struct{}
}

// Connect returns a client with at most parallelism requests in flight, watches apart. It has no
// rate limit of its own; client-go waits out the Retry-After of a 429 and tries again.
func Connect(cluster *rest.Config, parallelism int) (*REST, error) {
	statuses := runtime.NewScheme()
	metav1.AddToGroupVersion(statuses, schema.GroupVersion{Version: "v1"})

	cluster = rest.CopyConfig(cluster)
	cluster.QPS, cluster.RateLimiter = -1, nil
	cluster.UserAgent = "clusterfn"
	cluster.ContentType, cluster.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	cluster.NegotiatedSerializer = serializer.NewCodecFactory(statuses).WithoutConversion()
	client, err := rest.UnversionedRESTClientFor(cluster)
	if err != nil {
		return nil, fmt.Errorf("cannot set up a client for %s: %w", cluster.Host, err)
	}
	return &REST{client: client, slots: make(chan struct{}, parallelism)}, nil
}

// Get implements Client.
func (r *REST) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if ref.Name == "" || len(rest.IsValidPathSegmentName(ref.Name)) > 0 ||
		ref.Kind.Namespaced && (ref.Namespace == "" || len(rest.IsValidPathSegmentName(ref.Namespace)) > 0) {
		return nil, nil // No object can have such a name.
	}
	object, err := r.send(ctx, ref.Kind, r.request(http.MethodGet, ref.Kind, ref.Namespace).Name(ref.Name))
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return object, err
}

// List implements Client.
func (r *REST) List(ctx context.Context, query functions.Query, token string) (Page, error) {
	if query.Columns != "" && (token == "" || strings.HasPrefix(token, rowsToken)) {
		if page, printed, err := r.table(ctx, query, token); printed || err != nil {
			return page, err
		}
	}
	return r.list(ctx, query, strings.TrimPrefix(token, rowsToken), PageSize)
}

func (r *REST) paging(query functions.Query, token string, limit int) *rest.Request {
	request := r.selecting(query).Param("limit", strconv.Itoa(limit))
	if token != "" {
		request.Param("continue", token)
	}
	return request
}

func (r *REST) list(ctx context.Context, query functions.Query, token string, limit int) (Page, error) {
	body, err := r.send(ctx, query.Kind, r.paging(query, token, limit))
	if err != nil {
		return Page{}, err
	}
	var list struct {
		Metadata metav1.ListMeta   `json:"metadata"`
		Items    []json.RawMessage `json:"items"`
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return Page{}, fmt.Errorf("%w: a list of %s is not JSON: %w", ErrUnreachable, query.Kind.Resource, err)
	}
	page := Page{Continue: list.Metadata.Continue, Version: list.Metadata.ResourceVersion}
	for _, item := range list.Items {
		page.Items = append(page.Items, functions.Object(item))
	}
	return page, nil
}

// Write implements Client.
func (r *REST) Write(ctx context.Context, change functions.Change) (functions.Object, error) {
	request, err := r.writing(change)
	if err != nil {
		return nil, fmt.Errorf("cannot %s %s: %w", change.Verb, change.Target, err)
	}
	object, err := r.send(ctx, change.Target.Kind, request)
	if change.Verb == functions.VerbDelete || change.Verb == functions.VerbEvict {
		return nil, err
	}
	return object, err
}

func (r *REST) writing(change functions.Change) (*rest.Request, error) {
	target := change.Target
	named := func(method string) *rest.Request {
		return r.request(method, target.Kind, target.Namespace).Name(target.Name)
	}
	switch change.Verb {
	case functions.VerbCreate:
		return r.request(http.MethodPost, target.Kind, target.Namespace).Body(change.Body), nil
	case VerbApply:
		return named(http.MethodPatch).SetHeader("Content-Type", string(types.ApplyPatchType)).
			Param("fieldManager", change.Reason).Param("force", "true").Body(change.Body), nil
	case functions.VerbPatch, functions.VerbPatchStatus:
		request := named(http.MethodPatch).SetHeader("Content-Type", string(types.MergePatchType))
		if change.Verb == functions.VerbPatchStatus {
			request.SubResource("status")
		}
		if change.ResourceVersion == "" {
			return request.Body(change.Body), nil
		}
		guard := fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q}}`, change.ResourceVersion)
		body, err := jsonpatch.MergeMergePatches(change.Body, guard)
		return request.Body(body), err
	case functions.VerbDelete:
		options, err := deleteOptions(change)
		return named(http.MethodDelete).Body(options), err
	case functions.VerbEvict:
		options, err := deleteOptions(change)
		body := fmt.Appendf(nil, `{"apiVersion":"policy/v1","kind":"Eviction","metadata":{"name":%q},"deleteOptions":%s}`, target.Name, options)
		// A budget's 429 can carry a Retry-After, which client-go would wait out ten times.
		return named(http.MethodPost).SubResource("eviction").MaxRetries(0).Body(body), err
	default:
		return nil, errors.New("an API server has no such verb")
	}
}

// deleteOptions lets a delete's Body, which functions leave empty, add options of its own.
func deleteOptions(change functions.Change) ([]byte, error) {
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground), Preconditions: &metav1.Preconditions{}}
	if change.Body != nil {
		if err := json.Unmarshal(change.Body, &options); err != nil {
			return nil, err
		}
	}
	if change.UID != "" {
		options.Preconditions.UID = &change.UID
	}
	if change.ResourceVersion != "" {
		options.Preconditions.ResourceVersion = &change.ResourceVersion
	}
	return json.Marshal(options)
}

func (r *REST) request(method string, kind functions.Kind, namespace string) *rest.Request {
	root := "/apis"
	if kind.Group() == "" {
		root = "/api"
	}
	return r.client.Verb(method).AbsPath(root, kind.APIVersion).SetHeader("Content-Type", runtime.ContentTypeJSON).
		NamespaceIfScoped(namespace, kind.Namespaced && namespace != "").Resource(kind.Resource)
}

func (r *REST) selecting(query functions.Query) *rest.Request {
	request := r.request(http.MethodGet, query.Kind, query.Namespace)
	if query.Labels != "" {
		request.Param("labelSelector", query.Labels)
	}
	if query.Fields != "" {
		request.Param("fieldSelector", query.Fields)
	}
	return request
}

func (r *REST) send(ctx context.Context, kind functions.Kind, request *rest.Request) ([]byte, error) {
	if err := request.Error(); err != nil {
		return nil, err
	}
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	result := request.Do(ctx)
	if refusal := result.Error(); r.ConfirmRefusals && apierrors.IsForbidden(refusal) && !Denied(refusal) {
		// An API server that is starting refuses everyone until it has read the roles.
		if r.client.Get().AbsPath("/readyz").Do(ctx).Error() != nil {
			return nil, apierrors.NewServiceUnavailable("the API server's /readyz fails, so this refusal may pass: " + refusal.Error())
		}
		result = request.Do(ctx) // It may have become ready since it refused.
	}
	if err := result.Error(); err != nil {
		return nil, classify(kind, err)
	}
	return result.Raw()
}

// classify tells a missing kind from a missing object: only the second 404 is a Status with a name.
func classify(kind functions.Kind, err error) error {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if !answered {
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	details := status.ErrStatus.Details
	if apierrors.IsNotFound(err) && !Denied(err) && (details == nil || details.Name == "" || apierrors.IsUnexpectedServerError(err)) {
		return fmt.Errorf("%s (%s): %w", kind.Name, kind.APIVersion, functions.ErrKindNotServed)
	}
	return err
}
