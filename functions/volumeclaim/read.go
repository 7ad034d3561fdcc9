package volumeclaim

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// These limits bound the API reads and the comparisons that one claim can cause.
const (
	maxReplicas    = 64
	maxTolerations = 256
)

// unreadableError reports a value that the CRD's schema accepts but the Go type cannot represent.
type unreadableError struct {
	ref   functions.Ref
	cause error
}

func (e *unreadableError) Error() string {
	return fmt.Sprintf("%s %s cannot be read: %v", e.ref.Kind.Name, e.ref.Name, e.cause)
}

func (e *unreadableError) finding() functions.Finding {
	return functions.Warn("Unreadable", "%.800s. Correct that value; the claim is left alone until then, but can be deleted", e.Error())
}

// decode is [functions.Decode] with an [unreadableError].
func decode[T any](ref functions.Ref, object functions.Object) (*T, error) {
	decoded, err := functions.Decode[T](object)
	if err != nil {
		return nil, &unreadableError{ref, cmp.Or(errors.Unwrap(err), err)}
	}
	return decoded, nil
}

// read is [functions.Get] with an [unreadableError].
func read[T any](ctx context.Context, view functions.View, ref functions.Ref) (*T, error) {
	object, err := view.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	return decode[T](ref, object)
}

// holdForTolerations holds a claim whose policy has more than maxTolerations.
func holdForTolerations(policy cstor.PolicySpec) (plan functions.Plan, held bool) {
	if count := len(policy.Target.Tolerations); count > maxTolerations {
		return functions.Hold("InvalidPolicy", "The policy has %d tolerations for the target. Keep to %d", count, maxTolerations), true
	}
	return plan, false
}
