package noderollout_test

import (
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
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }
