package children_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/replay"
)

var (
	parents = functions.Kind{APIVersion: "example.com/v1", Name: "Parent", Resource: "parents", Namespaced: true}
	widgets = functions.Kind{APIVersion: "example.com/v1", Name: "Widget", Resource: "widgets", Namespaced: true}
)

// parent spells out the plan that the function returns for it.
type parent struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Warn     string `json:"warn"`
		Fail     string `json:"fail"`
		Children []struct {
			Object   unstructured.Unstructured `json:"object"`
			Lifetime functions.Lifetime        `json:"lifetime"`
			Leave    bool                      `json:"leave"`
		} `json:"children"`
	} `json:"spec"`
}

var childKinds = []functions.ChildKind{
	{Kind: functions.ConfigMaps, Elsewhere: true},
	{Kind: functions.ServiceAccounts, CreateOnly: true},
	{Kind: widgets, Exclusive: []string{"spec.locked"}},
}

func decide(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	p, err := functions.Subject[parent](ctx, view)
	if p == nil || p.Labels["kept"] == "" {
		return functions.Keep(), err
	}
	var wanted []functions.Child
	for _, stated := range p.Spec.Children {
		kind := functions.Secrets // It is not declared.
		if i := slices.IndexFunc(childKinds, func(c functions.ChildKind) bool { return c.Kind.Name == stated.Object.GetKind() }); i >= 0 {
			kind = childKinds[i].Kind
		}
		child := functions.Want(kind, &stated.Object, "keep it")
		if stated.Leave {
			child = functions.Leave(child.Target)
		}
		wanted = append(wanted, child.With(stated.Lifetime))
	}
	plan := functions.Keep(wanted...)
	if p.Spec.Warn != "" {
		plan.Findings = append(plan.Findings, functions.Warn("Held", "%s", p.Spec.Warn))
	}
	if p.Spec.Fail != "" {
		err = errors.New(p.Spec.Fail)
	}
	return plan, err
}

var function = functions.Function{Name: "keeper", Declare: func(config.Settings) (functions.Declaration, error) {
	return functions.Declaration{
		Chores: []functions.Chore{{Kind: parents, Selector: "kept", Decide: decide, Children: childKinds}},
		Watches: []functions.Watch{
			{Kind: parents, Selector: "kept"},
			{Kind: functions.ConfigMaps, Route: functions.ToOwnerAnywhere(parents)},
			{Kind: functions.ServiceAccounts, Route: functions.ToOwner(parents)},
			{Kind: widgets, WithObject: true, Route: functions.ToOwner(parents)},
		},
	}, nil
}}

var suite = replay.Suite{Function: function, Path: "testdata", Pairs: 20}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }
func TestCasesOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }
