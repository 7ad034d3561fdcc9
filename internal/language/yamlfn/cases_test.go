package yamlfn_test

import (
	"os"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/replay"
)

func TestMain(m *testing.M) { os.Exit(testbed.OneServer{M: m}.Run()) }

func eachSuite(t *testing.T, run func(replay.Suite, *testing.T)) {
	t.Helper()
	for name, path := range map[string]string{"format": "testdata", "examples": examples} {
		t.Run(name, func(t *testing.T) { run(replay.Suite{Path: path}, t) })
	}
}

func TestCasesInMemory(t *testing.T)    { eachSuite(t, replay.Suite.InMemory) }
func TestCasesUnderFaults(t *testing.T) { eachSuite(t, replay.Suite.UnderFaults) }
func TestCasesOnAPIServer(t *testing.T) { eachSuite(t, replay.Suite.OnAPIServer) }
