package objects_test

import (
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

func TestStandIns(t *testing.T) {
	concealer := objects.Concealer{ForReplay: true, Fields: []functions.Field{{Kind: functions.ConfigMaps, Path: "data.*"}}}
	for _, c := range []struct {
		kind         functions.Kind
		object, want string
	}{
		{functions.Secrets, `{"data":{"a":"eA==","b":"eQ==","c":"eA=="}}`, `{"data":{"a":"IA==","b":"IAk=","c":"IA=="}}`},
		{functions.Secrets, `{"data":{"a":"eA=="},"stringData":{"a":"y","b":"x"}}`, `{"data":{"a":"IAk=","b":"IA=="}}`},
		{functions.Secrets, `{"data":"malformed","stringData":["malformed"]}`, `{}`},
		{functions.ConfigMaps, `{"data":{"a":"eQ==","b":"x","c":"eQ==","d":{"not":"text"}}}`, `{"data":{"a":"concealed-1","b":"concealed-2","c":"concealed-1"}}`},
	} {
		tree, err := objects.Parse([]byte(c.object))
		if err != nil {
			t.Fatal(err)
		}
		if concealer.Conceal(tree, c.kind); string(objects.JSON(tree)) != c.want {
			t.Errorf("%s became %s, want %s", c.object, objects.JSON(tree), c.want)
		}
	}
}
