package main

import (
	"testing"

	"github.com/clusterfn/clusterfn/replay"
)

var suite = replay.Suite{Function: function, Path: ".", Pairs: 20}

func TestInMemory(t *testing.T)    { suite.InMemory(t) }
func TestUnderFaults(t *testing.T) { suite.UnderFaults(t) }
func TestOnAPIServer(t *testing.T) { suite.OnAPIServer(t) }
