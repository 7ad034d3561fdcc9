// Package manifests renders a kustomize folder, and a Helm chart, from the functions' declarations.
package manifests

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	template "github.com/DataDog/datadog-agent/pkg/template/text"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// Top is the top-level kustomization, which kubectl apply -k reads in the rendered folder.
const Top = "kustomization.yaml"

// DeploymentFile is in the folder of a standalone function.
const DeploymentFile = "deployment.yaml"

// SharedFolder holds the functions' Namespace.
const SharedFolder = "shared"

// SettingsName is in the folder of each function, and in no other.
const SettingsName = "settings.env"

const rolesName = "roles.yaml"

// keepAnnotations stop Argo CD and Flux from pruning an object. They go on the Namespace and the CRDs, whose
// deletion would delete everything in them.
var keepAnnotations = map[string]string{
	"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false",
	"kustomize.toolkit.fluxcd.io/prune": "disabled",
}

//go:embed templates
var templateFiles embed.FS

// This is text/template less its calls of methods, for whose sake the linker would keep every method in the program.
// So a template's data has only fields.
var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"quote":           quote,
	"keepAnnotations": func() map[string]string { return keepAnnotations },
	"functionLabel":   func() string { return marks.FunctionLabel },
	"groupLabel":      func() string { return marks.GroupLabel },
	"isFixed":         chartFunction.isFixed,
	"isPlace":         chartFunction.isPlace,
	"join":            strings.Join,
	"memberPrefix":    loaded.MemberPrefix,
	"runtimeLabel":    func() string { return "clusterfn.dev/runtime" },
	// label is how an alert's text names one of its labels.
	"label": func(name string) string { return "{{ $labels." + name + " }}" },
}).ParseFS(templateFiles, "templates/*"))

func quote(value any) (string, error) {
	quoted, err := json.Marshal(value)
	return string(quoted), err
}

// Options are what one installation chooses. Each may be empty.
type Options struct {
	// Namespace defaults to that of the first function's settings.
	Namespace string
	// Images maps an [ImageName] to an image. Without an entry, the image is Registry/NAME.
	Images     map[string]string
	Registry   string
	PullSecret string
	// Broker names an existing Broker in the namespace, for all functions. Without it each gets its own, so that
	// none can slow another. Those have BrokerClass, and the spec.config that BrokerConfig names.
	Broker, BrokerClass, BrokerConfig string
}

// Install is a function and the settings that it ships with.
type Install struct {
	Function functions.Function
	Settings settingsfile.File
}

// Unit names the folder that installs the function: its group's, else its own.
func (i Install) Unit() string {
	return cmp.Or(strings.TrimSpace(i.Settings.Values[loaded.GroupVariable]), i.Function.Name)
}

// Folder holds files by their slash-separated path.
type Folder map[string]File

// File is one file of a Folder.
type File struct {
	Text []byte
	// Stamped files are saved with a first line that says where they come from, and that shows an edit.
	Stamped bool
}

// Render returns the folder that installs the functions. Its [Top] installs the first of them, and holds nothing
// shared, so that deleting what it names takes no other function along.
func Render(installs []Install, options Options) (Folder, error) {
	units, err := newUnits(installs, &options)
	if err != nil {
		return nil, err
	}
	folder := Folder{}
	problems := []error{
		folder.render(Top, "kustomization.yaml", []string{units[0].Name}),
		folder.render(SharedFolder+"/kustomization.yaml", "kustomization.yaml", []string{"shared.yaml"}),
		folder.render(SharedFolder+"/shared.yaml", "shared.yaml", options),
	}
	problems = append(problems, folder.addMonitoring(options)) // First, so that a function of that name gets the folder.
	for _, u := range units {
		problems = append(problems, folder.addUnit(u))
	}
	return folder, errors.Join(problems...)
}

func (o Options) check() error {
	if _, err := o.brokerConfig(); err != nil {
		return err
	}
	for what, name := range map[string]string{"Broker": o.Broker, "pull secret": o.PullSecret} {
		if problems := validation.IsDNS1123Subdomain(name); name != "" && len(problems) > 0 {
			return fmt.Errorf("the %s %q: %s", what, name, problems[0])
		}
	}
	return nil
}

func (f Folder) addUnit(u unit) (err error) {
	workload := []string{"references.yaml", "service.yaml", "sources.yaml"}
	if u.Standalone {
		workload = []string{DeploymentFile}
	}
	for _, name := range workload {
		err = errors.Join(err, f.render(path.Join(u.Name, name), name, u))
	}
	if u.Shared {
		err = errors.Join(err, f.render(path.Join(u.Name, Top), "group-kustomization.yaml", u), f.marshal(path.Join(u.Name, rolesName), Roles(GroupAccounts(u.Group, u.Sources)...)...))
	}
	for _, m := range u.Functions {
		accounts := []Account{FunctionAccount(m.Function)}
		if !u.Shared {
			accounts = append(accounts, GroupAccounts(u.Group, u.Sources)...)
		}
		err = errors.Join(err, f.addMember(m, accounts))
	}
	return err
}

func (f Folder) addMember(m member, accounts []Account) error {
	f[path.Join(m.Name, SettingsName)] = File{Text: []byte(m.shipped.Text)}
	err := errors.Join(
		f.render(path.Join(m.Name, Top), "function-kustomization.yaml", m),
		f.marshal(path.Join(m.Name, rolesName), Roles(accounts...)...),
		f.marshal(m.Name+"/objects.yaml", m.Function.Objects...),
		f.addDoctor(m),
		f.addCRDs(m.Function.Function),
	)
	// Put the files beside settings.env, so that --settings finds them by the same names as the pod does.
	for name, text := range m.Files {
		if _, taken := f[path.Join(m.Name, name)]; taken {
			return fmt.Errorf("%s: rename it; the rendered folder has a file of that name", name)
		}
		f[path.Join(m.Name, name)] = File{Text: text}
	}
	return err
}

func (f Folder) render(file, templateName string, data any) error {
	var text bytes.Buffer
	err := templates.ExecuteTemplate(&text, templateName, data)
	f[file] = File{Text: text.Bytes(), Stamped: true}
	return err
}

// marshal writes the objects as one YAML stream. With no objects, it writes no file.
func (f Folder) marshal(file string, objects ...any) error {
	var documents [][]byte
	for _, object := range objects {
		text, err := yaml.Marshal(object)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		documents = append(documents, text)
	}
	if documents != nil {
		f[file] = File{Text: bytes.Join(documents, []byte("---\n")), Stamped: true}
	}
	return nil
}
