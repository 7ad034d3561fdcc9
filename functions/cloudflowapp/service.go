package cloudflowapp

import (
	"cmp"
	"fmt"
	"math"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
	d.keepEach(functions.Services, func(streamlet v1alpha1.Deployment) (string, bool) {
		if streamlet.Endpoint == nil {
			return "", false
		}
		return serviceName(d.app, streamlet), true
	}, d.service)
}

func (d *decision) service(streamlet v1alpha1.Deployment) *functions.Child {
	port, err := endpointPort(streamlet.Endpoint)
	if err != nil {
		d.refuseStreamlet(streamlet, err)
		return nil
	}
	name := serviceName(d.app, streamlet)
	return new(functions.Want(functions.Services, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labelsOf(d.app, name)},
		Spec: corev1.ServiceSpec{
			Type:     corev1.ServiceTypeClusterIP, // Stated so that an edit of it is undone.
			Selector: map[string]string{nameLabel: servedWorkload(d.app, streamlet)},
			Ports:    []corev1.ServicePort{{Name: port.Name, Port: port.ContainerPort, Protocol: port.Protocol, TargetPort: intstr.FromString(port.Name)}},
		},
	}, fmt.Sprintf("serve streamlet %s on port %d", streamletName(streamlet), port.ContainerPort)))
}
