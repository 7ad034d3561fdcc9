package host_test

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// group is stampers that share a process.
type group struct {
	name     string
	members  []*fixture
	settings map[string]string
	log      logBuffer
}

func newGroup(t *testing.T, size int, runtime loaded.Runtime) *group {
	t.Helper()
	testbed.Must(t, startShared())
	g := &group{name: fmt.Sprint("group-", namespaces.Add(1))}
	g.settings = map[string]string{loaded.GroupVariable: g.name, "CLUSTERFN_RUNTIME": string(runtime)}
	for range size {
		f := &fixture{t: t, namespace: fmt.Sprint("stamp-", namespaces.Add(1))}
		f.Installed = testbed.Install(t, sharedCluster, stamper(f.namespace), map[string]string{"CLUSTERFN_RUNTIME": string(runtime)})
		g.members = append(g.members, f)
		g.settings[loaded.MembersVariable] += f.namespace + ","
		g.set(f, loaded.GroupVariable, g.name)
	}
	return g
}

func (g *group) set(member *fixture, variable, value string) {
	g.settings[loaded.MemberPrefix(member.namespace)+variable] = value
}

// serve runs the group under its own account.
func (g *group) serve(t *testing.T) (url string) {
	t.Helper()
	all := loaded.Group{Name: g.name}
	for _, member := range g.members {
		all.Members = append(all.Members, member.Function)
	}
	accounts, err := sharedCluster.GrantGroup(t.Context(), all)
	testbed.Must(t, err)
	h, err := host.NewGroup(func(name string, _ config.Settings) (functions.Function, error) { return stamper(name), nil }, host.Options{
		Settings: new(config.New(g.settings, nil)), Cluster: accounts.AsFunction, Log: slog.New(slog.NewJSONHandler(&g.log, nil)),
	})
	testbed.Must(t, err)
	url, stopped, err := local.Listen(t.Context(), h)
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, stopped()) })
	return url
}

func (g *group) awaitLog(t *testing.T, pattern string, member *fixture) {
	t.Helper()
	wanted := regexp.MustCompile(fmt.Sprintf(pattern, member.namespace))
	testbed.Eventually(t, func() error {
		if log := g.log.String(); !wanted.MatchString(log) {
			return fmt.Errorf("the log does not have %s:\n%.5000s", wanted, log)
		}
		return nil
	})
}

func TestEachMemberKeepsItsAccountModeAndPauseAndStopsNoOther(t *testing.T) {
	for _, runtime := range []loaded.Runtime{loaded.Knative, loaded.Standalone} {
		t.Run(string(runtime), func(t *testing.T) {
			g := newGroup(t, 6, runtime)
			sound, reporting, paused, mistyped, unset, rightless := g.members[0], g.members[1], g.members[2], g.members[3], g.members[4], g.members[5]
			g.set(reporting, "CLUSTERFN_MODE", "report")
			testbed.Must(t, paused.Store(sharedCluster.Client).SetPaused(t.Context(), true))
			g.set(mistyped, "CLUSTERFN_MODE", "aply")
			delete(g.settings, loaded.MemberPrefix(unset.namespace)+loaded.GroupVariable)
			url := g.serve(t)
			rightless.revoke()
			for _, member := range g.members {
				testbed.Must(t, member.create("a", ""))
			}
			testbed.Ping(t, url)

			sound.awaitStamped(1)
			g.awaitLog(t, `"would change","function":"%s"`, reporting)
			g.awaitLog(t, `"would change","function":"%s"`, paused)
			g.awaitLog(t, `"cannot start.*"function":"%s".*use apply or report`, mistyped)
			g.awaitLog(t, `"cannot start.*"function":"%s".*settings are missing`, unset)
			g.awaitLog(t, `system:serviceaccount:clusterfn:%s.. cannot`, rightless)
			awaitMetric(t, url, fmt.Sprintf("clusterfn_start_failed{function=%q} 1", mistyped.namespace))
			awaitMetric(t, url, fmt.Sprintf("clusterfn_paused{function=%q} 1", paused.namespace))
			awaitMetric(t, url, fmt.Sprintf(`clusterfn_changes_total{function=%q,result="made",verb="patch"} 1`, sound.namespace))
			for i, member := range g.members[1:] {
				if member.stamped() != 0 {
					t.Errorf("member %d has written", i+1)
				}
			}
			stored, err := testbed.Typed(sharedCluster).CoreV1().ConfigMaps(sound.namespace).Get(t.Context(), "a", metav1.GetOptions{})
			testbed.Must(t, err)
			if !slices.ContainsFunc(stored.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == sound.namespace }) {
				t.Errorf("its fields are managed by %v", stored.ManagedFields)
			}
		})
	}
}

func TestAMemberWithALongerPeriodTakesEveryNthPing(t *testing.T) {
	g := newGroup(t, 2, loaded.Knative)
	often, seldom := g.members[0], g.members[1]
	g.set(seldom, "CLUSTERFN_SWEEP_PERIOD", "30m")
	url := g.serve(t)
	for i := range 3 {
		testbed.Must(t, often.create(fmt.Sprint("c-", i), ""))
		ping := events.Ping("test")
		ping.SetTime(time.Date(2026, time.January, 1, 0, 10*i+7, 0, 0, time.UTC))
		testbed.Must(t, source.Post(t.Context(), url, ping))
		often.awaitStamped(i + 1)
	}
	swept := fmt.Sprintf(`"swept","function":%q`, seldom.namespace)
	g.awaitLog(t, `"swept","function":"%s"`, seldom)
	if count := strings.Count(g.log.String(), swept); count != 1 {
		t.Errorf("three pings swept it %d times", count)
	}
}
