package functions_test

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

func declare(from config.Settings) (functions.Declaration, error) {
	var settings struct {
		PoolName string `split_words:"true" default:"general"` // CLUSTERFN_POOL_NAME
	}
	if err := from.Decode(&settings); err != nil {
		return functions.Declaration{}, err
	}
	inPool := labels.Set{"example.com/pool": settings.PoolName}.String()
	return functions.Declaration{
		Chores:      []functions.Chore{{Kind: functions.Nodes, Selector: inPool, Decide: decide}},
		Watches:     []functions.Watch{{Kind: functions.Nodes, Selector: inPool}},
		Permissions: []functions.Permission{functions.Nodes.Allow("patch")},
	}, nil
}

func decide(context.Context, functions.View, functions.Ref) (functions.Plan, error) {
	return functions.Skip("an example", ""), nil
}

// A function reads its settings as it declares itself, so what it watches can follow from them.
func ExampleFunction_settings() {
	function := functions.Function{Name: "pools", Declare: declare}

	declaration, err := function.Declare(config.New(map[string]string{"CLUSTERFN_POOL_NAME": "gpu"}, nil))
	fmt.Println(declaration.Chores[0].Selector, err)
	// Output: example.com/pool=gpu <nil>
}
