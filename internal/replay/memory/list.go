package memory

import (
	"context"
	"maps"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// List implements kube.Client.
func (c *Cluster) List(_ context.Context, query functions.Query, token string) (kube.Page, error) {
	matches, err := objects.Matcher(query)
	if err != nil {
		return kube.Page{}, apierrors.NewBadRequest(err.Error())
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	t := c.table(query.Kind)
	if t.order == nil {
		t.order = slices.Sorted(maps.Keys(t.rows))
	}
	page := kube.Page{Version: strconv.Itoa(c.version)}
	start, _ := slices.BinarySearch(t.order, token)
	for _, key := range t.order[start:] {
		if len(page.Items) == kube.PageSize {
			page.Continue = key
			break
		}
		if matches(t.rows[key].tree) {
			page.Items = append(page.Items, t.rows[key].json)
		}
	}
	return page, nil
}

// addToOrder keeps the order sorted, which costs far less than sorting it again for the next list.
func (t *table) addToOrder(key string) {
	if i, found := slices.BinarySearch(t.order, key); t.order != nil && !found {
		t.order = slices.Concat(t.order[:i], []string{key}, t.order[i:])
	}
}

func (t *table) removeFromOrder(key string) {
	if i, found := slices.BinarySearch(t.order, key); found {
		t.order = slices.Concat(t.order[:i], t.order[i+1:])
	}
}
