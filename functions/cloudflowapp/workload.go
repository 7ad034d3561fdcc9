package cloudflowapp

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

// restartedAt is how kubectl rollout restart works. Taking it away would restart the pods again.
const restartedAt = "kubectl.kubernetes.io/restartedAt"

func (d *decision) planWorkloads() {
	d.keepEach(functions.Deployments, func(streamlet v1alpha1.Deployment) (string, bool) {
		return workloadName(streamlet.Name), streamlet.Runtime == akka
	}, d.workload)
}

func (d *decision) refuseStreamlet(streamlet v1alpha1.Deployment, cause error) {
	d.problem("StreamletRefused", "Streamlet %s: %v", streamletName(streamlet), cause)
}

// workload returns nil, and notes why, if the streamlet's Deployment cannot be worked out or must wait.
func (d *decision) workload(streamlet v1alpha1.Deployment) *functions.Child {
	name, live, secret := streamletName(streamlet), d.deployments[workloadName(streamlet.Name)], d.secrets[streamlet.SecretName]
	switch {
	case streamlet.SecretName == "":
		d.refuseStreamlet(streamlet, errors.New("it has no secret_name; name the Secret that configures it"))
		return nil
	case secret == nil && (live == nil || !metav1.IsControlledBy(live, d.app)):
		d.await("Secret %s", streamlet.SecretName)
		return nil
	case secret == nil:
		d.problem("SecretMissing", "Streamlet %s: its Secret %s is gone; run kubectl cloudflow configure to write it again", name, streamlet.SecretName)
		return nil
	}
	wanted, err := d.deploymentFor(streamlet, secret)
	if err != nil {
		d.refuseStreamlet(streamlet, err)
		return nil
	}
	reason, summary := "StreamletUpdated", "bring streamlet "+name+" in line with the spec"
	switch {
	case live == nil && d.awaitsTopic(streamlet):
		return nil
	case live == nil:
		reason, summary = "StreamletDeployed", "deploy streamlet "+name
	case live.Spec.Template.Annotations[configHash] != wanted.Spec.Template.Annotations[configHash]:
		reason, summary = "StreamletConfigurationChanged", "restart streamlet "+name+" with its Secret as it is now"
	case *cmp.Or(live.Spec.Replicas, new(int32(1))) != *wanted.Spec.Replicas:
		reason, summary = "StreamletScaled", fmt.Sprintf("scale streamlet %s to %d", name, *wanted.Spec.Replicas)
	}
	if live != nil && metav1.HasAnnotation(live.Spec.Template.ObjectMeta, restartedAt) {
		wanted.Spec.Template.Annotations[restartedAt] = live.Spec.Template.Annotations[restartedAt]
	}
	return new(functions.Want(functions.Deployments, wanted, summary).Announced(reason))
}

// awaitsTopic reports whether a topic of the streamlet has yet to be attempted. If the streamlet started
// first, a broker could create that topic on first use, with the broker's own defaults.
func (d *decision) awaitsTopic(streamlet v1alpha1.Deployment) bool {
	for _, port := range streamlet.PortMappings {
		if d.untried[port.ID] {
			return true
		}
	}
	return false
}

func replicasOf(streamlet v1alpha1.Deployment) int { return *cmp.Or(streamlet.Replicas, new(1)) }

func (d *decision) deploymentFor(streamlet v1alpha1.Deployment, secret *corev1.Secret) (*appsv1.Deployment, error) {
	name, replicas := workloadName(streamlet.Name), replicasOf(streamlet)
	if name == "" {
		return nil, errors.New("its name has no letter or digit to name a Deployment by; rename it")
	}
	if replicas < 0 || replicas > math.MaxInt32 {
		return nil, fmt.Errorf("replicas is %d; use a count of pods, from 0", replicas)
	}
	labels := merged(labelsOf(d.app, name), map[string]string{"app.kubernetes.io/component": "streamlet"})
	template, err := d.podTemplate(streamlet, secret, labels)
	if err != nil {
		return nil, err
	}
	strategy := appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
	if streamlet.Endpoint != nil {
		// These equal the server's defaults. They are stated so that the function owns them, and a later
		// apply can remove them: the strategy Recreate forbids them.
		quarter := new(intstr.FromString("25%"))
		strategy = appsv1.DeploymentStrategy{
			Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: quarter, MaxSurge: quarter},
		}
	}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(replicas)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{nameLabel: name}},
			Template: template, Strategy: strategy,
		},
	}, nil
}
