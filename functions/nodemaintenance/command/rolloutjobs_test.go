package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The node is a folder, and chroot is a script that answers as needs-restarting would.
func TestWhetherARebootIsRequired(t *testing.T) {
	for _, test := range []struct {
		name, answer string
		files        []string
		want         int
	}{
		{"Debian, after an update", "", []string{"etc/debian_version", "run/reboot-required"}, 0},
		{"Debian", "", []string{"etc/debian_version"}, 77},
		{"Red Hat, after an update", "echo 'Reboot is required to fully utilize these updates.'; exit 1", []string{"usr/bin/needs-restarting"}, 0},
		{"Red Hat", "echo 'Reboot should not be necessary.'", []string{"usr/bin/needs-restarting"}, 77},
		{"Red Hat, with no plugin", "echo 'No such command: needs-restarting.'; exit 1", []string{"usr/bin/dnf"}, 1},
		{"another system", "", nil, 1},
	} {
		host := t.TempDir()
		for _, name := range append(test.files, "chroot") {
			path := filepath.Join(host, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte("#!/bin/sh\n"+test.answer), 0o700); err != nil { //nolint:gosec // It is a program.
				t.Fatal(err)
			}
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", rebootRequired+"required")
		command.Env = []string{"HOST=" + host, "PATH=" + host}
		if output, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != test.want {
			t.Errorf("%s: exit code %d after %q", test.name, command.ProcessState.ExitCode(), output)
		}
	}
}
