package kube

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// rowsToken starts the continue token of a list of rows, so that a list keeps the form of its first page.
const rowsToken = "rows:"

// table lists the query's columns, each row as a JSON array of text. It reports whether the API
// server prints them all.
func (r *REST) table(ctx context.Context, query functions.Query, token string) (_ Page, printed bool, _ error) {
	body, err := r.send(ctx, query.Kind, r.paging(query, strings.TrimPrefix(token, rowsToken), PageSize).
		Param("includeObject", string(metav1.IncludeNone)).SetHeader("Accept", "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"))
	if err != nil {
		return Page{}, false, err
	}
	table, err := functions.Decode[metav1.Table](body)
	if err != nil {
		return Page{}, false, fmt.Errorf("%w: a table of %s: %w", ErrUnreachable, query.Kind.Resource, err)
	}
	var places []int
	for name := range strings.SplitSeq(query.Columns, ",") {
		places = append(places, slices.IndexFunc(table.ColumnDefinitions, func(c metav1.TableColumnDefinition) bool { return c.Name == name }))
	}
	if slices.Contains(places, -1) {
		return Page{}, false, nil
	}

	page := Page{Version: table.ResourceVersion}
	if table.Continue != "" {
		page.Continue = rowsToken + table.Continue
	}
	for _, row := range table.Rows {
		cells := make([]string, len(places))
		for i, place := range places {
			if place < len(row.Cells) && row.Cells[place] != nil {
				cells[i] = fmt.Sprint(row.Cells[place])
			}
		}
		encoded, _ := json.Marshal(cells) // Text always marshals.
		page.Items = append(page.Items, encoded)
	}
	return page, true, nil
}
