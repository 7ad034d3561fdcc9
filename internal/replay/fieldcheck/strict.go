package fieldcheck

import (
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

// Strict returns a client that refuses what an API server's strict decoding would, in its words. That lets a cluster in
// memory catch a field that only the objects give. It may be called on nil.
func (c *Checked) Strict(client kube.Client) kube.Client {
	if c == nil {
		return client
	}
	return strict{client, c}
}

type strict struct {
	kube.Client
	checked *Checked
}

func (s strict) Write(ctx context.Context, request kube.Request) (functions.Object, error) {
	if err := s.checked.refusal(request); err != nil {
		return nil, err
	}
	return s.Client.Write(ctx, request)
}

// refusal returns the error with which an API server would answer a strict request whose fields do not fit, or nil.
func (c *Checked) refusal(request kube.Request) error {
	kind := c.kinds[request.Target.Kind.GroupKind()]
	body, _ := functions.Decode[map[string]any](request.Body)
	if !request.Strict || kind == nil || kind.shape == nil || body == nil {
		return nil
	}
	if misfit := c.misfit(place{kind, "", kind.shape}, *body); misfit != "" {
		return apierrors.NewBadRequest(misfit)
	}
	return nil
}

func (c *Checked) misfit(at place, value any) string {
	if at.shape == nil || value == nil {
		return ""
	}
	if given := schemas.TypeOf(value); !at.takes(given) {
		return fmt.Sprintf("strict decoding error: field %q must be %s", at.path, at.shape.Types()[0])
	}
	fields, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		field := at.field(key)
		// A merged list is sent whole, with whatever the inputs had in it.
		if field.shape == nil && !slices.ContainsFunc(c.sources.Objects, field.isIn) {
			return fmt.Sprintf("strict decoding error: unknown field %q", field.path)
		}
		if misfit := c.misfit(field, fields[key]); misfit != "" {
			return misfit
		}
	}
	items, _ := value.([]any)
	for _, item := range items {
		if misfit := c.misfit(at.item(), item); misfit != "" {
			return misfit
		}
	}
	return ""
}
