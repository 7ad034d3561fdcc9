package policy_test

import (
	"os"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/replay"
)

func TestMain(m *testing.M) { os.Exit(testbed.OneServer{M: m}.Run()) }

// Every run of a case checks each write against the limit and the notice, so the explorer shows that no crash and no
// second replica gets past either.
var suite = replay.Suite{Path: "testdata", Pairs: 20}

func TestCasesInMemory(t *testing.T)    { suite.InMemory(t) }
func TestCasesUnderFaults(t *testing.T) { suite.UnderFaults(t) }
func TestCasesOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }
