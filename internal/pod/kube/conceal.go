package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/pod/fieldpath"
)

// shortestBare is the length below which a value is concealed only where it stands in quotes. A shorter one
// occurs in most messages by chance.
const shortestBare = 6

// Concealing returns a client whose errors do not repeat what a write has in the concealed fields. An API
// server quotes a value that it finds invalid, and its message goes on to logs and Events.
func Concealing(client Client, concealed []functions.Field) Client {
	return concealing{client, concealed}
}

type concealing struct {
	Client
	fields []functions.Field
}

func (c concealing) Write(ctx context.Context, request Request) (functions.Object, error) {
	stored, err := c.Client.Write(ctx, request)
	refusal, refused := errors.AsType[*apierrors.StatusError](err)
	if !refused {
		return stored, err
	}
	status := *refusal.ErrStatus.DeepCopy()
	for _, value := range c.valuesIn(request) {
		if status.Message = strings.ReplaceAll(status.Message, strconv.Quote(value), "(concealed)"); len(value) >= shortestBare {
			status.Message = strings.ReplaceAll(status.Message, value, "(concealed)")
		}
	}
	if status.Message == refusal.ErrStatus.Message {
		return stored, err
	}
	if status.Reason == metav1.StatusReasonInvalid && status.Details != nil && !Denied(err) {
		// The words about an immutable field may also have the value that is stored, which is not known here.
		var causes []string
		for _, cause := range status.Details.Causes {
			causes = append(causes, fmt.Sprintf("%s: %s", cause.Field, cause.Type))
		}
		status.Message = "it is invalid, in words that have a concealed value: " + strings.Join(slices.Compact(causes), ", ")
	}
	return stored, &apierrors.StatusError{ErrStatus: status}
}

// valuesIn returns the longest first, since one may be a part of another.
func (c concealing) valuesIn(request Request) (values []string) {
	var collect func(value any) any
	collect = func(value any) any {
		switch value := value.(type) {
		case nil:
		case map[string]any:
			for key, field := range value {
				collect(key)
				collect(field)
			}
		case []any:
			for _, item := range value {
				collect(item)
			}
		default:
			values = append(values, fmt.Sprint(value))
		}
		return value
	}
	for _, field := range c.fields {
		if field.Kind != request.Target.Kind {
			continue
		}
		if body, _ := functions.Decode[map[string]any](request.Body); body != nil {
			fieldpath.Rewrite(*body, field.Path, collect)
		}
	}
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}
