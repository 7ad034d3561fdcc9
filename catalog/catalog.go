// Package catalog holds the ready-made functions in YAML.
package catalog

import (
	"embed"
	"io/fs"
	"path"
)

// Group is the one in which a chart runs them.
const Group = "catalog"

//go:embed */*.fn.yaml
var files embed.FS

// Names returns those of all the functions, sorted.
func Names() (names []string) {
	folders, _ := fs.ReadDir(files, ".") // It is embedded.
	for _, folder := range folders {
		names = append(names, folder.Name())
	}
	return names
}

// Text returns the file of a function, or nil if there is none of that name.
func Text(name string) []byte {
	text, _ := files.ReadFile(path.Join(name, name+".fn.yaml"))
	return text
}
