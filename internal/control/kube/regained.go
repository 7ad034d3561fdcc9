package kube

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/clusterfn/clusterfn/functions"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// refusedAccess matches the words in which the API server's authorizer says what it has refused.
var refusedAccess = regexp.MustCompile(`" cannot (\w+) resource "([^"/]+)/?([^"]*)" in API group "([^"]*)"(?: in the namespace "([^"]+)")?`)

var selfReviews = functions.Kind{APIVersion: "authorization.k8s.io/v1", Name: "SelfSubjectAccessReview", Resource: "selfsubjectaccessreviews"}

// access is a review's resourceAttributes.
type access struct {
	Verb        string `json:"verb"`
	Resource    string `json:"resource"`
	Subresource string `json:"subresource"`
	Group       string `json:"group"`
	Namespace   string `json:"namespace"`
	Name        string `json:"name"`
}

type selfReview struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Access access `json:"resourceAttributes"`
	} `json:"spec"`
	Status struct {
		Allowed bool `json:"allowed"`
	} `json:"status"`
}

// refusals has the latest request that the authorizer has refused, for each verb and resource.
type refusals struct {
	mutex  sync.Mutex
	latest map[access]access
}

func (r *refusals) note(err error) {
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if !answered || !apierrors.IsForbidden(err) || status.ErrStatus.Details == nil {
		return
	}
	if words := refusedAccess.FindStringSubmatch(status.ErrStatus.Message); words != nil {
		r.keep(access{words[1], words[2], words[3], words[4], words[5], status.ErrStatus.Details.Name})
	}
}

func (r *refusals) keep(refused access) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.latest == nil {
		r.latest = map[access]access{}
	}
	r.latest[access{Verb: refused.Verb, Resource: refused.Resource, Subresource: refused.Subresource, Group: refused.Group}] = refused
}

func (r *refusals) take() []access {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	defer clear(r.latest)
	return slices.Collect(maps.Values(r.latest))
}

// RightsCameBack reports whether a request that this client was refused would now be allowed. It tells of each once,
// and asks the API server only after a refusal.
func (r *REST) RightsCameBack(ctx context.Context) (regained bool) {
	for _, refused := range r.refusals.take() {
		var review selfReview
		review.Spec.Access = refused
		answer, _ := r.Write(ctx, RequestFor(functions.Create(selfReviews, &review, ""))) // After an error, it asks again next time.
		if reviewed, _ := functions.Decode[selfReview](answer); reviewed != nil && reviewed.Status.Allowed {
			regained = true
		} else if refused.Resource != selfReviews.Resource {
			r.refusals.keep(refused)
		}
	}
	return regained
}
