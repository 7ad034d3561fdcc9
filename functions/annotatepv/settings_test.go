package annotatepv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

func TestBadSettingsNameTheVariableAndTheCause(t *testing.T) {
	tooMany := "CLUSTERFN_MAPPINGS=cinder"
	for i := range 256 {
		tooMany += fmt.Sprintf(",old-%d.io:b.io:csi", i)
	}
	for text, want := range map[string]string{
		"CLUSTERFN_ROLLBACK=cinder":                                  "in both CLUSTERFN_MAPPINGS and CLUSTERFN_ROLLBACK",
		"CLUSTERFN_MAPPINGS=a.io:b.io:csi,b.io:c.io:csi":             "b.io is the target of one mapping and the start of another",
		"CLUSTERFN_MAPPINGS=a.io:b.io:csi,b.io:a.io:csi":             "is the target of one mapping and the start of another",
		"CLUSTERFN_MAPPINGS=a.io:a.io:csi":                           "is the target of one mapping and the start of another",
		"CLUSTERFN_MAPPINGS=cinder,kubernetes.io/cinder:b.io:cinder": "kubernetes.io/cinder is mapped twice",
		"CLUSTERFN_MAPPINGS=rbd":                                     `CLUSTERFN_MAPPINGS="rbd": "rbd" is not one of cinder, aws-ebs`,
		"CLUSTERFN_MAPPINGS=a.io:b.io":                               "OLD_PROVISIONER:CSI_DRIVER:SOURCE_FIELD",
		"CLUSTERFN_MAPPINGS=a.io:b.io:capacity":                      `"capacity" is not a source field`,
		"CLUSTERFN_MAPPINGS=a.io:../b:csi":                           "is not a CSI driver's name",
		"CLUSTERFN_MAPPINGS=:b.io:csi":                               "is not a provisioner's name",
		tooMany:                                                      "257 mappings are too many; keep to 256",
		"CLUSTERFN_ALLOW_DISK_DELETION=maybe":                        `CLUSTERFN_ALLOW_DISK_DELETION="maybe"`,
		`CLUSTERFN_MODE="apply"`:                                     "CLUSTERFN_MODE: the quotes become part of the value; remove them",
		"CLUSTERFN_PARALLELISM=0":                                    "CLUSTERFN_PARALLELISM=0",
		"CLUSTERFN_LOG_LEVEL=loud":                                   `CLUSTERFN_LOG_LEVEL="loud"`,
		"CLUSTERFN_SELF_URL=annotate-pv":                             `CLUSTERFN_SELF_URL="annotate-pv"`,
	} {
		settings, err := settingsfile.Parse("settings.env", text, ".")
		if err == nil {
			_, err = settings.Load(annotatepv.Function())
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", text, want, err)
		}
	}
}
