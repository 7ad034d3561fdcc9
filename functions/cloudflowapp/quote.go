package cloudflowapp

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/conf"
)

// maxQuoted bounds the bytes quoted from another component's message, so that the advice that follows still
// fits in an Event.
const maxQuoted = 600

// privateValues returns the values in a Deployment's pod template that may have come from a Secret, and that
// an admission error may repeat. A Deployment's condition keeps that error after the template changes, so the
// templates of its ReplicaSets are included.
func (d *decision) privateValues(ctx context.Context, deployment *appsv1.Deployment) ([]string, error) {
	own := labels.Set{nameLabel: deployment.Name}.String()
	sets, err := functions.List[appsv1.ReplicaSet](ctx, d.view, functions.Query{Kind: functions.ReplicaSets, Namespace: deployment.Namespace, Labels: own})
	values := d.valuesIn(&deployment.Spec.Template)
	for _, set := range sets {
		values = append(values, d.valuesIn(&set.Spec.Template)...)
	}
	return values, err
}

func (d *decision) valuesIn(template *corev1.PodTemplateSpec) []string {
	values := slices.Collect(maps.Values(template.Annotations))
	for _, container := range template.Spec.Containers {
		for _, variable := range container.Env {
			values = append(values, variable.Value)
		}
		for _, mount := range container.VolumeMounts {
			values = append(values, mount.MountPath, mount.SubPath)
		}
		for _, port := range container.Ports {
			values = append(values, port.HostIP, strconv.Itoa(int(port.HostPort)), strconv.Itoa(int(port.ContainerPort)))
		}
		values = slices.Concat(values, amountsOver(d.resources.Requests, container.Resources.Requests), amountsOver(d.resources.Limits, container.Resources.Limits))
	}
	for _, volume := range template.Spec.Volumes {
		switch {
		case volume.Secret != nil && volume.Name != workloadName(volume.Secret.SecretName): // The streamlet's own Secret is named in the spec, so is not private.
			values = append(values, volume.Secret.SecretName)
		case volume.PersistentVolumeClaim != nil:
			values = append(values, volume.PersistentVolumeClaim.ClaimName)
		case volume.ConfigMap != nil:
			values = append(values, volume.ConfigMap.Name)
			for _, item := range volume.ConfigMap.Items {
				values = append(values, item.Path)
			}
		}
	}
	return values
}

// amountsOver returns the amounts that differ from the defaults.
func amountsOver(defaults, list corev1.ResourceList) (amounts []string) {
	for name, amount := range list {
		if !amount.Equal(defaults[name]) {
			amounts = append(amounts, amount.String())
		}
	}
	return amounts
}

// quote truncates a message to maxQuoted, and replaces each private value in it with a placeholder. Booleans
// and single characters are kept: they reveal little, and occur in most messages anyway.
func quote(message string, private []string) string {
	hidden := make([]bool, min(len(message), maxQuoted))
	for _, value := range private {
		if _, isBoolean := conf.Text(value).Bool(false); !isBoolean && len(value) > 1 {
			hide(hidden, message, value)
			escaped := strconv.Quote(value)
			hide(hidden, message, escaped[1:len(escaped)-1])
		}
	}
	var quoted strings.Builder
	for i := range hidden {
		if !hidden[i] {
			quoted.WriteByte(message[i])
		} else if i == 0 || !hidden[i-1] {
			quoted.WriteString("(concealed)")
		}
	}
	if len(message) > maxQuoted {
		quoted.WriteString("...")
	}
	return strings.ToValidUTF8(quoted.String(), "")
}

// hide marks the bytes of message where value occurs as a whole word.
func hide(hidden []bool, message, value string) {
	if !strings.Contains(cut(message, len(hidden)+len(value)), value) {
		return
	}
	for start := range hidden {
		end := start + len(value)
		if !strings.HasPrefix(message[start:], value) ||
			start > 0 && inWord(rune(message[start-1])) || end < len(message) && inWord(rune(message[end])) {
			continue
		}
		for i := start; i < min(end, len(hidden)); i++ {
			hidden[i] = true
		}
	}
}

func inWord(r rune) bool { return r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) }
