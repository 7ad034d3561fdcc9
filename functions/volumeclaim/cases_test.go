package volumeclaim_test

import (
	"os"
	"testing"

	"github.com/clusterfn/clusterfn/functions/volumeclaim"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/replay"
)

const (
	standInCRDs  = "testdata/objects/crds.yaml"
	upstreamCRDs = "cstor-cloudflow/crds/*.cstor.openebs.io.yaml"
)

var suite = replay.Suite{Function: volumeclaim.Function(), Path: "testdata", Pairs: 20}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }

// The real CRDs are the stricter, so the stand-ins serve only under -short and where those are not at hand.
func TestCasesOnAPIServer(t *testing.T) {
	strict := suite
	if os.Getenv("CLUSTERFN_UPSTREAM") != "" && !testing.Short() {
		strict.CRDs = testbed.Upstream(t, upstreamCRDs)
	}
	strict.OnAPIServer(t)
}
