package nodemaintenance_test

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const upstreamCRDs = "maintenance/crds/*.yaml"

func readCRD(t *testing.T, path string) apiextensionsv1.CustomResourceDefinitionSpec {
	trees, err := objects.ReadFile(path, textfile.MiB)
	testbed.Must(t, err)
	crd, err := functions.Decode[apiextensionsv1.CustomResourceDefinition](objects.JSON(trees[0]))
	testbed.Must(t, err)
	return crd.Spec
}

func TestSlowCRDsDifferFromUpstreamOnlyInWordsAndColumns(t *testing.T) {
	for _, path := range testbed.Upstream(t, upstreamCRDs) {
		if diff := cmp.Diff(readCRD(t, path), readCRD(t, filepath.Join("crds", filepath.Base(path))),
			cmpopts.IgnoreFields(apiextensionsv1.JSONSchemaProps{}, "Description"),
			cmpopts.IgnoreFields(apiextensionsv1.ValidationRule{}, "Message"),
			cmpopts.IgnoreFields(apiextensionsv1.CustomResourceDefinitionVersion{}, "AdditionalPrinterColumns"),
		); diff != "" {
			t.Errorf("%s (-upstream +ours):\n%s", filepath.Base(path), diff)
		}
	}
}

func TestSlowTakeoverUnderUpstreamCRDs(t *testing.T) {
	takeover := suite
	takeover.Path, takeover.CRDs = "testdata/peer", testbed.Upstream(t, upstreamCRDs)
	takeover.OnAPIServer(t)
}
