package volumeclaim

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const (
	targetSuffix = "-target"
	targetLabel  = "openebs.io/target"
	targetRole   = "cstor-target"

	iscsiContainer    = "cstor-istgt"
	exporterContainer = "maya-volume-exporter"
	managerContainer  = "cstor-volume-mgmt"
)

func (d *decision) targetSelector() labels.Set {
	return labels.Set{"app": "cstor-volume-manager", targetLabel: targetRole, cstor.VolumeLabel: d.claim.Name}
}

func (d *decision) target(policy cstor.PolicySpec) functions.Child {
	target := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: d.claim.Name + targetSuffix, Labels: d.childLabels(d.targetSelector(), engineLabels, d.pvcLabel())},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)),
			Strategy: appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType},
			Selector: &metav1.LabelSelector{MatchLabels: d.targetSelector()},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{
					Labels:      d.childLabels(d.targetSelector(), d.pvcLabel(), labels.Set{"monitoring": "volume_exporter_prometheus"}),
					Annotations: map[string]string{"prometheus.io/path": "/metrics", "prometheus.io/port": strconv.Itoa(exporterPort), "prometheus.io/scrape": "true"},
				},
				Spec: d.targetPod(policy),
			},
		},
	}
	target.Annotations = map[string]string{"openebs.io/volume-monitor": "true", "openebs.io/volume-type": "cstor"}
	return functions.Want(functions.Deployments, target, "run the target").OwnedBy(cstor.Volumes, d.volume)
}

func (d *decision) targetPod(policy cstor.PolicySpec) corev1.PodSpec {
	wanted := policy.Defaulted().Target
	mounts := []corev1.VolumeMount{
		{Name: "sockfile", MountPath: "/var/run"},
		{Name: "conf", MountPath: "/usr/local/etc/istgt"},
		{Name: "storagepath", MountPath: "/var/openebs/cstor-target"},
	}
	privileged := &corev1.SecurityContext{Privileged: new(true)}
	scratch := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	fromField := func(name, field string) corev1.EnvVar {
		return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: field}}}
	}
	pod := corev1.PodSpec{
		ServiceAccountName: d.TargetServiceAccount,
		Affinity:           &corev1.Affinity{}, // cvc-operator writes it empty too, so going back to that restarts no target.
		Containers: []corev1.Container{{
			Name: iscsiContainer, Image: d.TargetImage, ImagePullPolicy: corev1.PullIfNotPresent, SecurityContext: privileged,
			Ports: []corev1.ContainerPort{{ContainerPort: iscsiPort}}, VolumeMounts: mounts, Resources: wanted.Resources.ResourceRequirements,
		}, {
			Name: exporterContainer, Image: d.ExporterImage, Command: []string{"maya-exporter"}, Args: []string{"-e=cstor"},
			Ports: []corev1.ContainerPort{{ContainerPort: exporterPort}}, VolumeMounts: mounts, Resources: wanted.AuxResources.ResourceRequirements,
		}, {
			Name: managerContainer, Image: d.ManagerImage, ImagePullPolicy: corev1.PullIfNotPresent, SecurityContext: privileged,
			Ports: []corev1.ContainerPort{{ContainerPort: 80}}, VolumeMounts: mounts, Resources: wanted.AuxResources.ResourceRequirements,
			Env: []corev1.EnvVar{
				{Name: "OPENEBS_IO_CSTOR_VOLUME_ID", Value: string(d.volume.UID)},
				{Name: "RESYNC_INTERVAL", Value: "30"},
				fromField("NODE_NAME", "spec.nodeName"), fromField("POD_NAME", "metadata.name"), fromField("OPENEBS_NAMESPACE", "metadata.namespace"),
			},
		}},
		Volumes: []corev1.Volume{
			{Name: "sockfile", VolumeSource: scratch},
			{Name: "conf", VolumeSource: scratch},
			{Name: "storagepath", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{
				Path: path.Join(d.BaseDir, "cstor-target", d.claim.Name), Type: new(corev1.HostPathDirectoryOrCreate),
			}}},
		},
	}
	for _, secret := range d.ImagePullSecrets {
		pod.ImagePullSecrets = append(pod.ImagePullSecrets, corev1.LocalObjectReference{Name: secret})
	}
	applyPolicy(&pod, policy)
	return pod
}

// applyPolicy sets the fields that a policy governs, and names those that it changed. Any change restarts
// the target, so an equivalent value, such as the same tolerations in another order, is left alone.
func applyPolicy(pod *corev1.PodSpec, policy cstor.PolicySpec) (changed []string) {
	given, wanted := policy.Target, policy.Defaulted().Target
	differs := func(field string, same bool) bool {
		if !same {
			changed = append(changed, field)
		}
		return !same
	}
	for i := range pod.Containers {
		switch container := &pod.Containers[i]; container.Name {
		case iscsiContainer:
			// cvc-operator passes on the zero value of a field that was edited out of a claim.
			differs("queueDepth", ensureEnv(container, "QueueDepth", wanted.QueueDepth, given.QueueDepth))
			differs("luWorkers", ensureEnv(container, "Luworkers", strconv.FormatInt(wanted.LUWorkers, 10), strconv.FormatInt(given.LUWorkers, 10)))
			if differs("resources", sameResources(container.Resources, wanted.Resources.ResourceRequirements)) {
				container.Resources = wanted.Resources.ResourceRequirements
			}
		case exporterContainer, managerContainer:
			if differs("auxResources", sameResources(container.Resources, wanted.AuxResources.ResourceRequirements)) {
				container.Resources = wanted.AuxResources.ResourceRequirements
			}
		}
	}
	if len(wanted.Tolerations) == 0 {
		wanted.Tolerations = defaultTolerations()
	}
	if differs("tolerations", allAmong(pod.Tolerations, wanted.Tolerations) && allAmong(wanted.Tolerations, pod.Tolerations)) {
		pod.Tolerations = wanted.Tolerations
	}
	affinity, none := cmp.Or(pod.Affinity, &corev1.Affinity{}), &corev1.PodAffinity{}
	if differs("affinity", equality.Semantic.DeepEqual(cmp.Or(affinity.PodAffinity, none), cmp.Or(wanted.Affinity, none))) {
		pod.Affinity, affinity.PodAffinity = affinity, wanted.Affinity
	}
	if differs("nodeSelector", maps.Equal(pod.NodeSelector, wanted.NodeSelector)) {
		pod.NodeSelector = wanted.NodeSelector
	}
	if differs("priorityClassName", pod.PriorityClassName == wanted.PriorityClassName) {
		pod.PriorityClassName = wanted.PriorityClassName
	}
	return distinct(changed)
}

// ensureEnv sets a variable, unless it has the value or its equivalent already.
func ensureEnv(container *corev1.Container, name, value, equivalent string) (already bool) {
	i := slices.IndexFunc(container.Env, func(variable corev1.EnvVar) bool { return variable.Name == name })
	switch {
	case i < 0:
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: value})
	case container.Env[i].Value == value || container.Env[i].Value == equivalent:
		return true
	default:
		container.Env[i] = corev1.EnvVar{Name: name, Value: value}
	}
	return false
}

func sameResources(a, b corev1.ResourceRequirements) bool {
	return equality.Semantic.DeepEqual(a, b) || unbounded(a) && unbounded(b)
}

func unbounded(resources corev1.ResourceRequirements) bool {
	for _, list := range []corev1.ResourceList{resources.Requests, resources.Limits} {
		for _, amount := range list {
			if !amount.IsZero() {
				return false
			}
		}
	}
	return len(resources.Claims) == 0
}

func allAmong(some, all []corev1.Toleration) bool {
	return !slices.ContainsFunc(some, func(one corev1.Toleration) bool {
		return !slices.ContainsFunc(all, func(other corev1.Toleration) bool { return equality.Semantic.DeepEqual(one, other) })
	})
}

// defaultTolerations move the target off a lost node after 30 s, not Kubernetes' five minutes.
func defaultTolerations() (all []corev1.Toleration) {
	for _, taint := range []string{
		"node.alpha.kubernetes.io/notReady", "node.alpha.kubernetes.io/unreachable", corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable,
	} {
		all = append(all, corev1.Toleration{
			Key: taint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(30)),
		})
	}
	return all
}

// hashOf gives the value of a label that cvc-operator expects on every bound claim. Its own hash cannot be
// reproduced, so no decision reads the label, and a later change of the policy does not update it.
func hashOf(policy cstor.PolicySpec) string {
	encoded, _ := json.Marshal(policy.Target) // It was decoded from JSON.
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE(encoded)), 10)
}
