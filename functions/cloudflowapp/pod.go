package cloudflowapp

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

const (
	// configHash makes a change to a Secret's data, and only that, restart its pods.
	configHash  = "clusterfn.dev/config-hash"
	metricsPort = 2050
	// runnerGroup is the group that Cloudflow's images run as.
	runnerGroup = 185
)

func (d *decision) podTemplate(streamlet v1alpha1.Deployment, secret *corev1.Secret, labels map[string]string) (corev1.PodTemplateSpec, error) {
	pod := &podBuilder{corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: labels, Annotations: map[string]string{"prometheus.io/scrape": "true"}},
		Spec:       corev1.PodSpec{ServiceAccountName: cmp.Or(d.app.Spec.ServiceAccount, defaultAccount), Containers: []corev1.Container{d.container(streamlet)}},
	}}
	pod.mountRunnerFiles(secret.Name)
	if err := cmp.Or(pod.addEndpoint(streamlet.Endpoint), pod.mountClaims(d.declaredMounts(streamlet))); err != nil {
		return pod.PodTemplateSpec, err
	}
	if err := pod.configure(secret.Data[podsKey]); err != nil {
		return pod.PodTemplateSpec, fmt.Errorf("%s in Secret %s %w", podsKey, secret.Name, err)
	}
	pod.container().Ports = append(pod.container().Ports, corev1.ContainerPort{Name: "prom-metrics", ContainerPort: metricsPort, Protocol: corev1.ProtocolTCP})

	// Selectors, sources and the status find pods by these, so a pod config cannot replace them.
	pod.Labels = merged(pod.Labels, map[string]string{
		nameLabel: labels[nameLabel], managedByLabel: manager,
		appIDLabel: labelValue(d.app.Spec.AppID), streamletLabel: labelValue(streamletName(streamlet)),
	})
	pod.mergePorts()
	pod.Annotations[configHash] = digest(secret.Data)
	return pod.PodTemplateSpec, pod.checkUnique()
}

func digest[V string | []byte](data map[string]V) string {
	hash := sha256.New()
	for _, key := range sortedKeys(data) {
		fmt.Fprintf(hash, "%q %d %s", key, len(data[key]), data[key])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (d *decision) container(streamlet v1alpha1.Deployment) corev1.Container {
	env := []corev1.EnvVar{{Name: "JAVA_OPTS", Value: d.javaOpts}}
	if _, measured := d.app.Spec.AgentPaths["prometheus"]; measured {
		env = append(env, corev1.EnvVar{Name: "PROMETHEUS_JMX_AGENT_PORT", Value: strconv.Itoa(metricsPort)})
	}
	return corev1.Container{
		Name: workloadName(streamlet.Name), Image: streamlet.Image, ImagePullPolicy: corev1.PullAlways, Env: env, Resources: d.resources,
		LivenessProbe: fileProbe(streamletName(streamlet) + "-live.txt"), ReadinessProbe: fileProbe(streamletName(streamlet) + "-ready.txt"),
	}
}

var plainToShell = regexp.MustCompile(`^[\w./-]+$`)

// fileProbe passes once the runner has written the file.
func fileProbe(file string) *corev1.Probe {
	path := "/tmp/" + file
	if !plainToShell.MatchString(path) {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"/bin/sh", "-c", "cat " + path + " > /dev/null"}}},
		InitialDelaySeconds: 10,
	}
}

func (d *decision) declaredMounts(streamlet v1alpha1.Deployment) []v1alpha1.VolumeMount {
	if i := slices.IndexFunc(d.app.Spec.Streamlets, func(s v1alpha1.Streamlet) bool { return s.Name == streamlet.StreamletName }); i >= 0 {
		return d.app.Spec.Streamlets[i].Descriptor.VolumeMounts
	}
	return nil
}

// podBuilder is the template of a pod with one container.
type podBuilder struct{ corev1.PodTemplateSpec }

func (p *podBuilder) container() *corev1.Container { return &p.Spec.Containers[0] }

func (p *podBuilder) mount(mount corev1.VolumeMount, source corev1.VolumeSource) {
	p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: source})
	p.container().VolumeMounts = append(p.container().VolumeMounts, mount)
}

func secretSource(name string) corev1.VolumeSource {
	return corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}
}

func (p *podBuilder) mountRunnerFiles(secret string) {
	p.mount(corev1.VolumeMount{Name: workloadName(secret), MountPath: "/etc/cloudflow-runner-secret", ReadOnly: true}, secretSource(secret))
	identity := &corev1.DownwardAPIVolumeSource{}
	for _, field := range []string{"metadata.uid", "metadata.name", "metadata.namespace"} {
		identity.Items = append(identity.Items, corev1.DownwardAPIVolumeFile{Path: field, FieldRef: &corev1.ObjectFieldSelector{FieldPath: field}})
	}
	p.mount(corev1.VolumeMount{Name: "downward-api-volume", MountPath: "/mnt/downward-api-volume/"}, corev1.VolumeSource{DownwardAPI: identity})
}

func (p *podBuilder) addEndpoint(endpoint *v1alpha1.Endpoint) error {
	if endpoint == nil || endpoint.ContainerPort == nil {
		return nil
	}
	port, err := endpointPort(endpoint)
	p.container().Ports = append(p.container().Ports, port)
	return err
}

func (p *podBuilder) mountClaims(mounts []v1alpha1.VolumeMount) error {
	for _, mount := range mounts {
		readOnly := mount.AccessMode == string(corev1.ReadOnlyMany)
		switch {
		case !readOnly && mount.AccessMode != string(corev1.ReadWriteMany):
			return fmt.Errorf("the volume mount %q has the access_mode %q; use ReadWriteMany or ReadOnlyMany", mount.Name, mount.AccessMode)
		case mount.PVCName == "":
			return fmt.Errorf("the volume mount %q has no pvc_name; deploy with --volume-mount to name its claim", mount.Name)
		case len(validation.IsDNS1123Label(mount.Name)) > 0:
			return fmt.Errorf("the volume mount %q needs a name of lower-case letters, digits and dashes; rename it", mount.Name)
		case !readOnly:
			p.Spec.SecurityContext = &corev1.PodSecurityContext{FSGroup: new(int64(runnerGroup))}
		}
		p.mount(corev1.VolumeMount{Name: mount.Name, MountPath: mount.Path, ReadOnly: readOnly},
			corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: mount.PVCName}})
	}
	return nil
}

// mergePorts folds an unnamed port into another of its number and protocol, since server-side apply
// refuses two such entries. A pod config has one in order to give an endpoint a host port.
func (p *podBuilder) mergePorts() {
	var kept []corev1.ContainerPort
	places := map[string]int{}
	for _, port := range p.container().Ports {
		i, repeated := places[portKey(port)]
		if !repeated {
			places[portKey(port)] = len(kept)
		}
		switch {
		case repeated && port.Name == "" && kept[i].HostPort == 0:
			kept[i].HostIP, kept[i].HostPort = port.HostIP, port.HostPort
		case repeated && kept[i].Name == "" && port.HostPort == 0:
			kept[i].Name = port.Name
		default:
			kept = append(kept, port)
		}
	}
	p.container().Ports = kept
}

func portKey(port corev1.ContainerPort) string { return fmt.Sprint(port.ContainerPort, port.Protocol) }

// checkUnique finds clashes before the API server does, whose refusal would quote a Secret's values.
func (p *podBuilder) checkUnique() error {
	ports := p.container().Ports
	for _, clash := range []struct {
		found bool
		what  string
	}{
		{repeats(p.Spec.Volumes, func(v corev1.Volume) string { return v.Name }), "volumes have one name"},
		{repeats(p.container().VolumeMounts, func(m corev1.VolumeMount) string { return m.MountPath }), "mounts have one path"},
		{repeats(ports, func(port corev1.ContainerPort) string { return port.Name }), "ports have one name"},
		{repeats(ports, hostAddress), "ports have one host-port"},
		{repeats(ports, portKey), "ports have one container-port and protocol"},
	} {
		if clash.found {
			return fmt.Errorf("two of its %s; change one", clash.what)
		}
	}
	return nil
}

func hostAddress(port corev1.ContainerPort) string {
	if port.HostPort == 0 {
		return ""
	}
	return fmt.Sprintf("%s/%s/%d", port.Protocol, port.HostIP, port.HostPort)
}

// repeats reports whether two items have the same key, empty keys apart.
func repeats[T any](items []T, keyOf func(T) string) bool {
	seen := map[string]bool{}
	for _, item := range items {
		key := keyOf(item)
		if seen[key] {
			return true
		}
		seen[key] = key != ""
	}
	return false
}
