// Package annotatepv hands volumes that an in-tree plugin provisioned to their CSI driver,
// by rewriting the annotation pv.kubernetes.io/provisioned-by.
package annotatepv

import (
	"context"
	_ "embed" // For the shipped settings.

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

// The file is not named settings.env, since func's s2i builder leaves out every path that has .env in it.
//
//go:embed settings.txt
var shippedSettings string

// Function returns annotate-pv.
func Function() functions.Function {
	return functions.Function{
		Name:     "annotate-pv",
		Summary:  "Re-annotates PersistentVolumes after CSI migration",
		Image:    "ko://github.com/clusterfn/clusterfn/cmd/annotate-pv",
		Settings: shippedSettings,
		Declare:  declare,
	}
}

func declare(from config.Settings) (functions.Declaration, error) {
	s, err := readSettings(from)
	return functions.Declaration{
		Chores: []functions.Chore{{Kind: functions.PersistentVolumes, Decide: s.decide}},
		Watches: []functions.Watch{
			{Kind: functions.PersistentVolumes, WithObject: true, Only: []functions.Action{functions.Added, functions.Updated}, Route: s.routeVolume},
			{Kind: functions.CSIDrivers, Only: []functions.Action{functions.Added}, Route: s.routeDriver},
		},
		Permissions:  []functions.Permission{functions.PersistentVolumes.Allow("patch"), functions.CSIDrivers.Allow("get")},
		Invariant:    s.checkWrite,
		Contradicts:  s.contradicts,
		OlderSchemas: true,
	}, err
}

// routeVolume drops an event whose payload shows a volume that no mapping applies to, which saves an API read.
func (s settings) routeVolume(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	payload, _ := functions.Decode[struct {
		Metadata struct {
			Annotations       map[string]string `json:"annotations"`
			DeletionTimestamp string            `json:"deletionTimestamp"`
		} `json:"metadata"`
	}](hint.Object)
	if payload == nil {
		return []functions.Ref{hint.Ref}, nil
	}
	annotations := payload.Metadata.Annotations
	mayLeak := payload.Metadata.DeletionTimestamp != "" && s.concerns(annotations)
	if !mayLeak && s.rewriteFor(annotations) == nil && s.undeletableUnder(annotations) == nil {
		return nil, nil
	}
	return []functions.Ref{hint.Ref}, nil
}

// routeDriver starts a sweep when a mapped CSIDriver is created, since any number of volumes may be held for
// it.
func (s settings) routeDriver(_ context.Context, _ functions.View, hint functions.Hint) ([]functions.Ref, error) {
	for _, m := range s.all() {
		if m.driver == hint.Ref.Name {
			return []functions.Ref{functions.Everything()}, nil
		}
	}
	return nil, nil
}
