package cases

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// Run runs the case, and returns an error, with a diff, unless it went as expected.
func (c *Case) Run(ctx context.Context, backend Backend) error {
	transcripts, err := c.perform(ctx, backend)
	for i, transcript := range transcripts {
		s, got := c.steps[i], tidy(transcript)
		if expect := tidy(s.Expect); expect != got {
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

var (
	expectBlock = regexp.MustCompile(`(?m)^expect:.*\n(\n*[ \t].*\n)*`)
	trailer     = regexp.MustCompile(`(?m)(^([ \t]*|#.*)\n)*\z`)
)

// Updated runs the case in memory, and returns its text with each expect set to what happened.
// All else stays as it was written.
func (c *Case) Updated(ctx context.Context) ([]byte, error) {
	transcripts, err := c.perform(ctx, InMemory{})
	if err != nil {
		return nil, err
	}
	var updated []byte
	copied := 0
	for i, s := range c.steps {
		if tidy(s.Expect) == tidy(transcripts[i]) {
			continue
		}
		body := string(c.text[s.document.Start:s.document.End])
		if !strings.HasSuffix(body, "\n") {
			body += "\n"
		}
		place := expectBlock.FindStringIndex(body)
		if place == nil {
			end := trailer.FindStringIndex(body)[0]
			place = []int{end, end}
		}
		expect := ""
		if transcripts[i] != "" {
			expect = "expect: |\n" + terminal.Indent("  ", tidy(transcripts[i]))
		}
		updated = append(append(updated, c.text[copied:s.document.Start]...), body[:place[0]]+expect+body[place[1]:]...)
		copied = s.document.End
	}
	return append(updated, c.text[copied:]...), nil
}

// Update rewrites the expectations in the case's file, and reports whether any had to be.
func (c *Case) Update(ctx context.Context) (changed bool, _ error) {
	updated, err := c.Updated(ctx)
	if err != nil || bytes.Equal(updated, c.text) {
		return false, err
	}
	again, err := Parse(c.Path, updated, c.offered)
	if err == nil {
		err = again.Run(ctx, InMemory{})
	}
	if err != nil {
		return false, fmt.Errorf("%s is left as it was, since it would not pass once updated; write steps as plain, unindented YAML: %w", c.Path, err)
	}
	saved, err := os.ReadFile(c.Path)
	if err != nil {
		return false, err
	}
	if bytes.Contains(saved, []byte("\r\n")) {
		updated = bytes.ReplaceAll(updated, []byte("\n"), []byte("\r\n"))
	}
	return true, os.WriteFile(c.Path, updated, 0o600)
}
