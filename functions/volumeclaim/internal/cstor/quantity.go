package cstor

import (
	"encoding/json"
	"fmt"
	"regexp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kjson "sigs.k8s.io/json"
)

// The CRDs accept a quantity such as 1e999999999, which would take Kubernetes' library
// minutes and gigabytes to parse or compare.
const maxQuantityBytes = 64

var longExponent = regexp.MustCompile(`[eE][+-]?[0-9]{3}`)

// Quantity is a [resource.Quantity] that fails to decode if it would be too costly to parse or compare.
type Quantity struct{ resource.Quantity }

// UnmarshalJSON implements [json.Unmarshaler].
func (q *Quantity) UnmarshalJSON(text []byte) error {
	if len(text) > maxQuantityBytes+len(`""`) || longExponent.Match(text) {
		return fmt.Errorf("the quantity %.66s has more than %d characters, or more than two digits of exponent", text, maxQuantityBytes)
	}
	if err := q.Quantity.UnmarshalJSON(text); err != nil {
		return fmt.Errorf("the quantity %s: %w", text, err)
	}
	return nil
}

// Resources are a container's requests and limits, with each amount checked as a [Quantity].
type Resources struct{ corev1.ResourceRequirements }

// UnmarshalJSON implements [json.Unmarshaler].
func (r *Resources) UnmarshalJSON(text []byte) error {
	var amounts struct{ Limits, Requests map[string]Quantity }
	if err := json.Unmarshal(text, &amounts); err != nil {
		return err
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(text, &r.ResourceRequirements)
}
