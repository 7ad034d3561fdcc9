package rollout

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Mark is the label that a rollout leaves on a Node. It goes by the rollout's name and not its UID, so that a
// rollout which is restored, or deleted and applied again, rolls nothing twice.
type Mark struct{ Rollout, Version string }

// Key is the label's key.
func (m Mark) Key() string { return "clusterfn.dev/rollout." + m.Rollout }

// Done is the label's value on a node that is at the version.
func (m Mark) Done() string { return labelValue(m.Version) }

// Skipped is the label's value on a node that was given up after a failure.
func (m Mark) Skipped() string { return labelValue("skipped." + m.Version) }

// On reports whether a Node with these labels is done or skipped.
func (m Mark) On(nodeLabels map[string]string) bool {
	return nodeLabels[m.Key()] == m.Done() || nodeLabels[m.Key()] == m.Skipped()
}

// Unmarked selects the rollout's nodes that are neither done nor skipped.
func (r *Rules) Unmarked() labels.Selector {
	// Compile has checked the key, and labelValue gives only valid values.
	unmarked, _ := labels.NewRequirement(r.Mark.Key(), selection.NotIn, []string{r.Mark.Done(), r.Mark.Skipped()})
	return r.Selector.Add(*unmarked)
}

func labelValue(text string) string {
	if len(validation.IsValidLabelValue(text)) == 0 {
		return text
	}
	return HashedName(text)
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// HashedName returns a DNS label that begins like the stem, and differs if the stem or the rest does.
func HashedName(stem string, rest ...string) string {
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q", stem, rest))
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(fmt.Sprintf("%.52s-%x", stem, hash[:5])), "-"), "-")
}
