package nodemaintenance

import (
	"context"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance/internal/api"
)

// survey is what a drain makes of the pods on its node.
type survey struct {
	// doomed pods must be gone before the request is Ready.
	doomed []*pod
	// blocks are the reasons why some of them may not be evicted. While there is one, none is.
	blocks []functions.Finding
	// spared are the pods that stay although the requestor may not expect it, with a notice for each.
	spared  []*pod
	notices []functions.Finding
}

func (s *survey) spare(p *pod, notice functions.Finding) {
	s.spared, s.notices = append(s.spared, p), append(s.notices, notice)
}

func (j job) survey(ctx context.Context, rules api.Rules, onNode []*pod) (s survey, _ error) {
	refuges := sync.OnceValues(func() ([]*refuge, error) { return readRefuges(ctx, j.view) })
	for _, p := range onNode {
		if !rules.Drained.Matches(labels.Set(p.Labels)) || peerLabels.AsSelector().Matches(labels.Set(p.Labels)) || p.mirrored() {
			continue
		}
		if name := p.daemonSet(); name != "" && !p.finished() {
			if owner, err := j.view.Shared().Get(ctx, daemonSets.Ref(p.Namespace, name)); err != nil {
				return s, err
			} else if owner != nil {
				continue
			}
		}
		wanted := !rules.Filtered() || filtered(rules, p.Spec.Containers) != ""
		if wanted {
			if stranded, err := j.wouldStrand(p, refuges); err != nil {
				return s, err
			} else if stranded {
				s.spare(p, functions.Warn("LifelinePodSpared", "Pod %s is not evicted: the release of this node depends on it, and no other node could run it. "+
					"It may be disturbed by the maintenance; to avoid that, keep a second untainted node schedulable", p))
				continue
			}
			s.doomed = append(s.doomed, p)
		} else if use := hiddenUse(rules, p); use != "" {
			s.spare(p, functions.Warn("DevicePodSpared", "Pod %s matches no eviction filter and stays, although it %s. "+
				"If it uses the device, evict it by hand, or drain without filters", p, use))
		}
		if cause, cure := j.objection(p); cause != "" {
			s.blocks = append(s.blocks, functions.Warn("PodNotEvictable", "Nothing is evicted, because pod %s %s. "+
				"Remove the pod, leave it out with spec.drainSpec.podSelector, or set spec.drainSpec.%s", p, cause, cure))
		}
	}
	return s, nil
}

// objection says what evicting the pod would lose, and which field of the spec accepts that.
func (j job) objection(p *pod) (cause, field string) {
	switch spec := j.request.Spec.DrainSpec; {
	case p.finished() || p.leaving():
		return "", ""
	case !spec.Force && p.daemonSet() != "":
		return "belongs to the DaemonSet " + p.daemonSet() + ", which is gone", "force"
	case !spec.DeleteEmptyDir && slices.ContainsFunc(p.Spec.Volumes, func(v volume) bool { return v.EmptyDir != nil }):
		return "would lose the data in its emptyDir volume", "deleteEmptyDir"
	case !spec.Force && metav1.GetControllerOfNoCopy(p) == nil:
		return "has no controller to replace it", "force"
	default:
		return "", ""
	}
}

// hiddenUse says how a pod may use a device in a way that filters do not see.
func hiddenUse(rules api.Rules, p *pod) string {
	switch resource := filtered(rules, p.Spec.InitContainers); {
	case p.finished():
		return ""
	case resource != "":
		return "requests " + resource + " in an init container"
	case len(p.Spec.ResourceClaims) > 0:
		return "holds a resource claim"
	default:
		return ""
	}
}
