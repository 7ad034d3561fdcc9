package cloudflowapp

import (
	"cmp"
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

const defaultPort = 3000

func servedWorkload(app *application, d v1alpha1.Deployment) string {
	return workloadName(app.Spec.AppID + "." + cmp.Or(d.Endpoint.Streamlet, d.StreamletName))
}

func serviceName(app *application, d v1alpha1.Deployment) string {
	const suffix = "-service"
	return cut(servedWorkload(app, d), validation.DNS1035LabelMaxLength-len(suffix)) + suffix
}

// endpointPort returns an endpoint's port, as its container would declare it.
func endpointPort(endpoint *v1alpha1.Endpoint) (corev1.ContainerPort, error) {
	number := *cmp.Or(endpoint.ContainerPort, new(defaultPort))
	if number < 1 || number > math.MaxUint16 {
		return corev1.ContainerPort{}, fmt.Errorf("endpoint.container_port is %d; use a port from 1 to 65535", number)
	}
	return corev1.ContainerPort{Name: fmt.Sprint("c-port-", number), ContainerPort: int32(number), Protocol: corev1.ProtocolTCP}, nil
}

func (d *decision) planServices() {
	wanted := claimants{}
	for _, streamlet := range d.app.Spec.Deployments {
		if streamlet.Endpoint != nil {
			name := serviceName(d.app, streamlet)
			wanted[name] = append(wanted[name], streamletName(streamlet))
		}
	}
	prune(d, services, d.services, wanted)
	for _, streamlet := range d.app.Spec.Deployments {
		if streamlet.Endpoint != nil && d.sole(services, serviceName(d.app, streamlet), wanted) {
			d.planService(streamlet)
		}
	}
}

func (d *decision) planService(streamlet v1alpha1.Deployment) {
	port, err := endpointPort(streamlet.Endpoint)
	if err != nil {
		d.refuseStreamlet(streamlet, err)
		return
	}
	name := serviceName(d.app, streamlet)
	// The rest of the spec, the cluster IP included, is the API server's.
	shape := func(service *corev1.Service) {
		service.Labels = merged(service.Labels, labelsOf(d.app, name))
		service.Spec.Type = corev1.ServiceTypeClusterIP
		service.Spec.Selector = map[string]string{nameLabel: servedWorkload(d.app, streamlet)}
		service.Spec.Ports = []corev1.ServicePort{{Name: port.Name, Port: port.ContainerPort, Protocol: port.Protocol, TargetPort: intstr.FromString(port.Name)}}
	}
	summary := fmt.Sprintf("serve streamlet %s on port %d", streamletName(streamlet), port.ContainerPort)
	if live := d.services[name]; live == nil {
		service := &corev1.Service{ObjectMeta: d.childMeta(name, nil)}
		shape(service)
		d.do(functions.Create(services, service, summary))
	} else if d.mayChange(services, live) {
		d.do(functions.Patch(services, live, summary, shape))
	}
}
