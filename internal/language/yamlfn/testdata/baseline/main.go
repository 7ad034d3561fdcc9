// Command baseline is two of the examples in Go, with the same rights and requests, for the benchmarks.
package main

import (
	"context"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
)

var original = functions.Secrets.Ref("infra", "regcred")

func main() {
	name, chore := "retain-volumes", functions.Chore{Kind: functions.PersistentVolumes, Selector: "example.com/precious=true", Decide: retain}
	if strings.Contains(os.Getenv("CLUSTERFN_FUNCTION_FILE"), "copy-pull-secret") {
		name, chore = "copy-pull-secret", functions.Chore{
			Kind: functions.Namespaces, Selector: "example.com/pull-secret=true", Decide: copySecret,
			Children: []functions.ChildKind{{Kind: functions.Secrets, Names: []string{original.Name}, Exclusive: []string{"data"}}},
		}
	}
	host.Main(functions.Function{Name: name, Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{Chores: []functions.Chore{chore}}, nil
	}})
}

func retain(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	volume, err := functions.Subject[corev1.PersistentVolume](ctx, view)
	if volume == nil || volume.Labels["example.com/precious"] != "true" {
		return functions.Plan{}, err
	}
	return functions.Do(functions.Patch(functions.PersistentVolumes, volume, "retain the disk", func(v *corev1.PersistentVolume) {
		v.Spec.PersistentVolumeReclaimPolicy = corev1.PersistentVolumeReclaimRetain
	})), nil
}

func copySecret(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
	namespace, err := functions.Subject[corev1.Namespace](ctx, view)
	if namespace == nil || namespace.Labels["example.com/pull-secret"] != "true" || key.Name == original.Namespace {
		return functions.Keep(), err
	}
	secret, err := functions.Get[corev1.Secret](ctx, view.Shared(), original)
	if secret == nil {
		return functions.Plan{}, err
	}
	copied := &corev1.Secret{Type: secret.Type, Data: secret.Data}
	copied.Name = original.Name
	return functions.Keep(functions.Want(functions.Secrets, copied, "copy it")).RestingOn(functions.Secrets, secret), nil
}
