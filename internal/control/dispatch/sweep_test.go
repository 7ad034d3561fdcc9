package dispatch_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

func TestASweepReadsWhatIsSharedOnceAPageAndOutlivesAPanic(t *testing.T) {
	g := newRig(t, 600, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if c.Data == nil {
			_, _ = view.Shared().Get(ctx, functions.ConfigMaps.Ref("default", "shared"))
		}
		if c.Name == "c0300" {
			panic("one bad object")
		}
		return stamp(ctx, view, c)
	})
	g.onWrite = func(kube.Request) error {
		g.pass(10 * time.Millisecond)
		return nil
	}
	g.ping()
	g.want(activity.Swept, "600, 599 changed, 1 failed")
	g.want(activity.Found, "Failed")
	if len(g.gets) > 20 {
		t.Errorf("it read %v", g.gets)
	}
}

func TestAFloodOfPingsGetsThreeSweepsAndThenOneEveryTenSeconds(t *testing.T) {
	g := newRig(t, 3, leaveAlone)
	start := g.clock()
	for range 350 {
		g.ping()
		g.pass(100 * time.Millisecond)
	}
	g.drain() // The last pings are put off, and not lost.
	var got []float64
	for _, swept := range g.ofType(activity.Swept) {
		got = append(got, swept.Summary.Started.Sub(start).Seconds())
	}
	if want := []float64{0, 0, 0, 10, 20, 30, 40}; !slices.Equal(got, want) {
		t.Errorf("sweeps started at %v s, want %v", got, want)
	}
}

// afterRead is a cluster that calls a function after each read of one object.
type afterRead struct {
	*rig
	call func()
}

func (a afterRead) Get(ctx context.Context, ref functions.Ref) (functions.Object, error) {
	defer a.call()
	return a.rig.Get(ctx, ref)
}

func TestAPingWhileASweepReadsItsStateBringsAnother(t *testing.T) {
	g := newRig(t, 2, leaveAlone)
	g.Cluster = afterRead{g, sync.OnceFunc(func() { g.Sweep(t.Context(), dispatch.CausePing) })}
	g.restart()
	g.ping()
	g.want(activity.Swept, "2 2")
}

func TestAPingDuringASweepBringsAnother(t *testing.T) {
	var g *rig
	g = newRig(t, 2, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		if g.decisions <= 2 {
			g.Sweep(t.Context(), dispatch.CausePing)
		}
		return functions.Plan{}
	})
	g.ping()
	g.want(activity.Swept, "2 2")
}

func TestAnEventOvertakesASweepAndAStreamOfThemDoesNotStopIt(t *testing.T) {
	last := functions.ConfigMaps.Ref("default", "c0099")
	var g *rig
	g = newRig(t, 100, func(context.Context, functions.View, *corev1.ConfigMap) functions.Plan {
		if len(g.ofType(activity.Swept)) == 0 && g.decisions < 5000 {
			g.announce(last)
		}
		return functions.Plan{}
	})
	g.ping()
	if passes := g.ofType(activity.Visited); passes[1].Key != last || len(passes) >= 5000 {
		t.Errorf("the second of %d passes was for %s", len(passes), passes[1].Key)
	}
	g.want(activity.Swept, "100")
}

func TestASweepReachesAKeyThatWaits(t *testing.T) {
	g := newRig(t, 1, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if view.Sweeping() {
			return stamp(ctx, view, c)
		}
		return watching(nil)(ctx, view, c)
	})
	g.deliver()
	g.ping()
	g.want(activity.Changed, "c0000")
}

func TestASweepAnnouncesItsFirstChanges(t *testing.T) {
	g := newRig(t, 30, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		return functions.Do(stamp(ctx, view, c).Changes[0].Announced("Stamped"))
	})
	g.ping()
	g.wantEvents(10)
}

// laterPages notes how many changes had been made when each of a list's later pages was asked for.
type laterPages struct {
	*rig
	after []int
}

func (l *laterPages) List(ctx context.Context, query functions.Query, token string) (kube.Page, error) {
	if token != "" {
		l.after = append(l.after, len(l.ofType(activity.Changed)))
	}
	return l.rig.List(ctx, query, token)
}

func TestASweepAsksForTheNextPageShortlyBeforeThisOneIsDone(t *testing.T) {
	g := newRig(t, kube.PageSize+10, stamp)
	pages := &laterPages{rig: g}
	g.Cluster = pages
	g.restart()
	g.ping()
	if len(pages.after) != 1 || pages.after[0] >= kube.PageSize || pages.after[0] < kube.PageSize/2 {
		t.Errorf("the second page was read after %v changes", pages.after)
	}
}

func TestASweepOfLargeObjectsHoldsOnePage(t *testing.T) {
	g := newRig(t, kube.PageSize+10, stamp)
	g.patch(firstKey, `{"binaryData":{"large":"`+strings.Repeat("AAAA", 300_000)+`"}}`)
	pages := &laterPages{rig: g}
	g.Cluster = pages
	g.restart()
	g.ping()
	if !slices.Equal(pages.after, []int{kube.PageSize}) {
		t.Errorf("the second page was read after %v changes", pages.after)
	}
}

func TestASweepGoesOnWithoutAPassThatHangs(t *testing.T) {
	var g *rig
	g = newRig(t, 3, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
		if g.decisions == 1 { // Other workers do the rest meanwhile.
			g.work()
			g.want(activity.Swept, "")
			g.pass(time.Minute)
			g.work()
			g.want(activity.Swept, "3, 2 changed, 1 waiting")
		}
		return stamp(ctx, view, c)
	})
	g.ping()
	g.drain()
	g.want(activity.Changed, "c0000 c0001 c0002")
}

func TestAPageDoesNotUndoAnEventThatHasOvertakenIt(t *testing.T) {
	var g *rig
	g = newRig(t, 2, func(_ context.Context, _ functions.View, c *corev1.ConfigMap) functions.Plan {
		if g.decisions == 1 {
			g.patch(secondKey, `{"data": {"withdrawn": "yes"}}`)
			g.announce(secondKey)
		}
		if c.Data != nil {
			return functions.Keep()
		}
		return functions.Keep(functions.Want(functions.Secrets, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: c.Name}}, ""))
	})
	g.ping()
	g.want(activity.Changed, "c0000")
}

func TestTheKeysOfAPageShareARecentReadOfTheirChildrensInput(t *testing.T) {
	input := functions.ConfigMaps.Ref("default", "input")
	for name, test := range map[string]struct {
		perKey time.Duration
		keep   bool
		reads  int
	}{
		"quick writes of children": {keep: true, reads: 1},
		"slow ones":                {keep: true, perKey: 60 * time.Millisecond, reads: 5},
		"any other change":         {reads: 5},
	} {
		t.Run(name, func(t *testing.T) {
			var g *rig
			g = newRig(t, 5, func(ctx context.Context, view functions.View, c *corev1.ConfigMap) functions.Plan {
				g.pass(test.perKey)
				stored, _ := g.stored.Get(ctx, input)
				read, _ := functions.Decode[corev1.ConfigMap](stored)
				plan := stamp(ctx, view, c)
				if test.keep {
					plan = functions.Keep(functions.Want(functions.Secrets, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: c.Name}}, ""))
				}
				return plan.RestingOn(functions.ConfigMaps, read)
			})
			g.must(g.stored.Write(t.Context(), kube.RequestFor(create(input.Name))))
			g.ping()
			if reads := slices.DeleteFunc(g.gets, func(name string) bool { return name != input.Name }); len(reads) != test.reads {
				t.Errorf("the input was read %d times, want %d", len(reads), test.reads)
			}
		})
	}
}
