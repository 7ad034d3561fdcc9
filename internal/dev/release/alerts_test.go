//go:build release

package release

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestAlertsFireWhenTheyShould(t *testing.T) {
	const rules, tests = "deploy/monitoring/alerts.yaml", "internal/dev/release/testdata/alerts.yaml"
	contains(t, run(t, checkout(t), 0, "promtool", "check", "rules", rules), "SUCCESS")
	contains(t, run(t, checkout(t), 0, "promtool", "test", "rules", tests), "SUCCESS")

	read := func(file string) string {
		text, err := os.ReadFile(filepath.Join(checkout(t), file))
		testbed.Must(t, err)
		return string(text)
	}
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(read(rules), -1) {
		contains(t, read(tests), `alertname="`+alert[1]+`"`)
	}
}
