package cloudflowapp

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/conf"
)

// resources are a container's requests and limits, as written in a pod config or in the settings.
type resources struct {
	Requests amounts `json:"requests"`
	Limits   amounts `json:"limits"`
}

type amounts struct {
	CPU    conf.Text `json:"cpu"`
	Memory conf.Text `json:"memory"`
}

// plainQuantity matches a quantity with no sign and at most two digits of exponent. Parsing or comparing one
// such as 1e999999999 would take minutes.
var plainQuantity = regexp.MustCompile(`^[0-9.]{1,24}([A-Za-z]{1,2}|[eE][+-]?[0-9]{1,2})?$`)

// over returns base, overridden by the amounts that r sets. field gives an amount's name for error messages.
func (r resources) over(base corev1.ResourceRequirements, field func(bound string, name corev1.ResourceName) string) (corev1.ResourceRequirements, error) {
	all := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	maps.Copy(all.Requests, base.Requests)
	maps.Copy(all.Limits, base.Limits)
	set := func(list corev1.ResourceList, bound string, name corev1.ResourceName, text conf.Text) error {
		if text == "" {
			return nil
		}
		if plainQuantity.MatchString(string(text)) {
			if amount, err := resource.ParseQuantity(string(text)); err == nil {
				amount.RoundUp(resource.Milli) // As the API server would.
				list[name] = amount
				return nil
			}
		}
		return fmt.Errorf("%s is not a quantity; write one such as 500m or 2Gi", field(bound, name))
	}
	if err := cmp.Or(
		set(all.Requests, "requests", corev1.ResourceCPU, r.Requests.CPU), set(all.Requests, "requests", corev1.ResourceMemory, r.Requests.Memory),
		set(all.Limits, "limits", corev1.ResourceCPU, r.Limits.CPU), set(all.Limits, "limits", corev1.ResourceMemory, r.Limits.Memory),
	); err != nil {
		return all, err
	}
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if limit, limited := all.Limits[name]; limited && limit.Cmp(all.Requests[name]) < 0 {
			return all, fmt.Errorf("%s is below the request; raise it, or lower %s", field("limits", name), field("requests", name))
		}
	}
	return all, nil
}
