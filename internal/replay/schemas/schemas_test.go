package schemas_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

// lacks returns the first place at which ours refuses what theirs takes.
func lacks(ours, theirs *schemas.Shape, path string) string {
	switch {
	case theirs == nil || strings.Count(path, "openAPIV3Schema.") > 0 && strings.Count(path, ".") > 7: // A CRD's schema has no end.
		return ""
	case ours == nil:
		return path
	case len(ours.Types()) == 5 && ours.Names() == nil: // It takes anything.
		return ""
	case !slices.ContainsFunc(theirs.Types(), func(taken schemas.Type) bool { return slices.Contains(ours.Types(), taken) }):
		return fmt.Sprint(path, " as ", theirs.Types())
	}
	for _, name := range theirs.Names() {
		if place := lacks(ours.Field(name), theirs.Field(name), path+"."+name); place != "" {
			return place
		}
	}
	if item := theirs.Item(); item != nil && len(item.Types()) < 5 {
		return lacks(ours.Item(), item, path+".*")
	}
	return ""
}

func TestSlowEveryKindAndFieldOfARealServerIsKnownOffline(t *testing.T) {
	testbed.SkipIfShort(t, "it reads every schema of an API server")
	cluster, err := deployed.Connect(testbed.Start(t).Admin, "sandbox")
	testbed.Must(t, err)
	served, err := cluster.Discovery.ServerPreferredResources()
	testbed.Must(t, err)
	compared := 0
	for _, list := range served {
		version, _ := schema.ParseGroupVersion(list.GroupVersion)
		for _, resource := range list.APIResources {
			if !slices.Contains(resource.Verbs, "watch") {
				continue
			}
			kind := functions.Kind{APIVersion: version.String(), Name: resource.Kind, Resource: resource.Name}
			var theirs *schemas.Shape
			testbed.Eventually(t, func() error { // A server that has just started publishes these one by one.
				if theirs, err = cluster.Shape(t.Context(), kind); theirs == nil {
					return fmt.Errorf("%s has no schema: %w", kind.Name, err)
				}
				return nil
			})
			if place := lacks(schemas.BuiltIn(kind), theirs, kind.Name); place != "" {
				t.Errorf("the built-in schemas lack %s", place)
			}
			compared++
		}
	}
	if compared < 50 {
		t.Errorf("only %d kinds were compared", compared)
	}
}
