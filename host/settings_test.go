package host_test

import (
	"log/slog"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
)

func TestStartUpOnlyWarnsOfMistakenSettings(t *testing.T) {
	t.Setenv("CLUSTERFN_OPTS", `"-Dpassword=hunter2"`)
	t.Setenv("CLUSTRFN_MODE", "report")
	var settings struct{ Opts string }
	function := functions.Function{Name: "test", Declare: func(from config.Settings) (functions.Declaration, error) {
		return functions.Declaration{}, from.Decode(&settings)
	}}
	var log strings.Builder
	_, err := host.New(function, host.Options{Cluster: &rest.Config{Host: "http://127.0.0.1:1"}, Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil || settings.Opts != `"-Dpassword=hunter2"` {
		t.Fatalf("got %q, %v", settings.Opts, err)
	}
	for _, want := range []string{`variable=CLUSTERFN_OPTS advice="the quotes`, `variable=CLUSTRFN_MODE advice="rename it to CLUSTERFN_MODE"`} {
		if !strings.Contains(log.String(), want) || strings.Contains(log.String(), "hunter2") {
			t.Errorf("want %s and no value in:\n%s", want, &log)
		}
	}
}
