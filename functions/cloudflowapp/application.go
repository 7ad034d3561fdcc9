package cloudflowapp

import (
	"encoding/json"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// These limits bound the cost of one application: every streamlet and topic adds API requests to each pass,
// and every streamlet's pod template gets a copy of its mounts.
const (
	maxStreamlets   = 250
	maxPortMappings = 1000
	maxMounts       = 100
)

// refusedApplication is an application that cannot be decoded or exceeds a limit. It has only the fields that
// always decode, and the finding that explains the refusal.
type refusedApplication struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            struct {
		AppStatus  string `json:"app_status,omitempty"`
		AppMessage string `json:"app_message,omitempty"`
	} `json:"status,omitzero"`

	finding functions.Finding
}

// readApplication returns either the application or its refusal, and neither for a nil object. A stored
// application may not fit the Go type: Cloudflow's own CRD accepts any value for service_account.
func readApplication(object functions.Object) (*application, *refusedApplication, error) {
	app, flaw := functions.Decode[application](object)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](flaw); ok {
		flaw = fmt.Errorf("%s has a value of the wrong type or size; correct it", mistyped.Field)
	} else if app != nil {
		flaw = checkLimits(app)
	}
	if flaw == nil {
		return app, nil, nil
	}
	refused, err := functions.Decode[refusedApplication](object)
	if err != nil {
		return nil, nil, err
	}
	refused.finding = functions.Warn("ApplicationRefused", "The application is left as it is: %v", flaw)
	return nil, refused, nil
}

func checkLimits(app *application) error {
	if max(len(app.Spec.Deployments), len(app.Spec.Streamlets)) > maxStreamlets {
		return fmt.Errorf("it has more than the limit of %d streamlets; split it", maxStreamlets)
	}
	ports := 0
	for _, streamlet := range app.Spec.Deployments {
		ports += len(streamlet.PortMappings)
	}
	if ports > maxPortMappings {
		return fmt.Errorf("it has more than the limit of %d port_mappings in all; split it", maxPortMappings)
	}
	for _, streamlet := range app.Spec.Streamlets {
		if len(streamlet.Descriptor.VolumeMounts) > maxMounts {
			return fmt.Errorf("streamlet %s has more than the limit of %d volume_mounts; remove some", streamlet.Name, maxMounts)
		}
	}
	return nil
}

// hold reports the refusal in the status, which would otherwise keep saying Running. It changes no child.
func (r *refusedApplication) hold() functions.Plan {
	if !inService(r) {
		return functions.Plan{}
	}
	plan := functions.Do(functions.PatchStatus(applications, r, "report the application as "+broken, func(edited *refusedApplication) {
		edited.Status.AppStatus, edited.Status.AppMessage = broken, r.finding.Message
	}))
	plan.Findings = []functions.Finding{r.finding}
	return plan
}
