package cases

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/objects"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// transcript is what the function did in one step, as a case's expect has it.
type transcript struct {
	text  strings.Builder
	brief bool
	// changes counts what was made, and findings what was new.
	changes, findings int
	// waits is what each key was last said to wait for.
	waits map[functions.Ref]string
}

func (t *transcript) start(brief bool) {
	t.text.Reset()
	t.brief, t.changes, t.findings = brief, 0, 0
}

func (t *transcript) line(format string, args ...any) {
	t.text.WriteString(strings.TrimSpace(terminal.Line(fmt.Sprintf(format, args...))) + "\n")
}

func (t *transcript) observe(r activity.Record) {
	switch r.Type {
	case activity.Changed:
		t.changes++
		t.change("", r.Change)
	case activity.Withheld:
		if r.Cause.StopsAll() { // A finding or a wait tells of the other causes.
			t.change("would ", r.Change)
		}
	case activity.Refused:
		t.line("refused: %s %s", r.Change.Verb, r.Change.Target)
	case activity.Dropped: // A cluster in memory drops them with no word.
	case activity.Conflicted:
		t.line("conflict: %s %s", r.Change.Verb, r.Change.Target)
	case activity.Found:
		t.finding(r)
	case activity.Visited:
		t.wait(r)
	case activity.Swept:
		t.line("swept %s", r.Summary)
	case activity.Trouble:
		t.line("trouble: %v", r.Err)
	}
}

// digestField is left empty in a transcript: nobody could check it, and it would change with every other field.
var digestField = regexp.MustCompile(`("` + regexp.QuoteMeta(marks.DigestAnnotation) + `":)"\w*"`)

func (t *transcript) change(mood string, change functions.Change) {
	t.line("%s%s %s: %s", mood, change.Verb, change.Target, change.Summary)
	if change.Body == nil || t.brief {
		return
	}
	body := digestField.ReplaceAll(change.Body, []byte(`$1""`))
	if marks.MayBeSigned(body) || marks.MayHaveConcealed(body) {
		body = unsigned(body)
	}
	if text, err := yaml.JSONToYAML(body); err == nil {
		t.text.WriteString(terminal.Indent("  ", string(text)))
	}
}

// unsigned is [marks.Unsign] for a body, in which an annotation may be null.
func unsigned(body []byte) []byte {
	tree, _ := objects.Parse(body) // The function has encoded it.
	metadata, _ := tree.Object["metadata"].(map[string]any)
	annotations, _ := metadata["annotations"].(map[string]any)
	had := len(annotations)
	maps.DeleteFunc(annotations, func(key string, _ any) bool { return slices.Contains(marks.Unshown, key) })
	if had > 0 && len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	if had > 0 && len(metadata) == 0 {
		delete(tree.Object, "metadata")
	}
	return objects.JSON(tree)
}

func (t *transcript) finding(r activity.Record) {
	if !r.New {
		return
	}
	t.findings++
	level := "note"
	if r.Finding.Warning {
		level = "warning"
	}
	t.line("%s %s %s: %s", level, r.Finding.About, r.Finding.Reason, r.Finding.Message)
}

func (t *transcript) wait(r activity.Record) {
	if r.Wait == nil {
		delete(t.waits, r.Key)
		return
	}
	if t.waits[r.Key] != r.Wait.For {
		if t.waits == nil {
			t.waits = map[functions.Ref]string{}
		}
		t.waits[r.Key] = r.Wait.For
		t.line("%s waits for %s", r.Key, r.Wait.For)
	}
}
