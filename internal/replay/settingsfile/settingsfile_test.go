package settingsfile_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

var function = functions.Function{Name: "test", Declare: func(from config.Settings) (functions.Declaration, error) {
	return functions.Declaration{}, from.Decode(&struct{ Opts string }{})
}}

func load(text string) (*loaded.Function, error) {
	file, err := settingsfile.Parse("f", text, ".")
	if err != nil {
		return nil, err
	}
	return file.Load(function)
}

func TestMistakesAreRefusedWithLineAndCure(t *testing.T) {
	const (
		quotes  = "f:2: CLUSTERFN_OPTS: the quotes become part of the value; remove them"
		comment = "f:2: CLUSTERFN_OPTS: the # and what follows become part of the value; put the comment on a line of its own"
	)
	for line, want := range map[string]string{
		`CLUSTERFN_OPTS="-a -b"`:           quotes,
		`CLUSTERFN_OPTS= '' `:              quotes,
		`CLUSTERFN_OPTS="a \"b\""`:         quotes,
		`CLUSTERFN_OPTS=“a”`:               quotes,
		`CLUSTERFN_OPTS=a # b`:             comment,
		"CLUSTERFN_OPTS=\t#b":              comment,
		"CLUSTERFN_OPTS=''\nGOGC=50 # b":   quotes + "\nf:3: GOGC: the # and",
		"CLUSTRFN_OPTS=a":                  "f:2: test has no setting CLUSTRFN_OPTS; rename it to CLUSTERFN_OPTS",
		"CLUSTER_FN_OPTS=a":                "rename it to CLUSTERFN_OPTS",
		"CLUSTERNF_OPTS=a":                 "rename it to CLUSTERFN_OPTS",
		"clusterfn_opts=a":                 "rename it to CLUSTERFN_OPTS",
		"LOG_LEVEL=debug":                  "rename it to CLUSTERFN_LOG_LEVEL",
		"CLUSTRFN_OPS=a":                   "f:2: test has no setting CLUSTRFN_OPS; correct or remove it",
		"# caf\xe9":                        "f:2: not UTF-8",
		"A=" + strings.Repeat("a", 64<<10): "f:2: longer than the 64 KiB",
	} {
		if _, err := load("# First.\n" + line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: want %q, got %v", line, want, err)
		}
	}
}

func TestOtherQuotesHashesAndVariablesPass(t *testing.T) {
	for _, line := range []string{
		`CLUSTERFN_OPTS=-Da="b c"`, `CLUSTERFN_OPTS="a" "b"`, `CLUSTERFN_OPTS=#a#b`, `CLUSTERFN_OPTS="`,
		"GOMEMLIMIT=100MiB", "OTEL_LOG_LEVEL=debug", "CLUSTER_NAME=east",
	} {
		if _, err := load(line); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestModeTakesAnyLetterCase(t *testing.T) {
	for value, want := range map[string]loaded.Mode{"Apply": loaded.Apply, "REPORT": loaded.Report} {
		if f, err := load("CLUSTERFN_MODE=" + value); err != nil || f.Mode != want {
			t.Errorf("%q: %+v, %v", value, f, err)
		}
	}
}

func TestDeployedSettingsOnlyWarn(t *testing.T) {
	served, warnings := settingsfile.Of("deployed", map[string]string{
		"CLUSTERFN_OPTS": `"a"`, "CLUSTERFN_OPS": "a", "MODE": "report", "GOGC": "50",
	}).AsServed(function)
	want := []string{
		"test has no setting CLUSTERFN_OPS; correct or remove it",
		"CLUSTERFN_OPTS: the quotes become part of the value; remove them",
		"test has no setting MODE; rename it to CLUSTERFN_MODE",
	}
	if diff := cmp.Diff(want, warnings) + cmp.Diff(map[string]string{"CLUSTERFN_OPTS": `"a"`}, served.Values); diff != "" {
		t.Error(diff)
	}
	if _, err := served.Load(function); err != nil {
		t.Error(err)
	}
}
