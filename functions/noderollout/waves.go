package noderollout

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
)

// beginRound starts the waves afresh for a new version.
func (d *decision) beginRound() {
	if d.status.Version == d.rules.Version {
		return
	}
	round := rollout.Round{Version: d.rules.Version, Wave: 1}
	if d.status.Version != "" { // After a rollback, nodes have this version's mark from long ago.
		round.RoundStart = metav1.NewTime(d.now)
	}
	d.status.Round = round
}

func (d *decision) wave() rollout.WavePlan {
	return d.rules.Wave(d.status.Wave, d.status.Totals().Nodes)
}

// limit is how many nodes may be in work at once. The first of a version goes alone, so that a bad one costs one node.
func (d *decision) limit() int {
	wave := d.wave()
	if d.status.Rolled == 0 {
		return 1
	}
	return min(wave.Concurrency, wave.Nodes-(d.status.Rolled-d.status.RolledBeforeWave))
}

// advanceWave begins the soak of a wave whose nodes are done, and the next wave after that.
func (d *decision) advanceWave() {
	wave := d.wave()
	rolled := d.status.Rolled - d.status.RolledBeforeWave
	if rolled < wave.Nodes && (rolled <= 0 || !d.finished()) {
		d.status.SoakStart = metav1.Time{}
		return
	}
	d.status.SoakStart = cmp.Or(d.status.SoakStart, metav1.NewTime(d.now))
	if !d.passed(d.soakEnd()) {
		return
	}
	d.status.SoakStart, d.status.RolledBeforeWave = metav1.Time{}, d.status.Rolled
	if !wave.Last {
		d.status.Wave++
	}
}

func (d *decision) soakEnd() time.Time { return d.status.SoakStart.Add(d.wave().Soak) }

// finished reports whether every node is done or skipped.
func (d *decision) finished() bool {
	totals := d.status.Totals()
	return len(d.status.Nodes) == 0 && totals.Finished() >= totals.Nodes
}
