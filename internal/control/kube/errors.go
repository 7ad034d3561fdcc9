package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
)

// ErrUnreachable is wrapped by a request that got no answer. A write may still have been made.
var ErrUnreachable = errors.New("no answer from the API server")

// NotServedError is [functions.ErrKindNotServed] with its kind.
type NotServedError struct{ Kind functions.Kind }

func (e NotServedError) Error() string {
	return fmt.Sprintf("%s (%s): %v", e.Kind.Name, e.Kind.APIVersion, e.Unwrap())
}

func (NotServedError) Unwrap() error { return functions.ErrKindNotServed }

// Code returns the HTTP status of an API server's error, or 0.
func Code(err error) int {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return int(status.ErrStatus.Code)
	}
	return 0
}

// Transient reports whether the same request may well succeed later.
func Transient(err error) bool {
	switch code := Code(err); code {
	case 0:
		return errors.Is(err, ErrUnreachable) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
	case http.StatusUnauthorized, http.StatusRequestTimeout, http.StatusConflict, http.StatusGone, http.StatusTooManyRequests:
		return true
	default:
		return code >= http.StatusInternalServerError
	}
}

// Conflicts reports whether a change failed because its target is not as the decision saw it.
func Conflicts(verb functions.Verb, err error) bool {
	return (Code(err) == http.StatusConflict || Code(err) == http.StatusNotFound && verb != functions.VerbCreate) && !Denied(err)
}

// denial matches the API server's words for a refusal by admission. Nothing else tells it from an
// outage, since a webhook may choose any code.
var denial = regexp.MustCompile(`admission webhook (\S+ )?denied the request|ValidatingAdmissionPolicy .* denied request`)

// Denied reports whether a webhook or an admission policy has refused this one request.
func Denied(err error) bool { return Code(err) != 0 && denial.MatchString(err.Error()) }

// EvictionRefused reports whether an eviction's error concerns its pod alone. These come with the
// status codes of transient errors: 429 from a disruption budget, and 500 for a pod under several budgets
// or behind a webhook that does not answer.
func EvictionRefused(err error) bool {
	return Denied(err) || apierrors.HasStatusCause(err, "DisruptionBudget") || Code(err) == http.StatusInternalServerError &&
		(strings.Contains(err.Error(), "more than one PodDisruptionBudget") || strings.Contains(err.Error(), "failed calling webhook"))
}

// immutable matches the words in which Kubernetes' own kinds, and the usual rules of CRDs, refuse to change a field.
var immutable = regexp.MustCompile(`(?i)immutable|(may|can) ?not (be )?(change|update|less than)|updates to .* are forbidden`)

// Immutable reports whether an update is invalid only as an update.
func Immutable(err error) bool {
	return Code(err) == http.StatusUnprocessableEntity && !Denied(err) && immutable.MatchString(err.Error())
}

// OverQuota reports whether a ResourceQuota has no room for an object.
func OverQuota(err error) bool {
	return Code(err) == http.StatusForbidden && !Denied(err) && strings.Contains(err.Error(), "exceeded quota")
}
