package manifests

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// The chart has no second copy of any template. Its data files hold the objects that kustomize builds, with
// placeholders for namespaces, and its few templates fill those in and add the user's values.

//go:embed all:helm
var helmFiles embed.FS

// chartFunction is a function's data file.
type chartFunction struct {
	Name  string `json:"-"`
	Image string `json:"image"`
	// Settings are the shipped ones. Known are the names of all that values may give.
	Settings map[string]string `json:"settings"`
	Known    []string          `json:"-"`
	rightsSettings
	// Schedules gives the PingSource's schedule for each sweep period that it can keep.
	Schedules map[string]string               `json:"schedules"`
	Objects   map[loaded.Runtime]chartObjects `json:"objects"`
	// SourcesAtHome has, for a place, the sources to use if it names only the release's namespace. Watches
	// that are otherwise in different namespaces then share a source.
	SourcesAtHome map[string][]*objects.Tree `json:"sourcesAtHome"`
	Digest        string                     `json:"-"`
	HasCRDs       bool                       `json:"hasCRDs"`
}

type chartObjects struct {
	Function []*objects.Tree `json:"function"`
	Doctor   []*objects.Tree `json:"doctor"`
}

// chart is the data for the templates of Chart.yaml, the values and their schema.
type chart struct {
	Options
	Runtime      loaded.Runtime
	DoctorDigest string
	Functions    []chartFunction
}

// RenderChart returns a Helm chart of the functions, in which the first is enabled.
func RenderChart(installs []Install, options Options) (Folder, error) {
	c := chart{Options: options}
	err := c.splitImage(CommandLine.Name, &c.DoctorDigest)
	folder := Folder{}
	for _, install := range installs {
		function, problem := c.function(install)
		if problem != nil {
			return nil, fmt.Errorf("the chart: %w", problem)
		}
		c.Functions = append(c.Functions, function)
		err = errors.Join(err, folder.marshal("functions/"+function.Name+".yaml", function))
	}
	return folder, errors.Join(err, folder.addChartMonitoring(), folder.addHelmFiles(), folder.render("values.yaml", "values.yaml", c), folder.addSchema(c))
}

func (f Folder) addSchema(c chart) error {
	const name = "values.schema.json"
	var indented bytes.Buffer
	err := f.render(name, name, c)
	err = errors.Join(err, json.Indent(&indented, f[name].Text, "", "  "))
	f[name] = File{Text: indented.Bytes()} // JSON has no comments, so it gets no stamp.
	return err
}

// splitImage turns an image that is pinned into the chart's registry and a digest.
func (c *chart) splitImage(name string, digest *string) error {
	repository, pinned, found := strings.Cut(c.Images[name], "@")
	if !found {
		return nil
	}
	if c.Registry, *digest = cmp.Or(strings.TrimSuffix(c.Registry, "/"), path.Dir(repository)), pinned; c.Registry != path.Dir(repository) {
		return fmt.Errorf("a chart takes all images from one registry, but %s is not in %s; copy it there, and give --registry", repository, c.Registry)
	}
	return nil
}

func (c *chart) function(install Install) (f chartFunction, err error) {
	options := c.Options
	options.Namespace, options.Images, options.Registry, options.PullSecret = standIn("CLUSTERFN_NAMESPACE"), nil, "registry", ""
	d, err := newDeployment(install, options)
	if err != nil {
		return f, err
	}
	c.Runtime = cmp.Or(c.Runtime, d.Function.Runtime)
	f = chartFunction{
		Name: d.Name, Image: ImageName(install.Function), Settings: withoutChartsOwn(d.shipped.Values), Schedules: pingSchedules(d.Function),
		Objects: map[loaded.Runtime]chartObjects{}, HasCRDs: install.Function.CRDs != nil,
	}
	effective, err := effectiveSettings(install)
	if err != nil {
		return f, err
	}
	delete(effective, loaded.FormerVariable) // Only a rendering can give it the rights that it needs.
	maps.Copy(effective, f.Settings)
	f.Known = slices.Sorted(maps.Keys(effective))
	if f.rightsSettings, err = findRightsSettings(install, options, effective); err != nil {
		return f, err
	}
	variables := append(slices.Sorted(maps.Keys(f.Places)), "CLUSTERFN_NAMESPACE")
	for variable := range f.Places {
		install.Settings = install.Settings.With(variable, standIn(variable))
	}
	for _, runtime := range []loaded.Runtime{loaded.Knative, loaded.Standalone} {
		rendered := Folder{}
		if err := rendered.addFunction(install.on(runtime), options); err != nil {
			return f, err
		}
		own, ownErr := rendered.buildForChart(f.Name, variables)
		doctor, err := rendered.buildForChart(path.Join(doctorFolder, f.Name), variables)
		if err := errors.Join(ownErr, err); err != nil {
			return f, err
		}
		f.Objects[runtime] = chartObjects{own, doctor}
	}
	return f, errors.Join(f.addSourcesAtHome(install.on(loaded.Knative), options, variables), c.splitImage(f.Image, &f.Digest))
}

func (f *chartFunction) addSourcesAtHome(install Install, options Options, variables []string) error {
	sourcesIn := func(all []*objects.Tree) []*objects.Tree {
		return slices.DeleteFunc(slices.Clone(all), func(object *objects.Tree) bool { return object.GetKind() != deployed.APIServerSources.Name })
	}
	f.SourcesAtHome = map[string][]*objects.Tree{}
	for variable := range f.Places {
		rendered := Folder{}
		if err := rendered.addFunction(Install{install.Function, install.Settings.With(variable, options.Namespace)}, options); err != nil {
			return err
		}
		all, err := rendered.buildForChart(f.Name, variables)
		if err != nil {
			return err
		}
		if sources := sourcesIn(all); len(sources) != len(sourcesIn(f.Objects[loaded.Knative].Function)) {
			f.SourcesAtHome[variable] = sources
		}
	}
	return nil
}

func (i Install) on(runtime loaded.Runtime) Install {
	i.Settings = i.Settings.With("CLUSTERFN_RUNTIME", string(runtime))
	return i
}

// withoutChartsOwn leaves out the settings that follow from the release and from the value runtime.
func withoutChartsOwn(settings map[string]string) map[string]string {
	settings = maps.Clone(settings)
	for _, variable := range []string{"CLUSTERFN_NAMESPACE", "CLUSTERFN_RUNTIME", "CLUSTERFN_SELF_URL"} {
		delete(settings, variable)
	}
	return settings
}

func effectiveSettings(install Install) (map[string]string, error) {
	settings := install.Settings.Settings()
	_, err := loaded.Load(install.Function, settings)
	return withoutChartsOwn(settings.Effective()), err
}

// buildForChart builds a folder, and turns each stand-in, and the name of the settings' ConfigMap, into a placeholder.
func (f Folder) buildForChart(folder string, variables []string) ([]*objects.Tree, error) {
	built, err := f.build(folder)
	if err != nil {
		return nil, err
	}
	const settings = "$(SETTINGS)"
	text := regexp.MustCompile(regexp.QuoteMeta(folder)+`-settings-[a-z0-9]{10}\b`).ReplaceAllLiteralString(string(built), settings)
	for _, variable := range variables {
		text = strings.ReplaceAll(text, standIn(variable), "$("+variable+")")
	}
	all, err := objects.Read(folder, []byte(text))
	for _, object := range all {
		if object.GetName() == settings {
			objects.Remove(object, "data")
		}
	}
	return all, err
}

func (f Folder) addChartMonitoring() error {
	rendered := Folder{}
	if err := rendered.addMonitoring(Options{Namespace: standIn("CLUSTERFN_NAMESPACE")}); err != nil {
		return err
	}
	all, err := rendered.buildForChart(monitoringFolder, []string{"CLUSTERFN_NAMESPACE"})
	return errors.Join(err, f.marshal("monitoring.yaml", all))
}

func (f Folder) addHelmFiles() error {
	return fs.WalkDir(helmFiles, "helm", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := helmFiles.ReadFile(name)
		f[strings.TrimPrefix(name, "helm/")] = File{Text: text, Stamped: path.Ext(name) != ".txt"} // Helm prints NOTES.txt whole.
		return err
	})
}
