package preview

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
)

func labelled(number int, colour string) functions.Change {
	meta := metav1.ObjectMeta{Namespace: "default", Name: fmt.Sprint("c", number), Labels: map[string]string{"colour": colour}}
	return functions.Create(functions.ConfigMaps, &corev1.ConfigMap{ObjectMeta: meta}, "")
}

func TestAnOverlayListsWhatTheSameWritesWouldLeave(t *testing.T) {
	if err := cmp.Or(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "20")); err != nil {
		t.Fatal(err)
	}
	below := memory.New(time.Now)
	for number := 0; number < 1200; number += 2 {
		if _, err := below.Write(t.Context(), kube.RequestFor(labelled(number, "red"))); err != nil {
			t.Fatal(err)
		}
	}
	red := func(cluster kube.Client) (names []string) {
		for page, err := range kube.Pages(t.Context(), cluster, functions.Query{Kind: functions.ConfigMaps, Labels: "colour=red"}) {
			if err != nil {
				t.Fatal(err)
			}
			for _, item := range page.Items {
				names = append(names, kube.MetaOf(item).Name)
			}
		}
		return names
	}
	untouched := red(below)

	rapid.Check(t, func(rt *rapid.T) {
		direct := below.Clone(time.Now)
		overlay, _ := newOverlay(below, nil)
		for range rapid.IntRange(0, 700).Draw(rt, "writes") {
			change := labelled(rapid.IntRange(0, 1300).Draw(rt, "name"), rapid.SampledFrom([]string{"red", "blue"}).Draw(rt, "colour"))
			change.Verb = rapid.SampledFrom([]functions.Verb{functions.VerbCreate, functions.VerbPatch, functions.VerbDelete}).Draw(rt, "verb")
			_, want := direct.Write(t.Context(), kube.RequestFor(change))
			if _, got := overlay.Write(t.Context(), kube.RequestFor(change)); kube.Code(got) != kube.Code(want) {
				rt.Fatalf("%s %s: got %v, want %v", change.Verb, change.Target, got, want)
			}
		}
		if got, want := red(overlay), red(direct); !slices.Equal(got, want) || !slices.Equal(red(below), untouched) {
			rt.Fatalf("got %v\nwant %v", got, want)
		}
	})
}
