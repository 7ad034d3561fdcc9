package command

import (
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/text/window"
)

func parseEach[T any](texts []string, parse func(string) (T, error)) (all []T, _ error) {
	for _, text := range texts {
		parsed, err := parse(text)
		if err != nil {
			return nil, err
		}
		all = append(all, parsed)
	}
	return all, nil
}

func parseWindow(text string) (rollout.Window, error) {
	w, rest, found := window.Cut(text)
	if !found || rest != "" {
		return rollout.Window{}, fmt.Errorf("--window %q: write one such as 'Sat,Sun 22:00-04:00 Europe/Berlin'", text)
	}
	return rollout.Window{Days: w.Days, Start: w.Start, End: w.End, TimeZone: w.Zone}, nil
}

func parseWave(text string) (wave rollout.Wave, _ error) {
	for part := range strings.SplitSeq(text, ",") {
		switch key, value, _ := strings.Cut(strings.TrimSpace(part), "="); {
		case key == "nodes" && wave.Nodes == nil:
			wave.Nodes = new(intstr.Parse(value))
		case key == "concurrency" && wave.Concurrency == nil:
			wave.Concurrency = new(intstr.Parse(value))
		case key == "soak" && wave.Soak == "" && value != "":
			wave.Soak = value
		default:
			return wave, fmt.Errorf("--wave %q: write one such as nodes=10%%,concurrency=2,soak=1h, and a --wave for each", text)
		}
	}
	return wave, nil
}

var gateForm = regexp.MustCompile(`(?s)^\s*(\S+)\s+(\S+)\s+(?:([^\s/]+)/)?(\S+)\s+(\S.*)$`)

func parseGate(text string) (rollout.Gate, error) {
	parts := gateForm.FindStringSubmatch(text)
	if parts == nil {
		return rollout.Gate{}, fmt.Errorf("--gate %q: write APIVERSION KIND [NAMESPACE/]NAME EXPRESSION", text)
	}
	return rollout.Gate{Object: &rollout.GateObject{APIVersion: parts[1], Kind: parts[2], Namespace: parts[3], Name: parts[4]}, Require: parts[5]}, nil
}
