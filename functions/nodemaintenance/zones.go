package nodemaintenance

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// zoneLimit is CLUSTERFN_MAX_PER_ZONE, where 0 is no limit, with the label that it goes by.
type zoneLimit struct {
	max   int
	label api.ZoneLabel
}

// zoneUsage counts the nodes in maintenance in each zone, for one decision.
type zoneUsage struct {
	zoneLimit
	view functions.View
	used map[string]int
	// zoneOf holds the zone of each Node that has been read or listed.
	zoneOf map[string]string
	listed map[string]bool
}

// usage starts the count with the busy nodes. One whose Node is gone is in no zone.
func (l zoneLimit) usage(ctx context.Context, view functions.View, busy []string) (*zoneUsage, error) {
	z := &zoneUsage{zoneLimit: l, view: view, used: map[string]int{}, zoneOf: map[string]string{}, listed: map[string]bool{}}
	for _, node := range busy {
		if err := z.locate(ctx, node); err != nil {
			return nil, err
		}
		z.take(node)
	}
	return z, nil
}

func (z *zoneUsage) locate(ctx context.Context, node string) error {
	if _, known := z.zoneOf[node]; known || z.max == 0 {
		return nil
	}
	n, err := functions.Get[metav1.PartialObjectMetadata](ctx, z.view, functions.Nodes.Ref("", node))
	if n == nil {
		return err
	}
	z.zoneOf[node] = z.label.Of(n.Labels)
	if len(z.zoneOf) < maxSingleReads {
		return nil
	}
	return z.list(ctx, z.zoneOf[node]) // Each further read then locates a whole zone.
}

// take counts a node that has been located.
func (z *zoneUsage) take(node string) {
	if zone, known := z.zoneOf[node]; known {
		z.used[zone]++
	}
}

// obstacle returns why the node's zone has no room for it, or "". A zone that is found full has its nodes'
// names listed, so that the requests which queue for it do not cost a read each.
func (z *zoneUsage) obstacle(ctx context.Context, node string) (string, error) {
	if err := z.locate(ctx, node); err != nil {
		return "", err
	}
	zone, known := z.zoneOf[node]
	if !known || z.used[zone] < z.max {
		return "", nil
	}
	if zone == "" {
		return fmt.Sprintf("CLUSTERFN_MAX_PER_ZONE is %d, and the nodes without the label %s count as one zone", z.max, z.label), z.list(ctx, zone)
	}
	return fmt.Sprintf("CLUSTERFN_MAX_PER_ZONE is %d, and zone %s is full", z.max, zone), z.list(ctx, zone)
}

func (z *zoneUsage) list(ctx context.Context, zone string) error {
	if z.listed[zone] {
		return nil
	}
	z.listed[zone] = true
	inZone, err := z.label.Narrow(labels.Everything(), zone)
	if err != nil {
		return err
	}
	for n, err := range api.NodeHealths(ctx, z.view, inZone.String()) {
		if err != nil {
			return err
		}
		z.zoneOf[n.Metadata.Name] = zone
	}
	return nil
}
