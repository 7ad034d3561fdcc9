package kube_test

import (
	"os"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestMain(m *testing.M) { os.Exit(testbed.OneServer{M: m}.Run()) }
