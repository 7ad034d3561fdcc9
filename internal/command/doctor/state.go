package doctor

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

func (v *checker) state(ctx context.Context, f *loaded.Function, workload *deployed.Workload, isDeployed bool) {
	stored, err := f.Store(v).Read(ctx)
	if isDeployed {
		v.mode(f, stored)
	}
	if err != nil {
		v.addError("pause and last sweep", err)
		return
	}
	if stored.IsPaused() {
		v.add("pause", Noted, stored.DescribePause(), "It changes nothing. To go on, run clusterfn resume "+f.Name)
	} else {
		v.add("pause", OK, "not paused", "")
	}
	if f.MayRemove() {
		v.brake(f, stored.Ledger())
	}

	overdue := f.SweepPeriod * 5 / 2 // That allows for one lost ping.
	check, noPings := "last sweep", "Check the PingSource, its Trigger and the function's log"
	if f.Runtime == loaded.Standalone {
		noPings = "Check the function's pod and its log"
	}
	last, found := stored.LastSummary()
	if !found {
		if workload != nil && time.Since(workload.CreationTimestamp.Time) > overdue {
			v.add(check, Failed, "there has been none", noPings)
		} else {
			v.add(check, Noted, "none yet; one is due every "+duration.HumanDuration(f.SweepPeriod), "")
		}
		return
	}
	age := time.Since(last.Finished)
	detail := fmt.Sprintf("%s ago, swept %s", duration.HumanDuration(age), &last)
	switch {
	case age > overdue:
		v.add(check, Failed, detail, noPings)
	case last.Failed > 0:
		v.add(check, Failed, detail+": "+cmp.Or(strings.Join(last.Problems, "; "), "see the log"), "Run clusterfn plan "+f.Name+", and read the Warning Events")
	case last.Changed > 0 && last.Cause == dispatch.CausePing:
		v.add(check, Noted, detail, "That is normal after an install. If every sweep has to repair, events are being lost: check the sources")
	default:
		v.add(check, OK, detail, "")
	}
	v.holds(last)
}

func (v *checker) holds(last state.Summary) {
	if len(last.Holds) == 0 {
		return
	}
	detail := strings.Join(last.Holds, ", ")
	if more := last.Held - len(last.Holds); more > 0 {
		detail += fmt.Sprintf(", and %d more", more)
	}
	v.add("held at the last sweep", Noted, detail, fmt.Sprintf("For the cause and the cure, run clusterfn explain %s NAME; clusterfn plan %[1]s lists all", v.name))
}

func (v *checker) mode(f *loaded.Function, stored state.State) {
	const cure = "To switch it on, set CLUSTERFN_MODE=apply in its settings.env, or in the chart's values"
	switch {
	case loaded.Mode(f.Reserved.StatedMode) == loaded.Report:
		v.add("mode", Noted, "report: it changes nothing", "To switch it on, write mode: apply in its file")
	case f.Mode == loaded.Report:
		v.add("mode", Noted, "report: it changes nothing", cure)
	case f.ModeGiven(stored) == loaded.Report:
		v.add("mode", Noted, "report, as it was last told: it changes nothing", cure)
	default:
		v.add("mode", OK, string(f.Mode), "")
	}
}

func (v *checker) brake(f *loaded.Function, ledger state.Ledger) {
	if !f.IsBraked(ledger) {
		v.add("brake", OK, ledger.Describe(f.MaxRemovals), "")
		return
	}
	v.add("brake", Failed, ledger.Describe(f.MaxRemovals),
		fmt.Sprintf("See what is due with %s. If that is a mistake, correct it. If not, run %s", f.Command("plan"), f.Command("approve")))
}
