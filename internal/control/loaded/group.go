package loaded

import (
	"cmp"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

const (
	// GroupVariable is the setting that names a function's group.
	GroupVariable = "CLUSTERFN_GROUP"
	// MembersVariable lists a group's functions for its process.
	MembersVariable = "CLUSTERFN_MEMBERS"
	// MaxMembers keeps a group's pod within what Kubernetes and its memory limit allow.
	MaxMembers = 100
)

// MemberPrefix comes before each of a member's variables, in the environment of its group's process.
func MemberPrefix(member string) string { return member + "." }

// Group is the unit that is deployed: one process, with one way in for its events. A function that is in no group is
// a group of one, under its own name.
type Group struct {
	Name string
	// Members are never none. They agree on the namespace and the runtime.
	Members []*Function
}

// PodRights are those of a shared group's own account: to act as each member, and to note its open work.
func (g Group) PodRights() []functions.Permission {
	rights := []functions.Permission{functions.ServiceAccounts.Allow("impersonate").In(g.Namespace()).Named(g.Names()...)}
	if !g.Standalone() {
		rights = append(rights, functions.ConfigMaps.Allow("get", "create", "patch").In(g.Namespace()).Named(g.Store(nil).Ref().Name))
	}
	return rights
}

// Alone returns a function's group of one.
func Alone(f *Function) Group { return Group{f.Name, []*Function{f}} }

// Shared reports whether the group has a name, and so an account, of its own.
func (g Group) Shared() bool { return g.Name != g.Members[0].Name }

// Namespace is where the group runs.
func (g Group) Namespace() string { return g.Members[0].Namespace }

// Standalone reports whether the group runs without Knative.
func (g Group) Standalone() bool { return g.Members[0].Runtime == Standalone }

// SweepPeriod is the time between the group's pings: the shortest of its members' periods.
func (g Group) SweepPeriod() time.Duration {
	return slices.MinFunc(g.Members, func(a, b *Function) int { return cmp.Compare(a.SweepPeriod, b.SweepPeriod) }).SweepPeriod
}

// Names are those of the members.
func (g Group) Names() (names []string) {
	for _, member := range g.Members {
		names = append(names, member.Name)
	}
	return names
}

// Store returns the ConfigMap in which the group's processes note their open work.
func (g Group) Store(cluster kube.Client) state.Store {
	return state.Store{Cluster: cluster, Namespace: g.Namespace(), Function: g.Name}
}
