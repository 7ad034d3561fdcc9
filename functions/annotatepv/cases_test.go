package annotatepv_test

import (
	"testing"

	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/replay"
)

var suite = replay.Suite{Function: annotatepv.Function(), Path: "testdata", Pairs: 20}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }
func TestCasesOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }
