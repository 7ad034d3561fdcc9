package noderollout

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

const (
	// maxAnswerBytes bounds what is read of an answer. One that is longer has series, so its gate is closed either way.
	maxAnswerBytes = 1 << 20
	// queryTimeout is below the host's limit for an effect, so that the cause names the server.
	queryTimeout = 8 * time.Second
)

// prometheusClient follows no redirect, which would lead to a login page or to another server.
var prometheusClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// answer is that of Prometheus's /api/v1/query.
type answer struct {
	Status   string   `json:"status"`
	Error    string   `json:"error"`
	Warnings []string `json:"warnings"`
	Data     struct {
		Type   string          `json:"resultType"`
		Result json.RawMessage `json:"result"`
	} `json:"data"`
}

// askAll returns why the first closed gate is closed, or nil if all are open.
func askAll(ctx context.Context, gates []rollout.PrometheusGate) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	for _, gate := range gates {
		series, err := query(ctx, gate)
		if err != nil {
			return fmt.Errorf("%s cannot tell whether %.200s has a result: %w", gate.URL, gate.BlockOn, err)
		}
		if len(series) > 0 {
			return fmt.Errorf("%.200s gives %s", gate.BlockOn, api.Some(series))
		}
	}
	return nil
}

// query returns a name for each series of the result: its alert's, or else its labels.
func query(ctx context.Context, gate rollout.PrometheusGate) (names []string, _ error) {
	got, err := fetch(ctx, strings.TrimSuffix(gate.URL, "/")+"/api/v1/query?"+url.Values{"query": {gate.BlockOn}}.Encode())
	if err != nil {
		return nil, err
	}
	var series []struct {
		Labels labels.Set `json:"metric"`
	}
	switch {
	case got.Status != "success":
		return nil, fmt.Errorf("it says %.300q", got.Error)
	case got.Data.Type != "vector" && got.Data.Type != "matrix" || json.Unmarshal(got.Data.Result, &series) != nil:
		return nil, fmt.Errorf("the result is a %.20s; write a query that gives series, such as up == 0", got.Data.Type)
	case len(series) == 0 && len(got.Warnings) > 0: // So Thanos reports a store that did not answer.
		return nil, fmt.Errorf("the result may be partial: %.300q", got.Warnings[0])
	}
	for _, s := range series {
		names = append(names, fmt.Sprintf("%.100s", cmp.Or(s.Labels["alertname"], "{"+s.Labels.String()+"}")))
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func fetch(ctx context.Context, address string) (got answer, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return got, err
	}
	response, err := prometheusClient.Do(request)
	if err != nil {
		return got, errors.Unwrap(err) // Without the address, which the caller gives.
	}
	defer response.Body.Close()
	err = json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&got)
	if err != nil || got.Status == "" {
		return got, fmt.Errorf("it answers with %d %s, and not with a result of at most 1 MiB", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return got, nil
}
