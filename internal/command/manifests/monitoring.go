package manifests

import (
	"errors"
	"strings"
)

const monitoringFolder = "monitoring"

// addMonitoring adds the alert rules twice: as Prometheus reads them, and as its operator's object.
func (f Folder) addMonitoring(options Options) error {
	const alerts = monitoringFolder + "/alerts.yaml"
	if err := f.render(alerts, "alerts.yaml", options); err != nil {
		return err
	}
	indented := "  " + strings.ReplaceAll(strings.TrimSpace(string(f[alerts].Text)), "\n", "\n  ")
	return errors.Join(
		f.render(monitoringFolder+"/objects.yaml", "monitoring.yaml", struct{ Namespace, Alerts string }{options.Namespace, indented}),
		f.render(monitoringFolder+"/kustomization.yaml", "kustomization.yaml", []string{"objects.yaml"}))
}
