package nodemaintenance_test

import (
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

func TestABadSettingNamesItsCure(t *testing.T) {
	for _, test := range []struct{ variable, value, cure string }{
		{"CLUSTERFN_MAX_PER_ZONE", "-1", "or 0 for no limit"},
		{"CLUSTERFN_MAX_PER_ZONE", "10%", "use a whole number"},
		{"CLUSTERFN_ZONE_LABEL", "zone in (a)", "use the key of a label"},
		{"CLUSTERFN_WAIT_FOR_DETACH", "yes", "use true or false"},
	} {
		_, err := settingsfile.Of("the test's settings", map[string]string{test.variable: test.value}).Load(nodemaintenance.Function())
		if err == nil || !strings.Contains(err.Error(), test.variable) || !strings.Contains(err.Error(), test.cure) {
			t.Errorf("%s=%s gave %v", test.variable, test.value, err)
		}
	}
}
