package cli

import (
	"fmt"
	"time"

	"github.com/clusterfn/clusterfn/internal/command/batch"
)

// receipt is the JSON of a sweep. Scripts read it, so fields may only be added.
type receipt struct {
	heading
	// Plan is the saved plan's file, and Undone counts its objects that were skipped.
	Plan        string    `json:"plan,omitempty"`
	Undone      int       `json:"undone,omitempty"`
	Started     time.Time `json:"started"`
	Finished    time.Time `json:"finished"`
	Interrupted bool      `json:"interrupted"`
	batch.Report
}

// conclude prints what became of every object, however the run has ended, and returns the command's error.
func (s *sweepSession) conclude(result batch.Result, interruption error) error {
	report := result.Report(nil)
	s.receipt.Report, s.receipt.Interrupted, s.receipt.Finished = report, interruption != nil, time.Now().UTC().Truncate(time.Second)
	r := review{out: s.talk, result: result, report: report}
	if *s.output == asJSON {
		if err := printJSON(s.command, s.receipt); err != nil {
			return err
		}
	} else {
		r.line(plain, "")
		r.totals("changed")
		r.remarks()
	}
	r.line(plain, "%s", report.Summary.Line("changed"))
	if waiting := report.Summary.Waiting; waiting > 0 {
		next := "Run it again"
		if s.plan != "" {
			next = "Plan again"
		}
		warn(s.command, "Not finished: %d still waiting. %s later, unless the deployed function is to go on with them.", waiting, next)
	}
	switch {
	case interruption != nil:
		return fmt.Errorf("interrupted after changing %d objects; run it again to go on", len(result.Changes))
	case result.Paused:
		return fmt.Errorf("paused after changing %d objects; resume %s, and run it again", len(result.Changes), s.function.Name)
	case result.Braked:
		return fmt.Errorf("the brake has stopped the removals, which --yes alone does not approve. If they are meant, run %s; or sweep without --yes, or with a saved plan",
			s.function.Command("approve"))
	case hasFailures(report):
		return exitError(1)
	case s.receipt.Undone > 0:
		warn(s.command, "Skipped: %d of the plan's objects. To see what they need now, plan again.", s.receipt.Undone)
		return exitError(exitSkipped)
	}
	return nil
}
