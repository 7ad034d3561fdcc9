package manifests

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/hasher"
	"sigs.k8s.io/kustomize/api/types"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// This file does the little of kustomize that the rendered kustomizations use. Its library imports the package plugin,
// which wherever cgo is on makes the linker keep every symbol, and so adds two thirds to the command line.

// Build returns the functions' own objects, as kubectl kustomize gives them.
func (f Folder) Build(installs []Install) ([]byte, error) {
	var folders []string
	for _, install := range installs {
		if !slices.Contains(folders, install.Unit()) {
			folders = append(folders, install.Unit())
		}
	}
	return f.build(folders)
}

// BuildShared returns what the functions need first, and what outlasts them: their Namespace and their CRDs.
func (f Folder) BuildShared(installs []Install) ([]byte, error) {
	folders := []string{SharedFolder}
	for _, install := range installs {
		if crds := path.Join(crdsFolder, install.Function.Name); f.isFolder(crds) {
			folders = append(folders, crds)
		}
	}
	return f.build(folders)
}

func (f Folder) isFolder(name string) bool { return f[path.Join(name, Top)].Text != nil }

// neededFirst are the kinds that others depend on, in the order in which kubectl kustomize prints them.
var neededFirst = []string{
	"Namespace", "CustomResourceDefinition", "ServiceAccount", "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding",
	"ConfigMap", "Secret", "Service", "Deployment",
}

func inOrderOfApplying(a, b *objects.Tree) int {
	place := func(object *objects.Tree) int {
		if i := slices.Index(neededFirst, object.GetKind()); i >= 0 {
			return i
		}
		return len(neededFirst)
	}
	return cmp.Or(
		cmp.Compare(place(a), place(b)),
		cmp.Compare(a.GetAPIVersion(), b.GetAPIVersion()),
		cmp.Compare(a.GetKind(), b.GetKind()),
		cmp.Compare(a.GetNamespace(), b.GetNamespace()),
		cmp.Compare(a.GetName(), b.GetName()),
	)
}

func (f Folder) build(folders []string) ([]byte, error) {
	b := builder{Folder: f, hashed: map[string]string{}}
	all, err := b.resources("", folders)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, inOrderOfApplying)
	var documents []any
	for _, object := range all {
		b.useHashedNames(object.Object)
		documents = append(documents, object.Object)
	}
	stream := Folder{}
	err = stream.marshal("objects", documents...)
	return stream["objects"].Text, err
}

type builder struct {
	Folder
	// hashed has the final name of each generated ConfigMap.
	hashed map[string]string
}

// resources returns the objects of the files and folders that a kustomization lists.
func (b builder) resources(folder string, names []string) (all []*objects.Tree, _ error) {
	for _, name := range names {
		name = path.Join(folder, name)
		read := func() ([]*objects.Tree, error) { return objects.Read(name, b.Folder[name].Text) }
		if b.isFolder(name) {
			read = func() ([]*objects.Tree, error) { return b.kustomize(name) }
		}
		found, err := read()
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func (b builder) kustomize(folder string) ([]*objects.Tree, error) {
	var kustomization types.Kustomization
	if err := yaml.Unmarshal(b.Folder[path.Join(folder, Top)].Text, &kustomization); err != nil {
		return nil, fmt.Errorf("%s: %w", path.Join(folder, Top), err)
	}
	all, err := b.resources(folder, kustomization.Resources)
	if err != nil {
		return nil, err
	}
	for _, generator := range kustomization.ConfigMapGenerator {
		configMap, err := b.generate(folder, generator)
		if err != nil {
			return nil, err
		}
		all = append(all, configMap)
	}
	for _, added := range kustomization.Labels {
		for _, object := range all {
			object.SetLabels(labels.Merge(object.GetLabels(), added.Pairs))
		}
	}
	return all, nil
}

func (b builder) generate(folder string, generator types.ConfigMapArgs) (*objects.Tree, error) {
	data := map[string]string{}
	for _, name := range generator.EnvSources {
		settings, err := settingsfile.Parse(name, string(b.Folder[path.Join(folder, name)].Text), "")
		if err != nil {
			return nil, err
		}
		maps.Copy(data, settings.Values)
	}
	for _, name := range generator.FileSources {
		data[name] = string(b.Folder[path.Join(folder, name)].Text)
	}
	configMap := &objects.Tree{}
	configMap.SetAPIVersion("v1")
	configMap.SetKind("ConfigMap")
	configMap.SetNamespace(generator.Namespace)
	configMap.SetName(generator.Name)
	if len(data) > 0 {
		if err := unstructured.SetNestedStringMap(configMap.Object, data, "data"); err != nil {
			return nil, err
		}
	}
	node, err := kyaml.FromMap(configMap.Object)
	if err != nil {
		return nil, err
	}
	hash, err := new(hasher.Hasher).Hash(node)
	b.hashed[generator.Name] = generator.Name + "-" + hash
	configMap.SetName(b.hashed[generator.Name])
	return configMap, err
}

// useHashedNames has a pod's environment and volumes, anywhere in decoded JSON, name the generated ConfigMaps.
func (b builder) useHashedNames(decoded any) {
	switch value := decoded.(type) {
	case []any:
		for _, item := range value {
			b.useHashedNames(item)
		}
	case map[string]any:
		for _, field := range []string{"configMap", "configMapRef", "configMapKeyRef"} {
			reference, _ := value[field].(map[string]any)
			if name, _ := reference["name"].(string); b.hashed[name] != "" {
				reference["name"] = b.hashed[name]
			}
		}
		for _, member := range value {
			b.useHashedNames(member)
		}
	}
}
