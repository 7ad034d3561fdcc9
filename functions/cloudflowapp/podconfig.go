package cloudflowapp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/conf"
)

// podsKey is where a streamlet's Secret has its pod config. The errors in this file complete a
// sentence about it, and never give a value. Values are validated here, because a refusal by the
// API server would quote them.
const podsKey = "pods-config.conf"

// maxPodConfigBytes bounds what a Secret adds to each Deployment that is made from it.
const maxPodConfigBytes = 64 << 10

type podConfig struct {
	Labels      conf.Flat                  `json:"labels"`
	Annotations conf.Flat                  `json:"annotations"`
	Volumes     map[string]volumeConfig    `json:"volumes"`
	Containers  map[string]containerConfig `json:"containers"`
}

type volumeConfig struct {
	Secret *struct {
		Name conf.Text `json:"name"`
	} `json:"secret"`
	PVC *struct {
		Name     conf.Text `json:"name"`
		ReadOnly conf.Text `json:"read-only"`
	} `json:"pvc"`
	ConfigMap *configMapConfig `json:"config-map"`
}

type configMapConfig struct {
	Name     conf.Text `json:"name"`
	Optional conf.Text `json:"optional"`
	Items    map[string]struct {
		Path conf.Text `json:"path"`
	} `json:"items"`
}

type containerConfig struct {
	Env []struct {
		Name  conf.Text `json:"name"`
		Value conf.Text `json:"value"`
	} `json:"env"`
	Resources    resources    `json:"resources"`
	Ports        []portConfig `json:"ports"`
	VolumeMounts map[string]struct {
		MountPath conf.Text `json:"mount-path"`
		ReadOnly  conf.Text `json:"read-only"`
		SubPath   conf.Text `json:"subPath"`
	} `json:"volume-mounts"`
}

type portConfig struct {
	ContainerPort conf.Text `json:"container-port"`
	Name          conf.Text `json:"name"`
	Protocol      conf.Text `json:"protocol"`
	HostIP        conf.Text `json:"host-ip"`
	HostPort      conf.Text `json:"host-port"`
}

func needs(field, what string) error { return fmt.Errorf("needs %s at %q; correct it", what, field) }

// configure applies a pod config. Its other pods and containers are for other runtimes.
func (p *podBuilder) configure(text []byte) error {
	if len(text) > maxPodConfigBytes {
		return fmt.Errorf("is over the limit of %d KiB; move large values into a volume", maxPodConfigBytes>>10)
	}
	var whole struct {
		Kubernetes struct {
			Pods map[string]json.RawMessage `json:"pods"`
		} `json:"kubernetes"`
	}
	var config podConfig
	if err := conf.DecodeStrictly(text, &whole); err != nil {
		return err
	}
	if err := conf.DecodeStrictly(whole.Kubernetes.Pods["pod"], &config); err != nil {
		return err
	}
	container := config.Containers["container"]
	err := cmp.Or(p.addMetadata(config), p.addVolumes(config.Volumes), p.addMounts(container), p.addEnv(container), p.addPorts(container.Ports))
	if err != nil {
		return err
	}
	p.container().Resources, err = container.Resources.over(p.container().Resources, func(bound string, name corev1.ResourceName) string {
		return fmt.Sprintf("resources.%s.%s", bound, name)
	})
	if err != nil {
		return fmt.Errorf("is wrong: %w", err)
	}
	return nil
}

func (p *podBuilder) addMetadata(config podConfig) error {
	for _, key := range sortedKeys(config.Labels) {
		if len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(config.Labels[key])) > 0 {
			return needs("labels."+key, "a valid label")
		}
	}
	for _, key := range sortedKeys(config.Annotations) {
		if len(validation.IsQualifiedName(strings.ToLower(key))) > 0 {
			return needs("annotations."+key, "a valid key")
		}
	}
	p.Labels, p.Annotations = merged(p.Labels, config.Labels), merged(p.Annotations, config.Annotations)
	return nil
}

func (p *podBuilder) addVolumes(volumes map[string]volumeConfig) error {
	for _, name := range sortedKeys(volumes) {
		source, ok := volumes[name].source()
		if !ok || len(validation.IsDNS1123Label(name)) > 0 {
			return needs("volumes."+name, "a lower-case name, and exactly one well-formed secret, pvc or config-map")
		}
		p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	}
	return nil
}

func (v volumeConfig) source() (_ corev1.VolumeSource, ok bool) {
	switch {
	case v.Secret != nil && v.PVC == nil && v.ConfigMap == nil:
		return secretSource(string(v.Secret.Name)), v.Secret.Name != ""
	case v.PVC != nil && v.Secret == nil && v.ConfigMap == nil:
		readOnly, ok := v.PVC.ReadOnly.Bool(true)
		return corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: string(v.PVC.Name), ReadOnly: readOnly}}, ok && v.PVC.Name != ""
	case v.ConfigMap != nil && v.Secret == nil && v.PVC == nil:
		optional, ok := v.ConfigMap.Optional.Bool(false)
		source := &corev1.ConfigMapVolumeSource{Optional: &optional}
		source.Name = string(v.ConfigMap.Name)
		for _, key := range sortedKeys(v.ConfigMap.Items) {
			path := string(v.ConfigMap.Items[key].Path)
			source.Items, ok = append(source.Items, corev1.KeyToPath{Key: key, Path: path}), ok && staysInside(path)
		}
		return corev1.VolumeSource{ConfigMap: source}, ok && source.Name != ""
	}
	return corev1.VolumeSource{}, false
}

func staysInside(path string) bool {
	return filepath.IsLocal(path) && !strings.HasPrefix(path, "..") && !slices.Contains(strings.Split(path, "/"), "..")
}

func (p *podBuilder) addMounts(container containerConfig) error {
	declared := map[string]bool{}
	for _, volume := range p.Spec.Volumes {
		declared[volume.Name] = true
	}
	for _, name := range sortedKeys(container.VolumeMounts) {
		mount, field := container.VolumeMounts[name], "volume-mounts."+name
		readOnly, ok := mount.ReadOnly.Bool(true)
		switch {
		case !declared[name]:
			return needs(field, "the name of one of its volumes")
		case !ok:
			return needs(field+".read-only", "true or false")
		case mount.MountPath == "":
			return needs(field+".mount-path", "a path")
		case mount.SubPath != "" && !staysInside(string(mount.SubPath)):
			return needs(field+".subPath", "a path within the volume")
		}
		p.container().VolumeMounts = append(p.container().VolumeMounts,
			corev1.VolumeMount{Name: name, MountPath: string(mount.MountPath), SubPath: string(mount.SubPath), ReadOnly: readOnly})
	}
	return nil
}

// addEnv keeps the order, since a value may refer to the variables before it.
func (p *podBuilder) addEnv(container containerConfig) error {
	env, places := p.container().Env, map[string]int{}
	for i, variable := range env {
		places[variable.Name] = i
	}
	for i, given := range container.Env {
		variable := corev1.EnvVar{Name: string(given.Name), Value: string(given.Value)}
		if len(validation.IsRelaxedEnvVarName(variable.Name)) > 0 {
			return needs(fmt.Sprintf("env[%d].name", i), "a variable's name")
		}
		if place, taken := places[variable.Name]; taken {
			env[place] = variable
		} else {
			places[variable.Name], env = len(env), append(env, variable)
		}
	}
	p.container().Env = env
	return nil
}

func (p *podBuilder) addPorts(ports []portConfig) error {
	for i, given := range ports {
		field := fmt.Sprintf("ports[%d].", i)
		inside, insideErr := strconv.ParseUint(string(given.ContainerPort), 10, 16)
		outside, outsideErr := strconv.ParseUint(string(cmp.Or(given.HostPort, "0")), 10, 16)
		protocol := corev1.Protocol(cmp.Or(given.Protocol, "TCP"))
		switch {
		case insideErr != nil || inside == 0:
			return needs(field+"container-port", "a port from 1 to 65535")
		case outsideErr != nil:
			return needs(field+"host-port", "a port from 1 to 65535")
		case protocol != corev1.ProtocolTCP && protocol != corev1.ProtocolUDP && protocol != corev1.ProtocolSCTP:
			return needs(field+"protocol", "TCP, UDP or SCTP")
		case given.Name != "" && len(validation.IsValidPortName(string(given.Name))) > 0:
			return needs(field+"name", "up to 15 lower-case letters, digits and dashes")
		case given.HostIP != "" && net.ParseIP(string(given.HostIP)) == nil:
			return needs(field+"host-ip", "an IP address")
		}
		p.container().Ports = append(p.container().Ports, corev1.ContainerPort{
			Name: string(given.Name), ContainerPort: int32(inside), Protocol: protocol, HostIP: string(given.HostIP), HostPort: int32(outside),
		})
	}
	return nil
}
