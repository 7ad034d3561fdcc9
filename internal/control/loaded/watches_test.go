package loaded

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/functions"
)

func TestAWatchIsLeftOutOnlyIfAnotherSendsAllItsEvents(t *testing.T) {
	secrets, infra, regcred := functions.Secrets, []string{"infra"}, []string{"regcred"}
	original := functions.Watch{Kind: secrets, Namespaces: infra, Names: regcred, WithObject: true}
	for name, c := range map[string]struct {
		other  functions.Watch
		covers bool
	}{
		"the same":         {original, true},
		"every namespace":  {functions.Watch{Kind: secrets, Names: regcred, WithObject: true}, true},
		"more names":       {functions.Watch{Kind: secrets, Namespaces: infra, Names: []string{"a", "regcred"}, WithObject: true}, true},
		"another kind":     {functions.Watch{Kind: functions.ConfigMaps, WithObject: true}, false},
		"other namespaces": {functions.Watch{Kind: secrets, Namespaces: []string{"a"}, WithObject: true}, false},
		"other names":      {functions.Watch{Kind: secrets, Names: []string{"a"}, WithObject: true}, false},
		"a selector":       {functions.Watch{Kind: secrets, Selector: "a", WithObject: true}, false},
		"fewer actions":    {functions.Watch{Kind: secrets, Only: []functions.Action{functions.Added}, WithObject: true}, false},
		"no object":        {functions.Watch{Kind: secrets}, false},
	} {
		for _, watches := range [][]functions.Watch{{original, c.other}, {c.other, original}} {
			want := slices.Clone(watches)
			if c.covers {
				want = []functions.Watch{c.other}
			}
			if diff := cmp.Diff(want, widest(watches)); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
		}
	}
}
