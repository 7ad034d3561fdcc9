package catalog_test

import (
	"os"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/replay"
)

func TestMain(m *testing.M) { os.Exit(testbed.OneServer{M: m}.Run()) }

var suite = replay.Suite{Path: "."}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }
func TestCasesOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }
