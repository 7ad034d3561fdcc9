package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// List implements Client.
func (r *REST) List(ctx context.Context, query functions.Query, token string) (Page, error) {
	if query.Columns != "" && (token == "" || strings.HasPrefix(token, rowsToken)) {
		if page, err := r.table(ctx, query, token); !errors.Is(err, errNotPrinted) {
			return page, err
		}
	}
	return r.readPage(ctx, query, strings.TrimPrefix(token, rowsToken), false, func(body []byte) (Page, error) { return decodeList(query.Kind, body) })
}

func decodeList(kind functions.Kind, body []byte) (Page, error) {
	var list struct {
		Metadata metav1.ListMeta   `json:"metadata"`
		Items    []json.RawMessage `json:"items"`
	}
	if err := json.Unmarshal(body, &list); err != nil {
		return Page{}, fmt.Errorf("%w: a list of %s is not JSON: %w", ErrUnreachable, kind.Resource, err)
	}
	page := Page{Continue: list.Metadata.Continue, Version: list.Metadata.ResourceVersion}
	for _, item := range list.Items {
		page.Items = append(page.Items, functions.Object(item))
	}
	return page, nil
}
