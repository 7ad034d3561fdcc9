package kube

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
)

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
