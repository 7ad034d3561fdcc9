package manifests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

func TestWatchesShareASourceOnlyWhereThatIsSafe(t *testing.T) {
	widgets := functions.Kind{APIVersion: "example.com/v1", Name: "Widget", Resource: "widgets", Namespaced: true}
	gadgets := functions.Kind{APIVersion: "example.org/v1", Name: "Gadget", Resource: "gadgets", Namespaced: true}
	a, b := []string{"a"}, []string{"b"}
	for name, c := range map[string]struct {
		watches []functions.Watch
		want    []string
	}{
		"both modes": {
			[]functions.Watch{{Kind: functions.Pods, Namespaces: a}, {Kind: widgets, Namespaces: a, WithObject: true}},
			[]string{"f in a, whole: Widget Pod"},
		},
		"a cluster-scoped kind": {
			[]functions.Watch{{Kind: functions.Nodes}, {Kind: widgets, Namespaces: a}},
			[]string{"f in a: Widget Node"},
		},
		"every namespace": {
			[]functions.Watch{{Kind: widgets}, {Kind: functions.Pods}},
			[]string{"f: Widget Pod Namespace"},
		},
		"a Secret would be sent whole": {
			[]functions.Watch{{Kind: functions.Secrets, Namespaces: a}, {Kind: widgets, Namespaces: a, WithObject: true}},
			[]string{"f in a, whole: Widget", "f-secrets in a: Secret"},
		},
		"a concealed field would be sent": {
			[]functions.Watch{{Kind: functions.ConfigMaps, Namespaces: a}, {Kind: functions.Pods, Namespaces: a, WithObject: true}},
			[]string{"f in a: ConfigMap", "f-pods in a, whole: Pod"},
		},
		"a role would be wider": {
			[]functions.Watch{{Kind: widgets}, {Kind: functions.Pods, Namespaces: a}, {Kind: functions.Services, Namespaces: b}},
			[]string{"f: Widget Namespace", "f-pods in a: Pod", "f-services in b: Service"},
		},
		"an API that may be absent would stop the rest": {
			[]functions.Watch{{Kind: gadgets, Namespaces: a}, {Kind: widgets, Namespaces: a}, {Kind: functions.Pods, Namespaces: a}},
			[]string{"f in a: Gadget", "f-widgets in a: Widget Pod"},
		},
	} {
		sources, err := sourcesOf(&loaded.Function{Function: functions.Function{Name: "f"}, Declaration: functions.Declaration{
			Watches: c.watches, Chores: []functions.Chore{{Kind: widgets}}, Concealed: []functions.Field{{Kind: functions.ConfigMaps}},
		}})
		var got []string
		for _, source := range sources {
			got = append(got, describe(source))
		}
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAGroupHasAsFewSourcesAsItsKindsAllow(t *testing.T) {
	widgets := functions.Kind{APIVersion: "example.com/v1", Name: "Widget", Resource: "widgets", Namespaced: true}
	a := []string{"a"}
	for name, c := range map[string]struct {
		// watches has one for each function.
		watches []functions.Watch
		want    []string
		matches string
	}{
		"one for all namespaces takes in the others": {
			[]functions.Watch{{Kind: functions.Pods, Namespaces: a}, {Kind: functions.Nodes}, {Kind: functions.Services}, {Kind: functions.Services}},
			[]string{"g: Pod Node Service Namespace"}, "Pod/a Node/ Service/ Namespace/ Namespace/ /",
		},
		"no source is widened to more Secrets": {
			[]functions.Watch{{Kind: functions.Secrets, Namespaces: a}, {Kind: functions.Pods}},
			[]string{"g-in-6422626 in a: Secret", "g: Pod Namespace"}, "Secret/a Pod/ Namespace/ Namespace/ /",
		},
		"unless it has them all already": {
			[]functions.Watch{{Kind: functions.Secrets, Namespaces: a}, {Kind: functions.Secrets}},
			[]string{"g: Secret Namespace"}, "Secret/a Secret/ Namespace/ Namespace/ /",
		},
		"none is made for all namespaces": {
			[]functions.Watch{{Kind: functions.Pods, Namespaces: a}, {Kind: functions.Services, Namespaces: a}, {Kind: functions.Nodes}},
			[]string{"g-in-6422626 in a: Pod Service", "g-cluster: Node"}, "Pod/a Service/a Node/ /",
		},
		"an API that may be absent, and whole objects, stay apart": {
			[]functions.Watch{{Kind: widgets, Namespaces: a}, {Kind: functions.Nodes, WithObject: true}, {Kind: functions.Secrets}},
			[]string{"g-f0 in a: Widget", "g-f1, whole: Node", "g: Secret Namespace"}, "Widget/a Node/ Secret/ Namespace/ Namespace/ /",
		},
	} {
		group := loaded.Group{Name: "g"}
		for i, watch := range c.watches {
			group.Members = append(group.Members, &loaded.Function{
				Function: functions.Function{Name: fmt.Sprint("f", i)}, Declaration: functions.Declaration{Watches: []functions.Watch{watch}},
			})
		}
		sources, matches, err := Sources(group)
		var got, passed []string
		for _, source := range sources {
			got = append(got, describe(source))
		}
		for _, match := range matches {
			passed = append(passed, match.Kind+"/"+match.Namespace)
		}
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" || strings.Join(passed, " ") != c.matches {
			t.Errorf("%s: %v, and the Trigger passes %q\n%s", name, err, passed, diff)
		}
	}
}

func describe(source Source) string {
	text := source.Name
	if len(source.Namespaces) > 0 {
		text += " in " + strings.Join(source.Namespaces, ",")
	}
	if source.WithObject {
		text += ", whole"
	}
	text += ":"
	for _, resource := range source.Resources {
		text += " " + resource.Kind.Name
	}
	return text
}
