// Package cloudflowapp deploys Cloudflow applications, with rights in their namespaces alone.
//
// It has two chores. The one for applications keeps their children and status, and never dials Kafka.
// The one for ConfigMaps creates topics: each topic has a ConfigMap that records whether it was created.
package cloudflowapp

import (
	"embed"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

//go:generate controller-gen crd paths=./internal/v1alpha1 output:crd:dir=crds

var applications = functions.Kind{APIVersion: "cloudflow.lightbend.com/v1alpha1", Name: "CloudflowApplication", Resource: "cloudflowapplications", Namespaced: true}

// childKinds are all found by observe, since those that Cloudflow's operator made lack the host's labels.
var childKinds = []functions.ChildKind{
	{Kind: functions.Deployments, ReadByDecision: true, Exclusive: []string{"spec"}},
	{Kind: functions.Services, ReadByDecision: true, Exclusive: []string{"spec.ports"}},
	{Kind: functions.Roles, ReadByDecision: true},
	{Kind: functions.RoleBindings, ReadByDecision: true},
}

var (
	//go:embed settings.env
	shippedSettings string
	//go:embed crds
	crds embed.FS
)

// Function returns cloudflow-app.
func Function() functions.Function {
	return functions.Function{
		Name:     "cloudflow-app",
		Summary:  "Deploys Cloudflow applications without cluster-wide rights",
		Image:    "ko://github.com/clusterfn/clusterfn/cmd/cloudflow-app",
		Settings: shippedSettings,
		CRDs:     crds,
		Declare:  declare,
	}
}

func declare(from config.Settings) (functions.Declaration, error) {
	s, err := readSettings(from)
	return functions.Declaration{
		Chores: []functions.Chore{
			{Kind: applications, Namespaces: s.namespaces, Selector: managed, Decide: s.decideApplication, Children: childKinds},
			{Kind: functions.ConfigMaps, Namespaces: s.namespaces, Selector: openTopics, Decide: s.decideTopic},
		},
		// Each streamlet has a Deployment and a Service, and the largest application may rename them all in one deployment.
		RemovalLimit:     new(functions.RemovalLimit(2 * maxStreamlets)),
		Watches:          s.watches(),
		Permissions:      s.permissions(),
		Objects:          []any{s.protocolMarker()},
		Checks:           s.checks(),
		CheckPermissions: []functions.Permission{functions.Deployments.Allow("list").Named(operatorName), applications.Allow("list")},
		Invariant:        checkWrite,
		Concealed:        concealed(),
		OlderSchemas:     true,
		Inputs:           []functions.Field{{Kind: applications, Path: "spec"}},
	}, err
}

func (s settings) permissions() []functions.Permission {
	permissions := []functions.Permission{
		applications.Allow("patch").On("status"),
		functions.Deployments.Allow("list"), functions.ReplicaSets.Allow("list"), functions.Services.Allow("list"),
		functions.ConfigMaps.Allow("create", "patch"),
		functions.Secrets.Allow("get", "list"),
	}
	// Only an account that holds a right may grant it. These also let the function read pods.
	permissions = append(permissions, akkaRights...)
	for i := range permissions {
		permissions[i] = permissions[i].In(s.namespaces...)
	}
	return append(permissions, functions.Secrets.Allow("get").In(s.home))
}

// protocolMarker is how kubectl cloudflow finds its operator, and knows that it may deploy.
func (s settings) protocolMarker() corev1.Secret {
	return corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: functions.Secrets.APIVersion, Kind: functions.Secrets.Name},
		ObjectMeta: metav1.ObjectMeta{Namespace: s.home, Name: markerName, Labels: map[string]string{markerName: markerName}},
		Data:       map[string][]byte{"protocol-version": []byte("7")},
	}
}

// concealed lists the fields that get values from a Secret. Labels are not concealed, since a replay
// finds pods by them.
func concealed() []functions.Field {
	fields := []functions.Field{{Kind: functions.ConfigMaps, Path: "data.*"}}
	for _, path := range []string{
		"metadata.annotations.*",
		"spec.containers.*.env.*.*", "spec.containers.*.resources", "spec.containers.*.ports",
		"spec.containers.*.volumeMounts.*.mountPath", "spec.containers.*.volumeMounts.*.subPath",
		"spec.volumes.*.secret.secretName", "spec.volumes.*.persistentVolumeClaim.claimName",
		"spec.volumes.*.configMap.name", "spec.volumes.*.configMap.items.*.path",
	} {
		fields = append(fields, functions.Field{Kind: functions.Pods, Path: path},
			functions.Field{Kind: functions.Deployments, Path: "spec.template." + path}, functions.Field{Kind: functions.ReplicaSets, Path: "spec.template." + path})
	}
	// When admission refuses a pod, its message may quote any of those values.
	return append(fields, functions.Field{Kind: functions.Deployments, Path: "status.conditions.*.message"}, functions.Field{Kind: functions.ReplicaSets, Path: "status.conditions.*.message"},
		functions.Field{Kind: functions.Pods, Path: "status.containerStatuses.*.resources"},
		functions.Field{Kind: functions.Pods, Path: "status.containerStatuses.*.allocatedResources"},
		functions.Field{Kind: functions.Pods, Path: "status.containerStatuses.*.volumeMounts"})
}
