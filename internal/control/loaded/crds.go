package loaded

import (
	"bytes"
	"io/fs"

	"github.com/clusterfn/clusterfn/functions"
)

// CRDCommand returns the command that installs a kind's CRD, or "" if the function does not ship that. It only looks
// for the CRD's name in the files, so that a pod needs no YAML parser.
func (f *Function) CRDCommand(kind functions.Kind) (command string) {
	if f.CRDs == nil {
		return ""
	}
	_ = fs.WalkDir(f.CRDs, ".", func(path string, _ fs.DirEntry, err error) error {
		if text, _ := fs.ReadFile(f.CRDs, path); bytes.Contains(text, []byte(kind.Resource+"."+kind.Group())) {
			command = "kubectl apply -k deploy/crds/" + f.Name
		}
		return err
	})
	return command
}
