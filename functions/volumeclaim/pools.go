package volumeclaim

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

// survey holds the pools of a claim's pool cluster, and why each one cannot take a new replica.
type survey struct {
	cluster string
	query   functions.Query
	byName  map[string]*cstor.Pool
	// Both map a pool to the reason why it is unusable. A barred pool is being deleted or does not suit this
	// claim, so waiting will not help. An ailing pool is offline or read-only, and may recover.
	barred, ailing map[string]string
	// source is the volume that a clone is made from.
	source string
}

func (d *decision) survey(ctx context.Context) (*survey, error) {
	cluster := d.claim.Labels[cstor.PoolClusterLabel]
	s := &survey{
		cluster: cluster, query: labelled(cstor.Pools, d.claim.Namespace, labels.Set{cstor.PoolClusterLabel: cluster}),
		byName: map[string]*cstor.Pool{}, barred: map[string]string{}, ailing: map[string]string{},
	}
	pools, err := functions.List[cstor.Pool](ctx, d.view, s.query)
	for _, pool := range pools {
		s.byName[pool.Name] = pool
		if pool.DeletionTimestamp != nil {
			s.barred[pool.Name] = "being deleted"
		} else if ailment := ailmentOf(pool); ailment != "" {
			s.ailing[pool.Name] = ailment
		}
	}
	return s, err
}

func ailmentOf(pool *cstor.Pool) string {
	switch {
	case pool.Status.Phase != cstor.Online:
		return string(cmp.Or(pool.Status.Phase, "not ONLINE yet"))
	case pool.Status.ReadOnly:
		return "read-only"
	default:
		return ""
	}
}

// surveyForBinding is survey, and also bars the pools that the policy does not list and, for a clone, those
// that hold no replica of the source volume.
func (d *decision) surveyForBinding(ctx context.Context, policy cstor.PolicySpec) (*survey, error) {
	s, err := d.survey(ctx)
	if err != nil {
		return nil, err
	}
	if s.source, _ = sourceOf(d.claim); s.source != "" {
		originals, err := listReplicas(ctx, d.view, d.claim.Namespace, s.source)
		if err != nil {
			return nil, err
		}
		for name := range s.byName {
			if !alive(originals[name]) {
				s.barred[name] = "no replica of the source"
			}
		}
	}
	if listed := policy.Pools.Names(); len(listed) > 0 {
		for _, name := range without(s.names(), listed) {
			s.barred[name] = "not in the policy"
		}
		for _, name := range without(listed, s.names()) {
			s.barred[name] = s.objection(name)
		}
	}
	return s, nil
}

func (s *survey) names() []string { return slices.Sorted(maps.Keys(s.byName)) }

// objection returns why a pool cannot take a replica, or "" if it can.
func (s *survey) objection(name string) string {
	if s.byName[name] == nil {
		return "not in pool cluster " + s.cluster
	}
	return cmp.Or(s.barred[name], s.ailing[name])
}

// preference returns a sort key for pools, lowest first. It hashes the claim's UID with the pool's name, so
// every process ranks alike while different claims spread over the pools.
func (d *decision) preference(policy cstor.PolicySpec) func(*cstor.Pool) string {
	return func(pool *cstor.Pool) string {
		rank := fmt.Sprintf("%x", sha256.Sum256([]byte(string(d.claim.UID)+"/"+pool.Name)))
		if node := d.claim.Publish.NodeID; policy.Provision.ReplicaAffinity && node != "" && pool.Spec.HostName == node {
			return "0" + rank
		}
		return "1" + rank
	}
}

// choose adds usable pools to those that hold a replica already, up to count.
func (s *survey) choose(count int, holding []string, rank func(*cstor.Pool) string) []string {
	free := slices.DeleteFunc(without(s.names(), holding), func(name string) bool { return s.objection(name) != "" })
	slices.SortFunc(free, func(a, b string) int { return cmp.Compare(rank(s.byName[a]), rank(s.byName[b])) })
	return distinct(holding, free[:min(len(free), count-len(holding))])
}

func (s *survey) tooFew(count int, holding []string) functions.Plan {
	if len(s.byName) == 0 {
		return functions.Hold("TooFewPools", "Pool cluster %s has no pools. Create it, and the claim binds; or correct the StorageClass's cstorPoolCluster", s.cluster)
	}
	open := without(s.names(), slices.Collect(maps.Keys(s.barred)))
	usable := distinct(holding, without(open, slices.Collect(maps.Keys(s.ailing))))
	limit := "Add or repair pools, and the claim binds"
	if s.source != "" {
		limit = "A clone can use only the pools of its source volume " + s.source + ": repair those, or ask for fewer replicas"
	}
	plan := stall("TooFewPools", s.cluster, "Usable pools in pool cluster %s: %d, for a replica count of %d. %s. %s",
		s.cluster, len(usable), count, limit, s.explain(distinct(s.names(), slices.Collect(maps.Keys(s.barred))), usable))
	if len(distinct(holding, open)) >= count {
		plan.Wait = s.recovery()
	}
	return plan
}

// holdFor holds the claim if any of the needed pools cannot take a replica. The Warning is deduplicated by
// goal, so a pool that flaps between states causes no further Events.
func (s *survey) holdFor(needed, goal []string, cure string) (plan functions.Plan, held bool) {
	unusable := slices.DeleteFunc(slices.Clone(needed), func(name string) bool { return s.objection(name) == "" })
	if len(unusable) == 0 {
		return plan, false
	}
	plan = stall("PoolUnusable", spelled(distinct(goal)), "%.700s. %s", s.explain(unusable, nil), cure)
	if !slices.ContainsFunc(unusable, func(name string) bool { return s.byName[name] == nil || s.barred[name] != "" }) {
		plan.Wait = s.recovery()
	}
	return plan, true
}

// explain lists why each pool is unusable, grouped by reason because an Event's message is limited in size.
func (s *survey) explain(names, usable []string) string {
	byReason := map[string][]string{}
	for _, name := range names {
		reason := s.objection(name)
		if slices.Contains(usable, name) {
			reason = "usable"
		}
		byReason[reason] = append(byReason[reason], name)
	}
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		parts = append(parts, spelled(byReason[reason])+": "+reason)
	}
	return strings.Join(parts, "; ")
}

// recovery waits for a pool's health to change, with a watch of its own. An ApiServerSource for pool updates
// would instead start the function whenever any pool's disk usage changed.
func (s *survey) recovery() *functions.Wait {
	return &functions.Wait{For: "a pool to become usable", Watch: []functions.Query{s.query}, Matters: func(hint functions.Hint) bool {
		pool, _ := functions.Decode[cstor.Pool](hint.Object)
		return pool == nil || hint.Action != functions.Updated || ailmentOf(pool) != s.ailing[pool.Name]
	}}
}
