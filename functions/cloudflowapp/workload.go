package cloudflowapp

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

// restartedAt is how kubectl rollout restart works. Taking it away would restart the pods again.
const restartedAt = "kubectl.kubernetes.io/restartedAt"

func (d *decision) planWorkloads() {
	wanted := claimants{}
	for _, streamlet := range d.app.Spec.Deployments {
		if streamlet.Runtime == akka {
			name := workloadName(streamlet.Name)
			wanted[name] = append(wanted[name], streamletName(streamlet))
		}
	}
	prune(d, deployments, d.deployments, wanted)
	for _, streamlet := range d.app.Spec.Deployments {
		if streamlet.Runtime == akka && d.sole(deployments, workloadName(streamlet.Name), wanted) {
			d.planWorkload(streamlet)
		}
	}
}

func (d *decision) refuseStreamlet(streamlet v1alpha1.Deployment, cause error) {
	d.problem("StreamletRefused", "Streamlet %s: %v", streamletName(streamlet), cause)
}

func (d *decision) planWorkload(streamlet v1alpha1.Deployment) {
	live, secret := d.deployments[workloadName(streamlet.Name)], d.secrets[streamlet.SecretName]
	switch {
	case live != nil && !d.mayChange(deployments, live):
		return
	case streamlet.SecretName == "":
		d.refuseStreamlet(streamlet, errors.New("it has no secret_name; name the Secret that configures it"))
		return
	case secret == nil && live == nil:
		d.await("Secret %s", streamlet.SecretName)
		return
	case secret == nil:
		d.problem("SecretMissing", "Streamlet %s: its Secret %s is gone; run kubectl cloudflow configure to write it again", streamletName(streamlet), streamlet.SecretName)
		return
	}
	wanted, err := d.deploymentFor(streamlet, secret)
	switch {
	case err != nil:
		d.refuseStreamlet(streamlet, err)
	case live != nil:
		d.update(streamletName(streamlet), live, wanted)
	case !d.awaitsTopic(streamlet):
		d.do(functions.Create(deployments, wanted, "deploy streamlet "+streamletName(streamlet)).Announced("StreamletDeployed"))
	}
}

// awaitsTopic holds back a new streamlet, whose first use of a topic could make a broker create it
// with that broker's defaults.
func (d *decision) awaitsTopic(streamlet v1alpha1.Deployment) bool {
	for _, port := range streamlet.PortMappings {
		if d.untried[port.ID] {
			return true
		}
	}
	return false
}

func (d *decision) update(streamlet string, live, wanted *appsv1.Deployment) {
	if when, restarted := live.Spec.Template.Annotations[restartedAt]; restarted {
		wanted.Spec.Template.Annotations[restartedAt] = when
	}
	labels := merged(live.Labels, wanted.Labels)
	if maps.Equal(live.Labels, labels) && equality.Semantic.DeepEqual(live.Spec, wanted.Spec) {
		return
	}
	if d.made(functions.VerbPatch, deployments.Ref(live.Namespace, live.Name)) {
		return // What still differs is a mutating webhook's, or a later edit that has an event of its own.
	}
	reason, summary := "StreamletUpdated", "bring streamlet "+streamlet+" in line with the spec"
	if live.Spec.Template.Annotations[configHash] != wanted.Spec.Template.Annotations[configHash] {
		reason, summary = "StreamletConfigurationChanged", "restart streamlet "+streamlet+" with its Secret as it is now"
	} else if *cmp.Or(live.Spec.Replicas, new(int32(1))) != *wanted.Spec.Replicas {
		reason, summary = "StreamletScaled", fmt.Sprintf("scale streamlet %s to %d", streamlet, *wanted.Spec.Replicas)
	}
	d.do(functions.Patch(deployments, live, summary, func(edited *appsv1.Deployment) {
		edited.Labels, edited.Spec = labels, wanted.Spec
	}).Announced(reason))
}

func replicasOf(streamlet v1alpha1.Deployment) int { return *cmp.Or(streamlet.Replicas, new(1)) }

// deploymentFor spells out every default of the API server's. A stored spec that differs in
// anything has therefore been edited, even if only by an addition.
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
		quarter := new(intstr.FromString("25%"))
		strategy = appsv1.DeploymentStrategy{
			Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: quarter, MaxSurge: quarter},
		}
	}
	return &appsv1.Deployment{
		ObjectMeta: d.childMeta(name, labels),
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(replicas)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{nameLabel: name}},
			Template: template, Strategy: strategy, RevisionHistoryLimit: new(int32(10)), ProgressDeadlineSeconds: new(int32(600)),
		},
	}, nil
}
