package noderollout_test

import (
	"os"
	"testing"

	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/replay"
)

var suite = replay.Suite{
	Function: noderollout.Function(), Path: "testdata", Pairs: 20,
	CRDs: []string{"../nodemaintenance/crds/maintenance.nvidia.com_nodemaintenances.yaml"},
}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }

// All schedules take over ten minutes of processor time, which CI does not have.
func TestCasesUnderFaults(t *testing.T) {
	sampled := suite
	if os.Getenv("CLUSTERFN_SAMPLE_FAULTS") != "" {
		sampled.Sample = 200
	}
	sampled.UnderFaults(t)
}
