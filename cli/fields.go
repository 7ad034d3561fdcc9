package cli

import (
	"context"
	"slices"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// schemaPatience bounds a request for a schema, since manifests may well run where its kubeconfig's cluster is out of reach.
const schemaPatience = 10 * time.Second

// checkFields refuses a function in YAML that has a field which its kind lacks. The cluster has the last word.
func (c *connectionFlags) checkFields(function functionfile.Choice, settings settingsfile.File) error {
	_, err := c.check(function, settings, fieldcheck.Sources{Cluster: c.shape})
	return err
}

// checkFieldsAmong is checkFields for objects from files. The cluster is asked only about a kind that it has supplied.
func (c *connectionFlags) checkFieldsAmong(inputs []*objects.Tree, function functionfile.Choice, settings settingsfile.File) (*fieldcheck.Checked, error) {
	return c.check(function, settings, fieldcheck.Sources{Objects: inputs, Cluster: func(kind functions.Kind) (*schemas.Shape, error) {
		isSame := func(unknown functions.Kind) bool { return unknown.GroupKind() == kind.GroupKind() }
		if !slices.ContainsFunc(function.File.UnknownKinds(nil), isSame) {
			return nil, fieldcheck.ErrNoCRD
		}
		return c.shape(kind)
	}})
}

func (c *connectionFlags) check(function functionfile.Choice, settings settingsfile.File, sources fieldcheck.Sources) (*fieldcheck.Checked, error) {
	checked, err := function.CheckFields(settings, sources)
	if err != nil || checked == nil {
		return nil, err
	}
	for _, remark := range checked.Remarks {
		warn(c.command, "%s", remark)
	}
	return checked, nil
}

func (c *connectionFlags) shape(kind functions.Kind) (*schemas.Shape, error) {
	cluster, err := c.Connect()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(c.command.Context(), schemaPatience)
	defer cancel()
	return cluster.Shape(ctx, kind)
}
