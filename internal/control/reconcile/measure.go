package reconcile

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// Measure returns a function's own figures, if it has any.
func Measure(ctx context.Context, view functions.View, function *loaded.Function) (_ []functions.Gauge, err error) {
	if function.Measure == nil {
		return nil, nil
	}
	defer Recover(&err)
	return function.Measure(ctx, view)
}
