package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
)

// REST is a Client and a Watcher for a real API server. It keeps objects as the server's JSON,
// which costs a fraction of the dynamic client's maps.
type REST struct {
	// ConfirmRefusals treats a 403 as transient while the API server is not ready.
	ConfirmRefusals bool
	// FieldManager, if set, replaces DefaultFieldManager.
	FieldManager string

	client     *rest.RESTClient
	slots      chan struct{}
	pageLimits pageLimits
	refusals   refusals
}

// statusCodecs decode an API server's errors. All the clients of a process share them.
var statusCodecs = sync.OnceValue(func() runtime.NegotiatedSerializer {
	statuses := runtime.NewScheme()
	metav1.AddToGroupVersion(statuses, schema.GroupVersion{Version: "v1"})
	return serializer.NewCodecFactory(statuses).WithoutConversion()
})

// Connect returns a client with at most parallelism requests in flight, watches apart. It has no
// rate limit of its own; client-go waits out the Retry-After of a 429 and tries again.
func Connect(cluster *rest.Config, parallelism int) (*REST, error) {
	cluster = rest.CopyConfig(cluster)
	cluster.QPS, cluster.RateLimiter = -1, nil
	cluster.Wrap(func(next http.RoundTripper) http.RoundTripper { return expiring{next} })
	cluster.Wrap(newTruncating)
	cluster.UserAgent = DefaultFieldManager
	cluster.ContentType, cluster.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	cluster.NegotiatedSerializer = statusCodecs()
	client, err := rest.UnversionedRESTClientFor(cluster)
	if err != nil {
		return nil, fmt.Errorf("cannot set up a client for %s: %w", cluster.Host, err)
	}
	return &REST{client: client, slots: make(chan struct{}, parallelism)}, nil
}

// Get implements Client.
func (r *REST) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	if !CanExist(ref) {
		return nil, nil
	}
	object, err := r.send(ctx, ref.Kind, r.request(http.MethodGet, ref.Kind, ref.Namespace).Name(ref.Name))
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return object, err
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
		r.refusals.note(err)
		return nil, classify(kind, err)
	}
	return result.Raw()
}

// classify corrects the errors whose status code would mislead. A missing kind and a missing object
// are both 404, but only the missing object's Status has a name.
func classify(kind functions.Kind, err error) error {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if !answered {
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	// An apply that does not fit the kind's schema is answered with a 500, though it will never pass.
	if strings.HasPrefix(status.ErrStatus.Message, "failed to create typed patch object") {
		return apierrors.NewBadRequest(status.ErrStatus.Message)
	}
	details := status.ErrStatus.Details
	if apierrors.IsNotFound(err) && !Denied(err) && (details == nil || details.Name == "" || apierrors.IsUnexpectedServerError(err)) {
		return NotServedError{kind}
	}
	return err
}
