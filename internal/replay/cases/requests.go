package cases

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// requests is the cluster as one replica sees it.
type requests struct{ *replica }

func (r requests) Get(ctx context.Context, ref functions.Ref) (object functions.Object, _ error) {
	if err := r.request(ctx, verbGet, ref, func() (err error) {
		object, err = r.stage.asFunction().Get(ctx, ref)
		return err
	}); err != nil {
		return nil, err
	}
	return object, nil
}

func (r requests) List(ctx context.Context, query functions.Query, token string) (page kube.Page, _ error) {
	if err := r.request(ctx, verbList, query.Kind.Ref(query.Namespace, ""), func() (err error) {
		page, err = r.stage.asFunction().List(ctx, query, token)
		return err
	}); err != nil {
		return kube.Page{}, err
	}
	if token == "" {
		r.watches.noteVersion(query.Kind, page.Version)
	}
	return page, nil
}

func (r requests) Write(ctx context.Context, request kube.Request) (stored functions.Object, _ error) {
	sentAt := r.now() // A frozen replica is held up after this, and after the plan's expiry is checked.
	send := func() (err error) {
		stored, err = r.stage.asFunction().Write(ctx, request)
		return err
	}
	if err := r.request(ctx, request.Verb, request.Target, func() error {
		if r.ownedByHost(request.Target) || request.DryRun {
			return send()
		}
		write, err := r.recordWrite(ctx, request.Target, send)
		if err == nil {
			problem := cmp.Or(r.publish(write, false), r.checkInvariant(ctx, request, write), r.checkRemoval(request, write, sentAt))
			r.broken = cmp.Or(r.broken, problem)
		}
		return err
	}); err != nil {
		return nil, err
	}
	return stored, nil
}

func (w *world) ownedByHost(ref functions.Ref) bool {
	return ref.Kind == functions.Events || ref == w.function.State()
}

func (w *world) checkInvariant(ctx context.Context, request kube.Request, write functions.Write) error {
	if w.function.Invariant == nil {
		return nil
	}
	if err := w.function.Invariant(ctx, reconcile.NewView(w.stage, w.now), write); err != nil {
		return fmt.Errorf("an invariant broke at %s %s: %w", request.Verb, request.Target, err)
	}
	return nil
}

// request sends one request, subject to the schedule's faults and to the case's races and refusals.
func (r *replica) request(ctx context.Context, verb functions.Verb, target functions.Ref, send func() error) error {
	if r.dead {
		return kube.ErrUnreachable
	}
	r.requests = append(r.requests, verb)
	if r.gate != nil {
		r.gate()
	}
	hit := r.schedule.atRequest(len(r.requests))
	if code := hit.code(); code != 0 {
		return statusError(code, "a fault")
	}
	r.runRaces(ctx, verb, target)
	for _, refusal := range r.refusals {
		if refusal.refused.matches(verb, target) && (refusal.Refuse.Times == 0 || refusal.used < refusal.Refuse.Times) {
			refusal.used++
			if refusal.Refuse.Message == "" {
				return kube.StandIn(statusError(refusal.Refuse.Code, "refused by the case"))
			}
			return statusError(refusal.Refuse.Code, refusal.Refuse.Message)
		}
	}
	err := send()
	if hit == crash || hit == loseReply {
		r.dead = hit == crash
		return kube.ErrUnreachable
	}
	return err
}

// actionError is the failure of a step's own action, and not of the function.
type actionError struct{ error }

func (e actionError) Unwrap() error { return e.error }

// runRaces does the actions that must come just before this request.
func (w *world) runRaces(ctx context.Context, verb functions.Verb, target functions.Ref) {
	for {
		i := slices.IndexFunc(w.races, func(s *step) bool { return s.before.matches(verb, target) })
		if i < 0 {
			return
		}
		race := w.races[i]
		w.races = slices.Delete(w.races, i, i+1)
		if err := w.act(ctx, race); err != nil {
			w.broken = cmp.Or[error](w.broken, actionError{race.document.Errorf("%w", err)})
		}
	}
}

func statusError(code int32, message string) error {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Message: message}}
}

func (k faultKind) code() int32 {
	switch k {
	case answer409:
		return http.StatusConflict
	case answer429:
		return http.StatusTooManyRequests
	case answer500:
		return http.StatusInternalServerError
	default:
		return 0
	}
}
