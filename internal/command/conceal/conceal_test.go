package conceal_test

import (
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/conceal"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

func TestStandIns(t *testing.T) {
	function := &loaded.Function{Declaration: functions.Declaration{
		Concealed: []functions.Field{{Kind: functions.ConfigMaps, Path: "data.*"}},
		Plain:     []functions.Field{{Kind: functions.Secrets, Path: "metadata.annotations.team"}},
	}}
	concealer := conceal.Concealer{Function: function, ForReplay: true}
	for _, c := range []struct {
		kind         functions.Kind
		object, want string
	}{
		{functions.Secrets, `{"data":{"a":"eA==","b":"eQ==","c":"eA=="}}`, `{"data":{"a":"IA==","b":"IAk=","c":"IA=="}}`},
		{functions.Secrets, `{"data":{"a":"eA=="},"stringData":{"a":"y","b":"x"}}`, `{"data":{"a":"IAk=","b":"IA=="}}`},
		{functions.Secrets, `{"data":"malformed","stringData":["malformed"]}`, `{}`},
		{functions.ConfigMaps, `{"data":{"a":"eQ==","b":"x","c":"eQ==","d":{"not":"text"}}}`, `{"data":{"a":"concealed-1","b":"concealed-2","c":"concealed-1"}}`},
		{functions.Secrets, `{"metadata":{"annotations":{"team":"web","tool":"x"}}}`, `{"metadata":{"annotations":{"team":"web","tool":"concealed-2"}}}`},
		{
			functions.Pods, `{"kind":"Pod","metadata":{"name":"a","labels":{"b":"c"},"annotations":{"clusterfn.dev/concealed":"broken"}},"spec":{"d":"e"}}`,
			`{"kind":"Pod","metadata":{"annotations":{"clusterfn.dev/concealed":"broken"},"name":"a"}}`,
		},
	} {
		tree, err := objects.Parse([]byte(c.object))
		if err != nil {
			t.Fatal(err)
		}
		concealer.ConcealStored(c.kind, tree, tree)
		if string(objects.JSON(tree)) != c.want {
			t.Errorf("%s became %s, want %s", c.object, objects.JSON(tree), c.want)
		}
	}
}
