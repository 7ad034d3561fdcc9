package nodemaintenance

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

// attachmentRows lists the VolumeAttachments of all nodes: the API server cannot select them by node. A Node's own
// status.volumesAttached would not do, since a volume leaves that list before its detach begins.
var attachmentRows = functions.Query{Kind: functions.VolumeAttachments, Columns: "PV,Node"}

type attachment struct {
	Spec struct {
		NodeName string `json:"nodeName"`
		Source   struct {
			Volume string `json:"persistentVolumeName"`
		} `json:"source"`
	} `json:"spec"`
}

func attachmentFromRow(cells []string) (*attachment, error) {
	a := &attachment{}
	a.Spec.Source.Volume, a.Spec.NodeName = cells[0], cells[1]
	return a, nil
}

type volumeClaim struct {
	Spec struct {
		VolumeName string `json:"volumeName"`
	} `json:"spec"`
}

// claims returns the PersistentVolumeClaims that the pod mounts.
func (p *pod) claims() (refs []functions.Ref) {
	for _, v := range p.Spec.Volumes {
		if v.Claim != nil {
			refs = append(refs, functions.PersistentVolumeClaims.Ref(p.Namespace, v.Claim.Name))
		} else if v.Ephemeral != nil {
			refs = append(refs, functions.PersistentVolumeClaims.Ref(p.Namespace, p.Name+"-"+v.Name))
		}
	}
	return refs
}

// evictedVolumes maps each claim of the drain's pods, as namespace/name, to its PersistentVolume. It is stored
// before the evictions, since an ephemeral claim goes with its pod.
type evictedVolumes map[string]string

func claimKey(claim functions.Ref) string { return claim.Namespace + "/" + claim.Name }

func readEvictedVolumes(r *api.NodeMaintenance) evictedVolumes {
	var volumes evictedVolumes
	if json.Unmarshal([]byte(r.Annotations[api.EvictedVolumes]), &volumes) != nil || volumes == nil {
		return evictedVolumes{}
	}
	return volumes
}

// recordVolumes returns the patch that adds the pods' volumes to the request's record, or nil.
func (j job) recordVolumes(ctx context.Context, toEvict []*pod) ([]functions.Change, error) {
	if !j.WaitForDetach {
		return nil, nil
	}
	volumes := readEvictedVolumes(j.request)
	known := len(volumes)
	for _, p := range toEvict {
		for _, ref := range p.claims() {
			if volumes[claimKey(ref)] != "" {
				continue
			}
			if claim, err := functions.Get[volumeClaim](ctx, j.view, ref); err != nil {
				return nil, err
			} else if claim != nil && claim.Spec.VolumeName != "" {
				volumes[claimKey(ref)] = claim.Spec.VolumeName
			}
		}
	}
	if len(volumes) == known {
		return nil, nil
	}
	encoded, _ := json.Marshal(volumes) // Text always marshals.
	return []functions.Change{annotate(j.request, api.EvictedVolumes, string(encoded), "record the volumes to detach")}, nil
}

// attachedVolumes names the evicted pods' volumes that are still attached to the node. It leaves out those that a
// pod which stays there uses too.
func (j job) attachedVolumes(ctx context.Context, onNode []*pod) ([]string, error) {
	if !j.WaitForDetach {
		return nil, nil
	}
	volumes := readEvictedVolumes(j.request)
	for _, p := range onNode {
		for _, claim := range p.claims() {
			if !p.finished() {
				delete(volumes, claimKey(claim))
			}
		}
	}
	if len(volumes) == 0 {
		return nil, nil
	}
	awaited, attached := sets.New(slices.Collect(maps.Values(volumes))...), sets.New[string]()
	for a, err := range functions.Rows(ctx, j.view, attachmentRows, attachmentFromRow) {
		if err != nil {
			return nil, err
		}
		if a.Spec.NodeName == j.request.Spec.NodeName && awaited.Has(a.Spec.Source.Volume) {
			attached.Insert(a.Spec.Source.Volume)
		}
	}
	return sets.List(attached), nil
}

// awaitDetach keeps the request in Draining. It watches the pods too, since one may come back and use a volume again.
func (j job) awaitDetach(progress report, attached []string, onNode []*pod) functions.Plan {
	r := j.request
	progress.phase, progress.message = api.Draining, "Waiting for volumes to detach: "+api.Some(attached)
	wait := j.watchPods("volumes to detach", onNode)
	podMatters := wait.Matters
	wait.Watch, wait.Matters = append(wait.Watch, attachmentRows), func(hint functions.Hint) bool {
		if hint.Ref.Kind != functions.VolumeAttachments {
			return podMatters(hint)
		}
		a, _ := functions.Decode[attachment](hint.Object)
		return a == nil || a.Spec.NodeName == r.Spec.NodeName && hint.Action == functions.Deleted
	}
	if timeout, deadline := drainDeadline(r); j.now.Before(deadline) {
		wait.Until = deadline
	} else if !deadline.IsZero() {
		progress.stalls = []functions.Finding{functions.Warn("VolumeNotDetached", "The drain has taken over %d s, and goes on. Still attached to node %s: %s. "+
			"See kubectl get volumeattachments, and the CSI driver's log. To give up, release the request", timeout/time.Second, r.Spec.NodeName, api.Some(attached)).Once("detach")}
	}
	plan := progress.plan(r, j.now)
	plan.Wait = wait
	return plan
}
