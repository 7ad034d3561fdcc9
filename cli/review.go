package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/control/policy"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

// Unless each object is asked for, a list is cut short after this many names, and the totals after this many changes.
const shownNames, shownTotals = 5, 20

type colour string

const (
	plain  colour = ""
	red    colour = "\x1b[31m"
	green  colour = "\x1b[32m"
	yellow colour = "\x1b[33m"
	cyan   colour = "\x1b[36m"
)

var (
	diffColours    = map[byte]colour{'+': green, '-': red, '@': cyan}
	outcomeColours = map[batch.Outcome]colour{batch.Done: green, batch.Failed: red, batch.Withheld: red, batch.Held: yellow, batch.Waiting: cyan}
)

// review prints what a run did or would do, for people.
type review struct {
	out    io.Writer
	result batch.Result
	report batch.Report
	// each shows objects that are alike one by one.
	each bool
}

// line escapes control characters, since args may hold text from the cluster.
func (r review) line(c colour, format string, args ...any) {
	text := terminal.Line(fmt.Sprintf(format, args...))
	if c != plain && terminal.Is(r.out) && os.Getenv("NO_COLOR") == "" {
		text = string(c) + text + "\x1b[0m"
	}
	fmt.Fprintln(r.out, text)
}

// totals uses the given words for the objects that change.
func (r review) totals(changed string) {
	rows, hidden := 0, 0
	for _, total := range r.report.Totals {
		outcome, what := string(total.Outcome), total.Kind
		if total.Outcome == batch.Done {
			outcome, what = changed, string(total.Verb)+" "+what
			if rows++; rows > shownTotals && !r.each {
				hidden++
				continue
			}
		}
		if total.Outcome == batch.Skipped {
			total.Reason = cmp.Or(total.Reason, "nothing to do")
		}
		for _, part := range []string{total.Reason, r.some(total.Details)} {
			if part != "" {
				what += ": " + part
			}
		}
		r.line(outcomeColours[total.Outcome], "%7d  %-10s %s", total.Count, outcome, what)
	}
	if hidden > 0 {
		r.line(plain, "%9s and %d rarer sorts of change; plan --each lists them", "", hidden)
	}
	if len(r.report.Totals) > 0 {
		r.line(plain, "")
	}
}

func (r review) some(names []string) string {
	if r.each || len(names) <= shownNames {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(names[:shownNames], ", "), len(names)-shownNames)
}

// alike groups items by their likeness, in the order of each group's first.
func alike[T any](items []T, each bool, likeness func(T) string) (groups [][]T) {
	places := map[string]int{}
	for _, item := range items {
		if each {
			groups = append(groups, []T{item})
			continue
		}
		key := likeness(item)
		if _, known := places[key]; !known {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], item)
	}
	return groups
}

func (r review) others(refs []functions.Ref) {
	var names []string
	for _, ref := range refs[1:] {
		names = append(names, strings.TrimPrefix(ref.String(), ref.Kind.Name+"/"))
	}
	if len(names) > 0 {
		r.line(plain, "  The same for %d more, %d in all: %s", len(names), len(refs), r.some(names))
	}
}

// setsOwnerLabel matches an edit that would tell any two subjects' new children apart, since the label is a hash of the subject.
func setsOwnerLabel(edit string) bool {
	return strings.HasPrefix(edit, "+ metadata.labels."+marks.OwnerLabel+":")
}

func (r review) changes(run *preview.Preview) {
	for _, group := range alike(r.report.Changed, r.each, func(c batch.Changed) string {
		edits := slices.DeleteFunc(run.Edits(c.Ref), setsOwnerLabel)
		return c.Ref.Kind.Name + r.result.Anonymous(c.Ref, timeless.Dates(fmt.Sprintf("%q %q", c.Changes, edits)))
	}) {
		first := group[0]
		for _, change := range first.Changes {
			r.line(plain, "%s %s: %s", change.Verb, first.Object, change.Summary)
		}
		diff := run.Diff(first.Ref)
		for line := range strings.Lines(diff) {
			r.line(diffColours[line[0]], "%s", strings.TrimSuffix(line, "\n"))
		}
		var refs []functions.Ref
		for _, changed := range group {
			refs = append(refs, changed.Ref)
		}
		if r.others(refs); diff != "" {
			r.line(plain, "")
		}
	}
}

func (r review) remarks() {
	type remark struct {
		ref                 functions.Ref
		colour              colour
		label, object, text string
	}
	var all []remark
	for _, finding := range r.report.Findings {
		note := remark{finding.Ref, plain, "note", finding.Object, finding.Reason + ": " + finding.Message}
		if finding.Reason == policy.NoticeReason {
			note.colour, note.label = yellow, "warn"
		} else if finding.Warning {
			note.colour, note.label = yellow, "held"
		}
		all = append(all, note)
	}
	for _, wait := range r.report.Waits {
		all = append(all, remark{wait.Ref, cyan, "wait", wait.Object, "for " + wait.Message})
	}
	for _, failure := range r.report.Failures {
		all = append(all, remark{failure.Ref, red, "FAIL", failure.Object, failure.Message})
	}
	for _, group := range alike(all, r.each, func(m remark) string {
		return m.label + m.ref.Kind.Name + r.result.Anonymous(m.ref, timeless.Text(m.text))
	}) {
		r.line(group[0].colour, "%s %s: %s", group[0].label, group[0].object, group[0].text)
		var refs []functions.Ref
		for _, m := range group {
			refs = append(refs, m.ref)
		}
		r.others(refs)
	}
	r.withheld(r.result.Withheld)
}

// withheld lists every object, since each may need a new approval.
func (r review) withheld(reasons map[functions.Ref]string) {
	for _, ref := range batch.Sorted(reasons) {
		if !r.result.Paused {
			r.line(red, "skip %s: %s", ref, reasons[ref])
		}
	}
}

// brake says what stands in the way of the removals, if anything does.
func (r review) brake(outlook batch.Outlook, f *loaded.Function) {
	if line := outlook.Line(f); line != "" {
		r.line(red, "%s", line)
	}
}

// removals names every object, since a person is about to let each go.
func (r review) removals(refs []functions.Ref) {
	for _, ref := range refs {
		removal := r.result.Removals[ref]
		r.line(red, "%s %s: %s", removal.Verb, ref, removal.Summary)
	}
}
