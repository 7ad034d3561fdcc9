package rollout

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
)

const maxConcurrency = 1000

// wave is a checked Wave. Only the last has no Nodes.
type wave struct {
	Wave
	soak time.Duration
}

func compileWaves(given []Wave) (waves []wave, _ error) {
	for i, w := range given {
		path := fmt.Sprintf("spec.waves[%d]", i)
		if w.Nodes == nil && i < len(given)-1 {
			return nil, fmt.Errorf("%s has no nodes; only the last wave takes the rest", path)
		}
		soak, badSoak := parseDuration(path+".soak", w.Soak, 0)
		if err := cmp.Or(checkShare(path+".nodes", w.Nodes), checkShare(path+".concurrency", w.Concurrency), badSoak); err != nil {
			return nil, err
		}
		waves = append(waves, wave{w, soak})
	}
	switch last := len(waves) - 1; {
	case last < 0:
		return []wave{{}}, nil
	case waves[last].Nodes != nil: // Its soak is meant to come before the rest.
		return append(waves, wave{Wave: Wave{Concurrency: waves[last].Concurrency}}), nil
	default:
		return waves, nil
	}
}

func checkShare(path string, share *intstr.IntOrString) error {
	if share == nil {
		return nil
	}
	ofHundred, err := intstr.GetScaledValueFromIntOrPercent(share, 100, true)
	if err != nil || ofHundred < 1 || share.Type == intstr.String && ofHundred > 100 {
		return fmt.Errorf("%s is %.40q; write a number from 1 without quotes, or a share from 1%% to 100%%", path, share.String())
	}
	return nil
}

// WavePlan is a wave in a fleet of a known size.
type WavePlan struct {
	// Last says that the wave takes the rest. Nodes is then more than any fleet has.
	Last               bool
	Nodes, Concurrency int
	Soak               time.Duration
}

// Wave returns the wave of a number, counted from 1. Past the last, that is the last.
func (r *Rules) Wave(number, fleet int) WavePlan {
	w := r.waves[min(max(number, 1), len(r.waves))-1]
	scale := func(share *intstr.IntOrString, otherwise int) int {
		if share == nil {
			return otherwise
		}
		count, _ := intstr.GetScaledValueFromIntOrPercent(share, fleet, true) // compileWaves has checked it.
		return max(count, 1)
	}
	return WavePlan{
		Last:        w.Nodes == nil,
		Nodes:       scale(w.Nodes, math.MaxInt32),
		Concurrency: min(scale(w.Concurrency, int(r.Concurrency)), maxConcurrency),
		Soak:        w.soak,
	}
}
