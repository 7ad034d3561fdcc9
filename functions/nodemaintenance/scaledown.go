package nodemaintenance

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// scaleDownBlocked is an annotation on a Node. It holds a replacedValues as JSON.
const scaleDownBlocked = "clusterfn.dev/scale-down-blocked"

// scaleDownBlockers are the annotations that, if "true", keep cluster-autoscaler and Karpenter from removing a Node.
// To both, a drained node looks like an idle one.
var scaleDownBlockers = []string{"cluster-autoscaler.kubernetes.io/scale-down-disabled", "karpenter.sh/do-not-disrupt"}

// replacedValues has an entry for each blocker that this function has set: its earlier value, or nil if it had none.
type replacedValues map[string]*string

func (n *node) replacedValues() replacedValues {
	var replaced replacedValues
	if json.Unmarshal([]byte(n.Annotations[scaleDownBlocked]), &replaced) != nil || replaced == nil {
		return replacedValues{}
	}
	return replaced
}

// blockScaleDown sets the blockers that the node lacks, or returns nil. One that someone else has set is not
// recorded, and so outlasts the release.
func (j job) blockScaleDown(n *node) []functions.Change {
	if !j.BlockScaleDown {
		return nil
	}
	block := functions.Patch(functions.Nodes, n, "keep autoscalers from removing the node", func(n *node) {
		replaced := n.replacedValues()
		for _, key := range scaleDownBlockers {
			value, had := n.Annotations[key]
			if value == "true" {
				continue
			}
			if replaced[key] = nil; had {
				replaced[key] = &value
			}
			encoded, _ := json.Marshal(replaced) // Text always marshals.
			metav1.SetMetaDataAnnotation(&n.ObjectMeta, key, "true")
			metav1.SetMetaDataAnnotation(&n.ObjectMeta, scaleDownBlocked, string(encoded))
		}
	})
	if block.Empty() {
		return nil
	}
	return []functions.Change{block}
}

// allowScaleDown undoes blockScaleDown, also if the setting has been turned off since.
func (n *node) allowScaleDown() {
	replaced := n.replacedValues()
	for _, key := range scaleDownBlockers {
		switch earlier, ours := replaced[key]; {
		case !ours || n.Annotations[key] != "true":
		case earlier == nil:
			delete(n.Annotations, key)
		default:
			n.Annotations[key] = *earlier
		}
	}
	delete(n.Annotations, scaleDownBlocked)
}
