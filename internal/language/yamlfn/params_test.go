package yamlfn_test

import (
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

func TestASettingThatDoesNotFitItsParamStopsTheFunction(t *testing.T) {
	file, err := yamlfn.Parse("f.fn.yaml", []byte(named+patch+`for: {apiVersion: v1, kind: ConfigMap, selector: "${params.selector}", namespaces: "${params.homes}"}
params: {selector: {default: a}, homes: {default: [a]}, maxCopies: {default: 1}, share: {default: 0.5}, adopt: {default: false}, quota: {default: {}}}`))
	testbed.Must(t, err)
	for setting, want := range map[string]string{
		"MAX_COPIES=1.5": `CLUSTERFN_PARAM_MAX_COPIES="1.5": use a whole number`,
		"MAX_COPIES=":    "use a whole number",
		"MAXCOPIES=2":    "no such param; did you mean CLUSTERFN_PARAM_MAX_COPIES?",
		"SHARE=NaN":      "use a number",
		"ADOPT=yes":      "use true or false",
		"QUOTA=cpu=2":    "use a map such as",
		"HOMES=[a, b]":   "and no brackets",
		"HOMES=":         "with CLUSTERFN_PARAM_HOMES: f.fn.yaml:3: for.namespaces: the params leave this empty",
		"HOMES=a,team-*": `"team-*" is not the name of a namespace`,
		"SELECTOR=":      "write a selector as kubectl's -l takes it",
		"SELECTOR=${1}":  "write a selector as kubectl's -l takes it",
	} {
		name, value, _ := strings.Cut(setting, "=")
		_, err := loaded.Load(file.Function(), config.New(map[string]string{"CLUSTERFN_PARAM_" + name: value}, nil))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %s", setting, err, want)
		}
	}
}
