package manifests

import (
	"io/fs"
	"maps"
	"path"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/objects"
)

// CRDs returns the definitions that a function ships.
func CRDs(function functions.Function) (crds []*objects.Tree, _ error) {
	if function.CRDs == nil {
		return nil, nil
	}
	err := fs.WalkDir(function.CRDs, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".yaml" {
			return err
		}
		text, err := fs.ReadFile(function.CRDs, name)
		if err != nil {
			return err
		}
		found, err := objects.Read(name, text)
		crds = append(crds, found...)
		return err
	})
	return crds, err
}

func (f Folder) addCRDs(function functions.Function) error {
	crds, err := CRDs(function)
	if len(crds) == 0 || err != nil {
		return err
	}
	var files []string
	for _, crd := range crds {
		annotations := maps.Clone(keepAnnotations)
		maps.Copy(annotations, crd.GetAnnotations())
		crd.SetAnnotations(annotations)
		files = append(files, crd.GetName()+".yaml")
		if err := f.marshal(path.Join("crds", function.Name, crd.GetName()+".yaml"), crd); err != nil {
			return err
		}
	}
	return f.render(path.Join("crds", function.Name, "kustomization.yaml"), "kustomization.yaml", files)
}
