package main

import (
	"context"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/expandtemplate"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const (
	byohAPI    = "infrastructure.cluster.x-k8s.io/v1beta1"
	clusterAPI = "cluster.x-k8s.io/v1beta1"
)

var (
	capiClusters       = regularKind(clusterAPI, "Cluster")
	capiMachines       = regularKind(clusterAPI, "Machine")
	byoMachines        = regularKind(byohAPI, "ByoMachine")
	installerTemplates = regularKind(byohAPI, "K8sInstallerConfigTemplate")
	installerConfigs   = regularKind(byohAPI, "K8sInstallerConfig")
)

func regularKind(apiVersion, name string) functions.Kind {
	return functions.Kind{APIVersion: apiVersion, Name: name, Resource: strings.ToLower(name) + "s", Namespaced: true}
}

func expandTemplates(ctx context.Context, s *stage) error {
	var setting []string
	for _, kind := range []functions.Kind{capiClusters, capiMachines, byoMachines, installerTemplates, installerConfigs} {
		setting = append(setting, fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[1]s}
  versions: [{name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, kind.Resource, kind.Group(), kind.Name))
	}
	for _, name := range []string{"control-plane", "worker"} {
		setting = append(setting, fmt.Sprintf(`
apiVersion: %s
kind: K8sInstallerConfigTemplate
metadata: {name: %s, namespace: default}
spec: {template: {spec: {bundleRepo: registry.example.com/%[2]s, bundleType: k8s}}}
`, byohAPI, name))
	}
	setting = append(setting, "\n{apiVersion: "+clusterAPI+", kind: Cluster, metadata: {name: prod, namespace: default}}\n")
	if err := s.ApplyYAML(ctx, strings.Join(setting, "---")); err != nil {
		return err
	}
	if err := s.run(ctx, expandtemplate.Function()); err != nil {
		return err
	}
	fmt.Println("Three ByoMachines arrive. Each gets a K8sInstallerConfig from the template that it names:")
	for _, machine := range [][2]string{{"control-0", "control-plane"}, {"worker-0", "worker"}, {"worker-1", "worker"}} {
		if err := addByoMachine(ctx, s, machine[0], machine[1]); err != nil {
			return err
		}
		if err := showInstallerConfig(ctx, s, machine[0], machine[1]); err != nil {
			return err
		}
	}
	return nil
}

func addByoMachine(ctx context.Context, s *stage, name, template string) error {
	if err := s.ApplyYAML(ctx, fmt.Sprintf(
		`{apiVersion: %s, kind: Machine, metadata: {name: %s, namespace: default}, spec: {version: v1.34.1+build.2}}`, clusterAPI, name)); err != nil {
		return err
	}
	machine, err := objects.Fetch(ctx, s.Client, capiMachines.Ref("default", name))
	if err != nil {
		return err
	}
	return s.ApplyYAML(ctx, fmt.Sprintf(`
apiVersion: %[1]s
kind: ByoMachine
metadata:
  name: %[2]s
  namespace: default
  labels: {cluster.x-k8s.io/cluster-name: prod}
  ownerReferences: [{apiVersion: %[3]s, kind: Machine, name: %[2]s, uid: %[4]s}]
spec:
  installerRef: {apiVersion: %[1]s, kind: K8sInstallerConfigTemplate, name: %[5]s}
`, byohAPI, name, clusterAPI, machine.GetUID(), template))
}

func showInstallerConfig(ctx context.Context, s *stage, name, template string) error {
	var config *objects.Tree
	if err := until(ctx, "the config of "+name, func() (_ bool, err error) {
		config, err = objects.Fetch(ctx, s.Client, installerConfigs.Ref("default", name))
		return config != nil, err
	}); err != nil {
		return err
	}
	bundle, version := objects.Text(config, "spec", "bundleRepo"), config.GetAnnotations()["byoh.infrastructure.cluster.x-k8s.io/k8sversion"]
	owner := metav1.GetControllerOf(config)
	if bundle != "registry.example.com/"+template || version != "v1.34.1" || owner == nil || owner.Name != name {
		return fmt.Errorf("the config of %s is wrong: %s", name, objects.JSON(config))
	}
	fmt.Printf("  %-10s %-35s %s, owned by %s/%s\n", name, bundle, version, owner.Kind, owner.Name)
	return nil
}
