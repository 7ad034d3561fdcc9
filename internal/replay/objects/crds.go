package objects

import (
	"io/fs"
	"path"

	"github.com/clusterfn/clusterfn/functions"
)

// ShippedCRDs returns the definitions that a function ships.
func ShippedCRDs(function functions.Function) (crds []*Tree, _ error) {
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
		found, err := Read(name, text)
		crds = append(crds, found...)
		return err
	})
	return crds, err
}
