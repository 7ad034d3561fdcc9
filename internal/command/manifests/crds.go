package manifests

import (
	"maps"
	"path"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const crdsFolder = "crds"

func (f Folder) addCRDs(function functions.Function) error {
	crds, err := objects.ShippedCRDs(function)
	if len(crds) == 0 || err != nil {
		return err
	}
	var files []string
	for _, crd := range crds {
		annotations := maps.Clone(keepAnnotations)
		maps.Copy(annotations, crd.GetAnnotations())
		crd.SetAnnotations(annotations)
		files = append(files, crd.GetName()+".yaml")
		if err := f.marshal(path.Join(crdsFolder, function.Name, crd.GetName()+".yaml"), crd); err != nil {
			return err
		}
	}
	return f.render(path.Join(crdsFolder, function.Name, "kustomization.yaml"), "kustomization.yaml", files)
}
