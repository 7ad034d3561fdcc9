// Package cloudflowapp deploys Cloudflow applications, with rights in their namespaces alone.
//
// It has two chores. An application's key makes its children and its status, and never dials Kafka.
// A topic's key is its ConfigMap, which records whether the topic was created.
package cloudflowapp

import (
	"embed"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
)

//go:generate controller-gen crd paths=./internal/v1alpha1 output:crd:dir=crds

var (
	applications = namespaced("cloudflow.lightbend.com/v1alpha1", "CloudflowApplication", "cloudflowapplications")
	deployments  = namespaced("apps/v1", "Deployment", "deployments")
	replicaSets  = namespaced("apps/v1", "ReplicaSet", "replicasets")
	services     = namespaced("v1", "Service", "services")
	pods         = namespaced("v1", "Pod", "pods")
	secrets      = namespaced("v1", "Secret", "secrets")
	configMaps   = namespaced("v1", "ConfigMap", "configmaps")
	events       = namespaced("v1", "Event", "events")
	roles        = namespaced("rbac.authorization.k8s.io/v1", "Role", "roles")
	roleBindings = namespaced("rbac.authorization.k8s.io/v1", "RoleBinding", "rolebindings")
)

func namespaced(apiVersion, name, resource string) functions.Kind {
	return functions.Kind{APIVersion: apiVersion, Name: name, Resource: resource, Namespaced: true}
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
			{Kind: applications, Namespaces: s.namespaces, Selector: managed, Decide: s.decideApplication},
			{Kind: configMaps, Namespaces: s.namespaces, Selector: openTopics, Decide: s.decideTopic},
		},
		Watches:     s.watches(),
		Permissions: s.permissions(),
		Objects:     []any{s.protocolMarker()},
		Checks:      s.checks(),
		Invariant:   checkWrite,
		Concealed:   concealed(),
	}, err
}

func (s settings) permissions() []functions.Permission {
	permissions := []functions.Permission{
		applications.Allow("patch").On("status"),
		// OwnerReferencesPermissionEnforcement asks for this before it admits blockOwnerDeletion.
		applications.Allow("update").On("finalizers"),
		deployments.Allow("get", "list", "create", "patch", "delete"),
		replicaSets.Allow("list"),
		services.Allow("get", "list", "create", "patch", "delete"),
		roles.Allow("get", "create", "patch", "delete"),
		roleBindings.Allow("get", "create", "patch", "delete"),
		configMaps.Allow("create", "patch"),
		secrets.Allow("get", "list"),
	}
	// Only an account that holds a right may grant it. These also let the function read pods.
	permissions = append(permissions, akkaRights...)
	for i := range permissions {
		permissions[i] = permissions[i].In(s.namespaces...)
	}
	return append(permissions, secrets.Allow("get").In(s.home))
}

// protocolMarker is how kubectl cloudflow finds its operator, and knows that it may deploy.
func (s settings) protocolMarker() corev1.Secret {
	return corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: secrets.APIVersion, Kind: secrets.Name},
		ObjectMeta: metav1.ObjectMeta{Namespace: s.home, Name: markerName, Labels: map[string]string{markerName: markerName}},
		Data:       map[string][]byte{"protocol-version": []byte("7")},
	}
}

// concealed lists where a topic's settings and a pod config land. Labels stay, since a replay
// finds pods by them.
func concealed() []functions.Field {
	fields := []functions.Field{{Kind: configMaps, Path: "data.*"}}
	for _, path := range []string{
		"metadata.annotations.*",
		"spec.containers.*.env.*.*", "spec.containers.*.resources", "spec.containers.*.ports",
		"spec.containers.*.volumeMounts.*.mountPath", "spec.containers.*.volumeMounts.*.subPath",
		"spec.volumes.*.secret.secretName", "spec.volumes.*.persistentVolumeClaim.claimName",
		"spec.volumes.*.configMap.name", "spec.volumes.*.configMap.items.*.path",
	} {
		fields = append(fields, functions.Field{Kind: pods, Path: path},
			functions.Field{Kind: deployments, Path: "spec.template." + path}, functions.Field{Kind: replicaSets, Path: "spec.template." + path})
	}
	// An admission check's refusal of a pod may repeat any of those.
	return append(fields, functions.Field{Kind: deployments, Path: "status.conditions.*.message"}, functions.Field{Kind: replicaSets, Path: "status.conditions.*.message"},
		functions.Field{Kind: pods, Path: "status.containerStatuses.*.resources"},
		functions.Field{Kind: pods, Path: "status.containerStatuses.*.allocatedResources"},
		functions.Field{Kind: pods, Path: "status.containerStatuses.*.volumeMounts"})
}
