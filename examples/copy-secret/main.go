// Command copy-secret gives every namespace that is labelled for it a copy of one Secret, and keeps the copies in step.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

const wantsCopy = "example.com/pull-secret"

var original = functions.Secrets.Ref("infra", "regcred")

var function = functions.Function{Name: "copy-secret", Declare: func(config.Settings) (functions.Declaration, error) {
	copies := functions.ChildKind{Kind: functions.Secrets, Exclusive: []string{"data"}}
	return functions.Declaration{
		Chores: []functions.Chore{{Kind: functions.Namespaces, Selector: wantsCopy, Decide: decide, Children: []functions.ChildKind{copies}}},
		Watches: []functions.Watch{
			{Kind: functions.Namespaces, Selector: wantsCopy},
			{Kind: functions.Secrets, Namespaces: []string{original.Namespace}, Route: functions.ToEverything},
			{Kind: functions.Secrets, Selector: "clusterfn.dev/function=copy-secret", Route: functions.ToOwner(functions.Namespaces)},
		},
	}, nil
}}

func decide(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	namespace, err := functions.Subject[corev1.Namespace](ctx, view)
	if namespace == nil || namespace.Labels[wantsCopy] != "true" || key.Name == original.Namespace {
		return functions.Keep(), err // No copy is wanted here, so the host prunes any that it made.
	}
	secret, err := functions.Get[corev1.Secret](ctx, view, original)
	if secret == nil {
		return functions.Hold("OriginalMissing", "There is no %s, so the copy stays as it is. Create it", original), err
	}
	copied := &corev1.Secret{Type: secret.Type, Data: secret.Data}
	copied.Name = original.Name
	return functions.Keep(functions.Want(functions.Secrets, copied, "copy "+original.String())).RestingOn(functions.Secrets, secret), nil
}

func main() { cli.Main(function) }
