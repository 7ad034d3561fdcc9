package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// func builds a main in a module of its own. It copies our requirements there, but keeps its own version of any
// that it already has, such as this one, which is older than Kubernetes needs.
const scaffoldsPin = "github.com/modern-go/reflect2@v1.0.2"

func TestFuncYAMLLetsGoRaiseTheScaffoldsOlderRequirements(t *testing.T) {
	root, folder := checkout(t), t.TempDir()
	run(t, root, 0, "cp", "go.mod", "go.sum", folder)
	run(t, folder, 0, "go", "mod", "edit", "-module=scaffold", "-require="+module+"@v0.0.0", "-replace="+module+"="+root, "-require="+scaffoldsPin)
	main := "package main\n\nimport f \"" + module + "\"\n\nfunc main() { f.New() }\n"
	testbed.Must(t, os.WriteFile(filepath.Join(folder, "main.go"), []byte(main), 0o600))
	// go list loads modules as go build does, and compiles nothing.
	t.Setenv("GOFLAGS", "-mod=readonly")
	contains(t, run(t, folder, 1, "go", "list", "-deps"), "updates to go.mod needed")

	text, err := os.ReadFile(filepath.Join(root, "func.yaml"))
	testbed.Must(t, err)
	var settings struct {
		Build struct {
			BuildEnvs []struct{ Name, Value string }
		}
	}
	testbed.Must(t, yaml.Unmarshal(text, &settings))
	for _, variable := range settings.Build.BuildEnvs {
		t.Setenv(variable.Name, variable.Value)
	}
	contains(t, run(t, folder, 0, "go", "list", "-deps"), module+"/functions/annotatepv")
}

func TestFuncsS2IBuilderGetsEveryFileThatTheFunctionNeeds(t *testing.T) {
	const ourFiles = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range .EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}`
	files := run(t, checkout(t), 0, "go", "list", "-deps", "-f", ourFiles)
	contains(t, files, "annotatepv/settings.txt")
	for file := range strings.FieldsSeq(files) {
		if strings.Contains(file, ".env") {
			t.Errorf("the builder leaves out %s, as it does every path with .env in it", file)
		}
	}
}
