// Command retain-volumes keeps the disk of every volume that is labelled precious.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

const precious = "example.com/precious"

var volumes = functions.Kind{APIVersion: "v1", Name: "PersistentVolume", Resource: "persistentvolumes"}

var function = functions.Function{
	Name:    "retain-volumes",
	Summary: "Keeps the disks of precious volumes",
	Declare: func(config.Settings) (functions.Declaration, error) {
		return functions.Declaration{
			Chores:      []functions.Chore{{Kind: volumes, Selector: precious, Decide: decide}},
			Watches:     []functions.Watch{{Kind: volumes, Selector: precious}},
			Permissions: []functions.Permission{volumes.Allow("patch")},
		}, nil
	},
}

func decide(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	volume, err := functions.Subject[corev1.PersistentVolume](ctx, view)
	if volume == nil || volume.Labels[precious] != "true" {
		return functions.Skip("not labelled as precious", ""), err
	}
	// A patch that changes nothing is dropped, so a retained volume costs no write.
	return functions.Do(functions.Patch(volumes, volume, "retain the disk", func(v *corev1.PersistentVolume) {
		v.Spec.PersistentVolumeReclaimPolicy = corev1.PersistentVolumeReclaimRetain
	})), nil
}

func main() { cli.Main(function) }
