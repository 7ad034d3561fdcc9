package cases

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/clusterfn/clusterfn/internal/text/terminal"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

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
	if err != nil {
		if migrated := c.migrated(ctx); migrated != nil {
			updated, err = migrated, nil
		}
	}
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

// waiver is a setting that switches off a guard.
type waiver struct{ variable, value, comment string }

var (
	noNotice   = waiver{"CLUSTERFN_DELETE_NOTICE", "0s", "Added by --update, since a check expects data to go with no notice."}
	noBrake    = waiver{"CLUSTERFN_MAX_REMOVALS", "unlimited", "Added by --update, since a check expects more removals than the brake allows."}
	noMinReady = waiver{"CLUSTERFN_MIN_READY_SECONDS", "0", "Added by --update, since a check expects a node to be done as soon as it is back."}
)

// migrated is Updated for a case whose checks were written before there was such a guard. It adds the fewest
// waivers with which they hold, and returns nil if none will do.
func (c *Case) migrated(ctx context.Context) []byte {
	for _, waivers := range [][]waiver{{noNotice}, {noBrake}, {noNotice, noBrake}, {noMinReady}} {
		if slices.ContainsFunc(waivers, func(w waiver) bool { return c.Settings[w.variable] != "" }) {
			continue
		}
		if updated, err := c.updatedWith(ctx, waivers); err == nil {
			return updated
		}
	}
	return nil
}

func (c *Case) updatedWith(ctx context.Context, waivers []waiver) ([]byte, error) {
	documents, err := yamlfile.Split(c.Path, c.text)
	if err != nil {
		return nil, err
	}
	start, end := documents[0].Start, documents[0].End
	header, err := kyaml.Parse(string(c.text[start:end]))
	if err != nil {
		return nil, err
	}
	for _, w := range waivers {
		value := kyaml.NewStringRNode(w.value)
		value.YNode().LineComment = w.comment
		if err := header.PipeE(kyaml.LookupCreate(kyaml.MappingNode, "settings"), kyaml.SetField(w.variable, value)); err != nil {
			return nil, err
		}
	}
	edited, err := header.String()
	if err != nil {
		return nil, err
	}
	waived, err := Parse(c.Path, slices.Concat(c.text[:start], []byte(edited), c.text[end:]), c.offered)
	if err != nil {
		return nil, err
	}
	return waived.Updated(ctx)
}
