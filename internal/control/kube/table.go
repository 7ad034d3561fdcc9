package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

const (
	// rowsToken prefixes the continue token of a list of rows, so that a list keeps the form of its first page.
	rowsToken   = "rows:"
	acceptTable = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"
)

// errNotPrinted says that the API server's table lacks one of the query's columns.
var errNotPrinted = errors.New("a column is not printed")

// table lists the query's columns, each row as a JSON array of strings.
func (r *REST) table(ctx context.Context, query functions.Query, token string) (Page, error) {
	return r.readPage(ctx, query, strings.TrimPrefix(token, rowsToken), true, func(body []byte) (Page, error) { return decodeTable(query, body) })
}

func decodeTable(query functions.Query, body []byte) (Page, error) {
	table, err := functions.Decode[metav1.Table](body)
	if err != nil {
		return Page{}, fmt.Errorf("%w: a table of %s: %w", ErrUnreachable, query.Kind.Resource, err)
	}
	var places []int
	for name := range strings.SplitSeq(query.Columns, ",") {
		places = append(places, slices.IndexFunc(table.ColumnDefinitions, func(c metav1.TableColumnDefinition) bool { return c.Name == name }))
	}
	if slices.Contains(places, -1) {
		return Page{}, errNotPrinted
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
	return page, nil
}
