package manifests

import (
	"maps"
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// Build returns the functions' own objects, as kubectl kustomize prints them.
func (f Folder) Build(installs []Install) ([]byte, error) {
	var resources []string
	for _, install := range installs {
		if !slices.Contains(resources, install.Unit()) {
			resources = append(resources, install.Unit())
		}
	}
	return f.build(resources...)
}

// BuildShared returns what the functions need first, and what outlasts them: their Namespace and their CRDs.
func (f Folder) BuildShared(installs []Install) ([]byte, error) {
	resources := []string{SharedFolder}
	for _, install := range installs {
		if crds := path.Join(crdsFolder, install.Function.Name); f[path.Join(crds, Top)].Text != nil {
			resources = append(resources, crds)
		}
	}
	return f.build(resources...)
}

// build runs kustomize on some of the folders.
func (f Folder) build(resources ...string) ([]byte, error) {
	whole, files := maps.Clone(f), filesys.MakeFsInMemory()
	if err := whole.render(Top, "kustomization.yaml", resources); err != nil {
		return nil, err
	}
	for name, file := range whole {
		if err := files.WriteFile("/"+name, file.Text); err != nil {
			return nil, err
		}
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy // The Namespace and the CRDs come before what needs them.
	built, err := krusty.MakeKustomizer(options).Run(files, "/")
	if err != nil {
		return nil, err
	}
	return built.AsYaml()
}
