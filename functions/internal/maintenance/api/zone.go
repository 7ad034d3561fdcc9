package api

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/validation"
)

// ZoneLabel is the key of the label that gives a Node's zone. Nodes without it are in the zone "".
type ZoneLabel string

// Decode implements envconfig.Decoder.
func (l *ZoneLabel) Decode(value string) error {
	*l = ZoneLabel(cmp.Or(strings.TrimSpace(value), "topology.kubernetes.io/zone"))
	if problems := validation.IsQualifiedName(string(*l)); len(problems) > 0 {
		return fmt.Errorf("use the key of a label: %s", problems[0])
	}
	return nil
}

// Of returns the zone of a Node that has these labels.
func (l ZoneLabel) Of(nodeLabels map[string]string) string { return nodeLabels[string(l)] }

// Narrow confines a selector to one zone.
func (l ZoneLabel) Narrow(selector labels.Selector, zone string) (labels.Selector, error) {
	operator, values := selection.Equals, []string{zone}
	if zone == "" {
		operator, values = selection.DoesNotExist, nil
	}
	inZone, err := labels.NewRequirement(string(l), operator, values)
	if err != nil {
		return nil, fmt.Errorf("cannot select the zone %q: %w", zone, err)
	}
	return selector.Add(*inZone), nil
}
