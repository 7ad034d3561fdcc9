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
	"path/filepath"
	"strings"
	"text/template"

	"github.com/clusterfn/clusterfn/internal/control/marks"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// Top is the top-level kustomization, which kubectl apply -k reads in the rendered folder.
const Top = "kustomization.yaml"

// DeploymentFile is in the folder of a standalone function.
const DeploymentFile = "deployment.yaml"

// SharedFolder holds the functions' Namespace.
const SharedFolder = "shared"

const settingsName = "settings.env"

// LayoutLabel is on sources and Triggers. Those of a release that had one for each kind lack it, so an
// upgrade can select them.
const LayoutLabel = "clusterfn.dev/layout"

// keepAnnotations stop Argo CD and Flux from pruning an object. They go on the Namespace and the CRDs, whose
// deletion would delete everything in them.
var keepAnnotations = map[string]string{
	"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false",
	"kustomize.toolkit.fluxcd.io/prune": "disabled",
}

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"quote":           func(value any) (string, error) { quoted, err := json.Marshal(value); return string(quoted), err },
	"keepAnnotations": func() map[string]string { return keepAnnotations },
	"functionLabel":   func() string { return marks.FunctionLabel },
	"runtimeLabel":    func() string { return "clusterfn.dev/runtime" },
	// label is how an alert's text names one of its labels.
	"label":       func(name string) string { return "{{ $labels." + name + " }}" },
	"layoutLabel": func() string { return LayoutLabel },
}).ParseFS(templateFiles, "templates/*"))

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
	options.Namespace = cmp.Or(options.Namespace, installs[0].Settings.Settings().Namespace())
	if err := options.check(); err != nil {
		return nil, err
	}
	folder := Folder{}
	problems := []error{
		folder.render(Top, "kustomization.yaml", []string{installs[0].Function.Name}),
		folder.render(SharedFolder+"/kustomization.yaml", "kustomization.yaml", []string{"shared.yaml"}),
		folder.render(SharedFolder+"/shared.yaml", "shared.yaml", options),
	}
	problems = append(problems, folder.addMonitoring(options)) // First, so that a function of that name gets the folder.
	for _, install := range installs {
		problems = append(problems, folder.addFunction(install, options), folder.addCRDs(install.Function))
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

// deployment is the data for one function's templates.
type deployment struct {
	Options
	Function    *loaded.Function
	Name, Image string
	Sources     []Source
	Matches     []Match
	Schedule    string
	Config      *BrokerConfig
	// Files are those that the settings name, by base name.
	Files map[string][]byte
	// shipped are the settings as the pod gets them, with those base names.
	shipped settingsfile.File
}

// Standalone reports whether the function runs without Knative.
func (d deployment) Standalone() bool { return d.Function.Runtime == loaded.Standalone }

// BrokerName is the Broker that the function's sources and Trigger use.
func (d deployment) BrokerName() string { return cmp.Or(d.Broker, d.Name) }

// PingName is the name of the function's PingSource.
func (d deployment) PingName() string { return PingName(d.Function) }

// newDeployment loads a function for a rendering.
func newDeployment(install Install, options Options) (d deployment, err error) {
	d = deployment{Options: options, Name: install.Function.Name, Files: map[string][]byte{}, shipped: install.Settings}
	settings := install.Settings.With("CLUSTERFN_NAMESPACE", options.Namespace)
	settings.Read = func(name string) ([]byte, error) {
		base := filepath.Base(name)
		text, err := install.Settings.Read(name)
		if other, taken := d.Files[base]; err == nil && (taken && !bytes.Equal(other, text) || len(validation.IsConfigMapKey(base)) > 0) {
			return nil, fmt.Errorf("%s: rename it; a ConfigMap needs file names that differ, of letters, digits, '-', '_' and '.'", name)
		}
		d.Files[base] = text
		for variable, value := range d.shipped.Values {
			if strings.TrimSpace(value) == name {
				d.shipped = d.shipped.With(variable, base)
			}
		}
		return text, err
	}
	if d.Function, err = settings.Load(install.Function); err != nil {
		return d, err
	}
	if d.Image = imageOf(install.Function, options); d.Image == "" {
		return d, fmt.Errorf("%s has no image: give a registry or a list of images", d.Name)
	}
	if d.Standalone() {
		return d, nil
	}
	if d.Sources, err = Sources(d.Function); err != nil {
		return d, err
	}
	d.Matches = Matches(d.Sources)
	if d.Schedule, err = PingSchedule(d.Function); err != nil {
		return d, err
	}
	d.Config, err = options.brokerConfig()
	return d, err
}

func (f Folder) addFunction(install Install, options Options) error {
	d, err := newDeployment(install, options)
	if err != nil {
		return err
	}
	f[path.Join(d.Name, settingsName)] = File{Text: []byte(d.shipped.Text)}
	workload := []string{"references.yaml", "service.yaml", "sources.yaml"}
	if d.Standalone() {
		workload = []string{DeploymentFile}
	}
	for _, name := range workload {
		err = errors.Join(err, f.render(path.Join(d.Name, name), name, d))
	}
	err = errors.Join(err,
		f.render(d.Name+"/kustomization.yaml", "function-kustomization.yaml", d),
		f.marshal(d.Name+"/roles.yaml", Roles(d.Function)...),
		f.marshal(d.Name+"/objects.yaml", d.Function.Objects...),
		f.addDoctor(d),
	)
	// Put the files beside settings.env, so that --settings finds them by the same names as the pod does.
	for name, text := range d.Files {
		if _, taken := f[path.Join(d.Name, name)]; taken {
			return fmt.Errorf("%s: rename it; the rendered folder has a file of that name", name)
		}
		f[path.Join(d.Name, name)] = File{Text: text}
	}
	return err
}

// ImageName is the last element of the repository of a function's image. All functions in YAML share one.
func ImageName(function functions.Function) string {
	if function.Image == yamlfn.Image {
		return yamlfn.Program
	}
	return function.Name
}

func imageOf(function functions.Function, options Options) string {
	inRegistry := ""
	if options.Registry != "" {
		inRegistry = strings.TrimSuffix(options.Registry, "/") + "/" + ImageName(function)
	}
	return cmp.Or(options.Images[ImageName(function)], inRegistry, function.Image)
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
