package rollout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
func (m Mark) Done() string { return LabelValue(m.Version) }

// Skipped is the label's value on a node that was given up after a failure.
func (m Mark) Skipped() string { return LabelValue("skipped." + m.Version) }

// On reports whether a Node with these labels is done or skipped.
func (m Mark) On(nodeLabels map[string]string) bool {
	return nodeLabels[m.Key()] == m.Done() || nodeLabels[m.Key()] == m.Skipped()
}

// PreparedKey is the key of the label that says, in Unix seconds, when a rollout that repeats last finished with a node.
// It is a label so that the API server can pick the nodes that are due.
func (m Mark) PreparedKey() string { return "prepared.clusterfn.dev/" + m.Rollout }

// Record is what a Node keeps of a rollout, as JSON in an annotation with the mark's key.
type Record struct {
	Version string      `json:"version"`
	Time    metav1.Time `json:"time"`
	// Job is empty if the node needed none.
	Job string `json:"job,omitempty"`
	// Residents were healthy when the node was done.
	Residents []Owner `json:"residents,omitempty"`
}

// RecordOn returns the zero Record for a Node that has none of this version.
func (m Mark) RecordOn(n *Node) (record Record) {
	if json.Unmarshal([]byte(n.Annotations[m.Key()]), &record) != nil || record.Version != m.Version {
		return Record{}
	}
	return record
}

// Pending selects the nodes that have yet to go: first those that are neither done nor skipped, and then those that are
// due to be prepared again.
func (r *Rules) Pending() []labels.Selector {
	marks := []string{r.Mark.Done(), r.Mark.Skipped()}
	pending := []labels.Selector{r.Selector.Add(requirement(r.Mark.Key(), selection.NotIn, marks...))}
	if r.RepeatAfter == 0 {
		return pending
	}
	marked := r.Selector.Add(requirement(r.Mark.Key(), selection.In, marks...))
	dueBefore := strconv.FormatInt(max(r.DueBefore.Unix(), 0), 10)
	return append(pending,
		marked.Add(requirement(r.Mark.PreparedKey(), selection.DoesNotExist)),
		marked.Add(requirement(r.Mark.PreparedKey(), selection.LessThan, dueBefore)))
}

// Wants reports whether a Node is one of those that have yet to go.
func (r *Rules) Wants(n *Node) bool {
	return n != nil && slices.ContainsFunc(r.Pending(), func(s labels.Selector) bool { return s.Matches(labels.Set(n.Labels)) })
}

// AtVersion selects the nodes that are marked as done.
func (r *Rules) AtVersion() labels.Selector {
	return r.Selector.Add(requirement(r.Mark.Key(), selection.Equals, r.Mark.Done()))
}

func requirement(key string, operator selection.Operator, values ...string) labels.Requirement {
	// Compile has checked the key, and LabelValue gives only valid values.
	made, _ := labels.NewRequirement(key, operator, values)
	return *made
}

// LabelValue returns the text, or a hashed form if no label can have it.
func LabelValue(text string) string {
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
