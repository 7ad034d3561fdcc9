package nodemaintenance

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// drainSet is the pods of a node, sorted by what the drain does with them.
type drainSet struct {
	// toEvict must be gone before the request is Ready.
	toEvict []*pod
	// checked are the pods that can block the drain.
	checked []*pod
	// blocks are the reasons why some pods may not be evicted. As in kubectl drain, no pod is evicted while
	// there is one.
	blocks []functions.Finding
	// spared are the pods that stay although the requestor may expect them to go. Each has a Warning in
	// notices.
	spared  []*pod
	notices []functions.Finding
	// returned are the replacement pods that stay because they keep being scheduled back to the node.
	returned []*pod
	record   *evictionRecord
}

func (s *drainSet) spare(p *pod, notice functions.Finding) {
	s.spared, s.notices = append(s.spared, p), append(s.notices, notice)
}

func (j job) classify(ctx context.Context, rules api.Rules, onNode []*pod) (s drainSet, _ error) {
	selected, err := j.selectPods(ctx, rules, onNode)
	if err != nil {
		return s, err
	}
	filteredOut := func(p *pod) bool { return rules.Filtered() && filtered(rules, p.Spec.Containers) == "" }
	unmovable, err := j.unmovablePods(ctx, slices.DeleteFunc(slices.Clone(selected), filteredOut))
	if err != nil {
		return s, err
	}
	s.record = j.readEvictionRecord(onNode)
	for _, p := range selected {
		switch {
		case filteredOut(p):
			if use := indirectDeviceUse(rules, p); use != "" {
				s.spare(p, functions.Warn("DevicePodSpared", "Pod %s matches no eviction filter and stays, although it %s. "+
					"If it uses the device, evict it by hand, or drain without filters", p, use))
			}
			s.checked = append(s.checked, p) // As in kubectl's drain, even a pod that the filters spare can block.
		case slices.Contains(unmovable, p):
			s.spare(p, functions.Warn("LifelinePodSpared", "Pod %s is not evicted: the release of this node depends on it, and no other node could run it. "+
				"It may be disturbed by the maintenance; to avoid that, keep a second untainted node schedulable", p))
		case s.record.track(j.request, p):
			s.toEvict, s.checked = append(s.toEvict, p), append(s.checked, p)
		case !p.terminating() && !p.finished():
			s.returned = append(s.returned, p)
		}
	}
	s.blocks = j.blocks(s.checked)
	return s, nil
}

// selectPods returns the pods that match the drain's selector, except mirror pods, those of NVIDIA's operator,
// the request's own, and running pods of a DaemonSet that exists.
func (j job) selectPods(ctx context.Context, rules api.Rules, onNode []*pod) (selected []*pod, _ error) {
	for _, p := range onNode {
		if !rules.Drained.Matches(labels.Set(p.Labels)) || peerLabels.AsSelector().Matches(labels.Set(p.Labels)) || p.mirrored() || p.worksFor(j.request) {
			continue
		}
		if name := p.daemonSet(); name != "" && !p.finished() {
			if owner, err := j.view.Shared().Get(ctx, functions.DaemonSets.Ref(p.Namespace, name)); err != nil {
				return nil, err
			} else if owner != nil {
				continue
			}
		}
		selected = append(selected, p)
	}
	return selected, nil
}

// blocks returns one stall for each drainSpec field (force, deleteEmptyDir) that the pods need and the request
// does not set.
func (j job) blocks(toCheck []*pod) (stalls []functions.Finding) {
	var fields []string
	blocking := map[string][]*pod{}
	for _, p := range toCheck {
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
			stall.Message += ". The same cure is needed for " + api.Some(names(others))
		}
		stalls = append(stalls, stall.Once(field))
	}
	return stalls
}

// objection returns why the pod may not be evicted, and the drainSpec field that would allow it.
func (j job) objection(p *pod) (cause, field string) {
	switch spec := j.request.Spec.DrainSpec; {
	case p.finished() || p.terminating():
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

// A RuntimeClass does not say whether it gives pods a device. So assume that any may, except the common
// runtimes and sandboxes, unless their name mentions a GPU, as kata-nvidia-gpu does.
var (
	plainRuntime = regexp.MustCompile(`^(runc|crun|youki|runsc|gvisor|kata|wasm)`)
	gpuRuntime   = regexp.MustCompile(`gpu|nvidia`)
)

// indirectDeviceUse returns how a pod may be using a device that podEvictionFilters cannot see, or "".
func indirectDeviceUse(rules api.Rules, p *pod) string {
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
