package cases

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// retryAnswer is in cases that were saved while a transient error was answered with 503. It says nothing of the function.
var retryAnswer = regexp.MustCompile(`(?m)^answer 503$`)

// Run runs the case, and returns an error, with a diff, unless it went as expected.
func (c *Case) Run(ctx context.Context, backend Backend) error {
	transcripts, err := c.perform(ctx, backend)
	for i, transcript := range transcripts {
		s, got := c.steps[i], tidy(transcript)
		if expect := tidy(retryAnswer.ReplaceAllString(s.Expect, "")); expect != got {
			diff := udiff.Unified("expected", "happened", expect, got)
			return errors.Join(s.document.Errorf("the step went otherwise:\n%s", strings.TrimRight(diff, "\n")), err)
		}
	}
	return err
}

// tidy drops what an editor may add or strip: blank lines, and space at the end of a line.
func tidy(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}

// perform returns the transcript of each step that ran. It does not compare them with expect, so an
// error is a failure that --update cannot fix.
func (c *Case) perform(ctx context.Context, backend Backend) (transcripts []string, _ error) {
	w, err := c.newWorld(ctx, backend)
	if err != nil {
		return nil, err
	}
	for _, s := range c.steps {
		err := w.play(ctx, s)
		if transcripts = append(transcripts, w.transcript.text.String()); err != nil {
			return transcripts, err
		}
	}
	if len(w.races) > 0 {
		return transcripts, w.races[0].document.Errorf("the function never made the request %q", w.races[0].Before)
	}
	for _, refusal := range w.refusals {
		if refusal.used == 0 {
			return transcripts, refusal.document.Errorf("the function never made the request %q", refusal.Refuse.Request)
		}
	}
	return transcripts, w.deliverAgain(ctx)
}

// ErrNotIdempotent is wrapped by the error for a case whose events write when they come again.
var ErrNotIdempotent = errors.New("delivering the events again must write nothing")

// deliverAgain gives every event of the case to a new process, which must write nothing.
func (w *world) deliverAgain(ctx context.Context) error {
	r := w.replicas[0]
	w.transcript.start(false)
	r.inbox = slices.Clone(w.delivered)
	r.kill()
	if err := r.settle(ctx); err != nil {
		return fmt.Errorf("%s: on delivering the events again: %w", w.Path, err)
	}
	if w.transcript.changes+w.transcript.findings > 0 {
		return fmt.Errorf("%s: %w, but:\n%s", w.Path, ErrNotIdempotent, strings.TrimRight(w.transcript.text.String(), "\n"))
	}
	return nil
}
