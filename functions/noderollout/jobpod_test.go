package noderollout

import (
	"testing"

	"sigs.k8s.io/yaml"
)

func TestWhatAPodSaysOfItsEnd(t *testing.T) {
	ended := func(how string) string { return "{name: main, state: {terminated: {" + how + "}}}" }
	for _, test := range []struct {
		name, status                string
		ran, byItself, needsNothing bool
	}{
		{name: "the runtime has started again", status: "containerStatuses: [" + ended("exitCode: 255, reason: Unknown") + "]", ran: true},
		{name: "a shutdown's SIGTERM", status: "containerStatuses: [" + ended("exitCode: 143, reason: Error") + "]", ran: true},
		{name: "the kubelet's graceful shutdown", status: "reason: Terminated, containerStatuses: [" + ended("exitCode: 2, reason: Error") + "]", ran: true},
		{name: "ssh's own 255", status: "containerStatuses: [" + ended("exitCode: 255, reason: Error") + "]", ran: true, byItself: true},
		{name: "out of memory", status: "containerStatuses: [" + ended("exitCode: 137, reason: OOMKilled") + "]", ran: true, byItself: true},
		{name: "a command that does not exist", status: "containerStatuses: [" + ended("exitCode: 128, reason: StartError") + "]", ran: true, byItself: true},
		{name: "a container that was never made", status: "containerStatuses: [" + ended("exitCode: 137, reason: ContainerStatusUnknown") + "]"},
		{name: "an init container", status: "initContainerStatuses: [" + ended("exitCode: 1") + "]", byItself: true},
		{name: "one of two", status: "containerStatuses: [" + ended("exitCode: 255, reason: Unknown") + ", " + ended("exitCode: 1") + "]", ran: true, byItself: true},
		{"nothing to do", "containerStatuses: [" + ended("exitCode: 0") + ", " + ended("exitCode: 77") + "]", true, true, true},
		{"a failure beside nothing to do", "containerStatuses: [" + ended("exitCode: 77") + ", " + ended("exitCode: 1") + "]", true, true, false},
	} {
		var p jobPod
		if err := yaml.Unmarshal([]byte("status: {phase: Failed, "+test.status+"}"), &p); err != nil {
			t.Fatal(err)
		}
		if p.ran() != test.ran || (p.culprit() != nil) != test.byItself || p.needsNothing() != test.needsNothing {
			t.Errorf("%s: ran %t, failed by itself %t, needs nothing %t", test.name, p.ran(), p.culprit() != nil, p.needsNothing())
		}
	}
}
