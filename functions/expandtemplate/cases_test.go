package expandtemplate_test

import (
	"testing"

	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/replay"
)

const example = "../../examples/expand-template"

var suite = replay.Suite{Function: expandtemplate.Function(), Path: "testdata", Pairs: 20}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }
func TestCasesOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }

func TestSlowCasesOnUpstreamCRDs(t *testing.T) {
	upstream := suite
	upstream.CRDs = testbed.Upstream(t, "byoh/crds/*.yaml")
	upstream.OnAPIServer(t)
}

func TestExample(t *testing.T) { replay.Suite{Function: suite.Function, Path: example}.InMemory(t) }
