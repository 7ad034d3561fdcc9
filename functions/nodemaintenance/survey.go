package nodemaintenance

import (
	"context"
	"fmt"
	"regexp"
	"slices"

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
	// returned are the replacements that stay because they keep coming back.
	returned []*pod
	record   *evictionRecord
}

func (s *survey) spare(p *pod, notice functions.Finding) {
	s.spared, s.notices = append(s.spared, p), append(s.notices, notice)
}

func (j job) survey(ctx context.Context, rules api.Rules, onNode []*pod) (s survey, _ error) {
	selected, err := j.selectPods(ctx, rules, onNode)
	if err != nil {
		return s, err
	}
	unwanted := func(p *pod) bool { return rules.Filtered() && filtered(rules, p.Spec.Containers) == "" }
	stranded, err := j.wouldStrand(ctx, slices.DeleteFunc(slices.Clone(selected), unwanted))
	if err != nil {
		return s, err
	}
	s.record = j.readEvictionRecord(onNode)
	var judged []*pod
	for _, p := range selected {
		switch {
		case unwanted(p):
			if use := hiddenUse(rules, p); use != "" {
				s.spare(p, functions.Warn("DevicePodSpared", "Pod %s matches no eviction filter and stays, although it %s. "+
					"If it uses the device, evict it by hand, or drain without filters", p, use))
			}
			judged = append(judged, p) // As in kubectl's drain, even a pod that the filters spare can block.
		case slices.Contains(stranded, p):
			s.spare(p, functions.Warn("LifelinePodSpared", "Pod %s is not evicted: the release of this node depends on it, and no other node could run it. "+
				"It may be disturbed by the maintenance; to avoid that, keep a second untainted node schedulable", p))
		case s.record.enrol(j.request, p):
			s.doomed, judged = append(s.doomed, p), append(judged, p)
		case !p.leaving() && !p.finished():
			s.returned = append(s.returned, p)
		}
	}
	s.blocks = j.blocks(judged)
	return s, nil
}

// selectPods leaves out the pods that no drain touches, and those that the selector does not match.
func (j job) selectPods(ctx context.Context, rules api.Rules, onNode []*pod) (selected []*pod, _ error) {
	for _, p := range onNode {
		if !rules.Drained.Matches(labels.Set(p.Labels)) || peerLabels.AsSelector().Matches(labels.Set(p.Labels)) || p.mirrored() {
			continue
		}
		if name := p.daemonSet(); name != "" && !p.finished() {
			if owner, err := j.view.Shared().Get(ctx, daemonSets.Ref(p.Namespace, name)); err != nil {
				return nil, err
			} else if owner != nil {
				continue
			}
		}
		selected = append(selected, p)
	}
	return selected, nil
}

// blocks gives one stall for each field of the spec that would have to be set.
func (j job) blocks(judged []*pod) (stalls []functions.Finding) {
	var fields []string
	blocking := map[string][]*pod{}
	for _, p := range judged {
		if _, field := j.objection(p); field != "" {
			if blocking[field] = append(blocking[field], p); !slices.Contains(fields, field) {
				fields = append(fields, field)
			}
		}
	}
	for _, field := range fields {
		first, others := blocking[field][0], blocking[field][1:]
		cause, _ := j.objection(first)
		stall := functions.Warn("PodNotEvictable", "Nothing is evicted, because pod %s %s. "+
			"Remove the pod, leave it out with spec.drainSpec.podSelector, or set spec.drainSpec.%s", first, cause, field)
		if len(others) > 0 {
			stall.Message += ". The same cure is needed for " + some(names(others))
		}
		stalls = append(stalls, stall.Once(field))
	}
	return stalls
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

// A runtime class says nothing of its devices. So any may give one, but for the common runtimes
// and sandboxes, unless their name speaks of a GPU, as kata-nvidia-gpu does.
var (
	plainRuntime = regexp.MustCompile(`^(runc|crun|youki|runsc|gvisor|kata|wasm)`)
	gpuRuntime   = regexp.MustCompile(`gpu|nvidia`)
)

// hiddenUse says how a pod may use a device in a way that filters do not see.
func hiddenUse(rules api.Rules, p *pod) string {
	switch resource, class := filtered(rules, p.Spec.InitContainers), p.Spec.RuntimeClassName; {
	case p.finished():
		return ""
	case resource != "":
		return "requests " + resource + " in an init container"
	case len(p.Spec.ResourceClaims) > 0:
		return "holds a resource claim"
	case class != "" && (!plainRuntime.MatchString(class) || gpuRuntime.MatchString(class)):
		return fmt.Sprintf("has the runtime class %s, which may give it a device", class)
	default:
		return ""
	}
}
