package kube_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// pagingServer lists objects, or rows, of the given sizes. Like an API server, it limits a page only by count.
func pagingServer(t *testing.T, sizes []int) (_ *kube.REST, requests *atomic.Int32) {
	t.Helper()
	requests = &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		start, _ := strconv.Atoi(r.FormValue("continue"))
		limit, _ := strconv.Atoi(r.FormValue("limit"))
		end, token := len(sizes), ""
		if start+limit < end {
			end, token = start+limit, strconv.Itoa(start+limit)
		}
		list, item := `"items":[`, `{"metadata":{"name":"n%d"},"padding":"%s"}`
		if strings.Contains(r.Header.Get("Accept"), "as=Table") {
			list, item = `"columnDefinitions":[{"name":"Name"},{"name":"Padding"}],"rows":[`, `{"cells":["n%d","%s"]}`
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"metadata":{"continue":%q},%s`, token, list)
		for i := start; i < end; i++ {
			if i > start {
				fmt.Fprint(w, ",")
			}
			if _, err := fmt.Fprintf(w, item, i, strings.Repeat("x", sizes[i])); err != nil {
				return
			}
		}
		fmt.Fprint(w, "]}")
	}))
	t.Cleanup(server.Close)
	client, err := kube.Connect(&rest.Config{Host: server.URL}, 1)
	testbed.Must(t, err)
	return client, requests
}

func TestPagesAreBoundedByBytes(t *testing.T) {
	small := func(count int) []int { return slices.Repeat([]int{1000}, count) }
	large := slices.Repeat([]int{250_000}, 40)
	for name, c := range map[string]struct {
		sizes       []int
		columns     string
		maxRequests int32
	}{
		"small objects need no further request": {sizes: small(4 * kube.PageSize), maxRequests: 4},
		"large objects":                         {sizes: large, maxRequests: 9},
		"large rows":                            {sizes: large, columns: "Name,Padding", maxRequests: 9},
		"large objects between small ones":      {sizes: slices.Concat(small(kube.PageSize+100), large, small(4*kube.PageSize)), maxRequests: 25},
		"an object larger than a page":          {sizes: []int{1, kube.MaxPageBytes, 1}, maxRequests: 8},
	} {
		t.Run(name, func(t *testing.T) {
			client, requests := pagingServer(t, c.sizes)
			listed := 0
			for page, err := range kube.Pages(t.Context(), client, functions.Query{Kind: functions.ConfigMaps, Columns: c.columns}) {
				testbed.Must(t, err)
				bytes := 0
				for _, item := range page.Items {
					if !strings.Contains(string(item), fmt.Sprintf(`"n%d"`, listed)) {
						t.Fatalf("object %d is %.40s", listed, item)
					}
					listed, bytes = listed+1, bytes+len(item)
				}
				if bytes > kube.MaxPageBytes && len(page.Items) > 1 {
					t.Errorf("a page of %d objects has %d bytes", len(page.Items), bytes)
				}
			}
			if listed != len(c.sizes) || requests.Load() > c.maxRequests {
				t.Errorf("%d of %d objects in %d requests", listed, len(c.sizes), requests.Load())
			}
		})
	}
}
