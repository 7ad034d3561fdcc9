package manifests

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

const namespaceVariable = "CLUSTERFN_NAMESPACE"

// chartFunction is a function's data file in a chart. Namespaces that follow from a setting are placeholders in it.
type chartFunction struct {
	Name  string `json:"-"`
	Image string `json:"image"`
	// CanShare says that a group's image can run the function.
	CanShare bool `json:"canShare"`
	HasCRDs  bool `json:"hasCRDs"`
	// Settings are the shipped ones. Known are the names of all that values may give.
	Settings map[string]string `json:"settings"`
	Known    []string          `json:"-"`
	Files    map[string]string `json:"files"`
	// Places are the settings that name the namespaces in which the function works. The chart moves the roles there.
	Places map[string]place `json:"places"`
	// Names and Selectors have the defaults of the settings that stand as an object's name, or as a source's selector.
	Names     map[string]string `json:"names"`
	Selectors map[string]string `json:"selectors"`
	// Fixed are the other settings that the roles follow from. The chart refuses any value but this one.
	Fixed map[string]string `json:"fixed"`

	Rules       map[loaded.Runtime]rulesByNamespace `json:"rules"`
	DoctorRules map[loaded.Runtime]rulesByNamespace `json:"doctorRules"`
	Sources     []chartSource                       `json:"sources"`
	// SourcesAtHome has, for a place, the sources to use if it names only the release's namespace. Watches
	// that are otherwise in different namespaces then share a source.
	SourcesAtHome  map[string][]chartSource `json:"sourcesAtHome"`
	PingHash       string                   `json:"pingHash"`
	DoctorSchedule string                   `json:"doctorSchedule"`
	Objects        []any                    `json:"objects"`

	Enabled bool   `json:"-"`
	Digest  string `json:"-"`
	// Group is also in the values, but helm upgrade --reuse-values leaves out defaults that are new.
	Group string `json:"group"`
}

type place struct {
	Default string `json:"default"`
	Several bool   `json:"several"`
}

type chartSource struct {
	Name       string          `json:"name"`
	Namespaced bool            `json:"namespaced"`
	Namespaces []string        `json:"namespaces"`
	WithObject bool            `json:"withObject"`
	CanPool    bool            `json:"canPool"`
	HasSecrets bool            `json:"hasSecrets"`
	Resources  []chartResource `json:"resources"`
	Matches    []Match         `json:"matches"`
}

type chartResource struct {
	APIVersion string                `json:"apiVersion"`
	Kind       string                `json:"kind"`
	Selector   *metav1.LabelSelector `json:"selector,omitempty"`
	Group      string                `json:"group"`
	Plural     string                `json:"plural"`
	Namespaced bool                  `json:"namespaced"`
}

func (f chartFunction) isPlace(variable string) bool { return f.Places[variable] != place{} }

func (f chartFunction) isFixed(variable string) bool {
	_, fixed := f.Fixed[variable]
	return fixed
}

// movable returns the settings for which the data file has a placeholder.
func (f chartFunction) movable() []string {
	return slices.Concat(slices.Collect(maps.Keys(f.Places)), slices.Collect(maps.Keys(f.Names)), slices.Collect(maps.Keys(f.Selectors)))
}

// standIn is a valid name of a namespace, an object or a label that no real one will have. A function is loaded with it, and a placeholder
// then takes its place.
func standIn(variable string) string {
	return fmt.Sprintf("stand-in-%08x", crc32.ChecksumIEEE([]byte(variable)))
}

func placeholder(variable string) string { return "$(" + variable + ")" }

func (c *chart) function(install Install) (f chartFunction, err error) {
	home := Options{Namespace: standIn(namespaceVariable)}
	m, err := newMember(install, home)
	if err != nil {
		return f, err
	}
	c.Runtime = cmp.Or(c.Runtime, m.Function.Runtime)
	f = chartFunction{
		Name: m.Name, Image: ImageName(install.Function), CanShare: IsOurs(install.Function), HasCRDs: install.Function.CRDs != nil,
		Settings: withoutChartsOwn(m.shipped.Values), Files: map[string]string{}, Group: m.Function.Group,
		PingHash: fmt.Sprint(pingHash(loaded.Alone(m.Function))), DoctorSchedule: m.Doctor.Schedule,
		Rules: map[loaded.Runtime]rulesByNamespace{}, DoctorRules: map[loaded.Runtime]rulesByNamespace{},
	}
	for name, text := range m.Files {
		f.Files[name] = string(text)
	}
	if err := f.sortSettings(install); err != nil {
		return f, err
	}
	for _, variable := range f.movable() {
		install.Settings = install.Settings.With(variable, standIn(variable))
	}
	for _, runtime := range []loaded.Runtime{loaded.Standalone, loaded.Knative} {
		install.Settings = install.Settings.With("CLUSTERFN_RUNTIME", string(runtime))
		if m, err = newMember(install, home); err != nil {
			return f, err
		}
		f.Rules[runtime], f.DoctorRules[runtime] = rulesOf(memberRole(m.Function)), rulesOf(doctorRole(m.Function))
	}
	f.Objects = m.Function.Objects
	return f, errors.Join(f.addSources(install, home), c.splitImage(f.Image, &f.Digest))
}

// sortSettings finds the settings that the roles follow from, by their tag "roles".
func (f *chartFunction) sortSettings(install Install) error {
	settings := install.Settings.With(namespaceVariable, standIn(namespaceVariable)).Settings() // A default may be the release's.
	function, err := loaded.Load(install.Function, settings)
	if err != nil {
		return err
	}
	effective, tags := withoutChartsOwn(settings.Effective()), settings.Tagged("roles")
	delete(effective, loaded.FormerVariable) // Only a rendering can give it the rights that it needs.
	// Any function has this setting, but it confines only one that works in all namespaces.
	const confinement = "CLUSTERFN_WATCH_NAMESPACES"
	if len(function.WatchNamespaces) > 0 || slices.ContainsFunc(function.Watches, loaded.InEveryNamespace) {
		tags[confinement] = "namespaces"
	}
	maps.Copy(effective, f.Settings)
	f.Known = slices.Sorted(maps.Keys(effective))
	f.Places, f.Fixed = map[string]place{}, map[string]string{}
	f.Names, f.Selectors = map[string]string{}, map[string]string{}
	for variable, value := range effective {
		_, namesFile := f.Files[value]
		switch tag := tags[variable]; {
		case strings.HasPrefix(tag, "namespace") && value != "": // An empty one means all namespaces, which is more than a name.
			f.Places[variable] = place{Default: value, Several: tag == "namespaces"}
		case tag == "name":
			f.Names[variable] = value
		case tag == "selector":
			f.Selectors[variable] = value
		case tag != "" || namesFile:
			f.Fixed[variable] = value
		}
	}
	return nil
}

// withoutChartsOwn leaves out the settings that follow from the release and from other values.
func withoutChartsOwn(settings map[string]string) map[string]string {
	settings = maps.Clone(settings)
	for _, variable := range []string{namespaceVariable, "CLUSTERFN_RUNTIME", "CLUSTERFN_SELF_URL", loaded.GroupVariable} {
		delete(settings, variable)
	}
	return settings
}

func (f *chartFunction) addSources(install Install, home Options) (err error) {
	if f.Sources, err = chartSources(install, home); err != nil {
		return err
	}
	f.SourcesAtHome = map[string][]chartSource{}
	for variable := range f.Places {
		atHome, err := chartSources(Install{install.Function, install.Settings.With(variable, home.Namespace)}, home)
		if err != nil {
			return err
		}
		if len(atHome) != len(f.Sources) {
			f.SourcesAtHome[variable] = atHome
		}
	}
	return nil
}

func chartSources(install Install, home Options) (all []chartSource, _ error) {
	m, err := newMember(install, home)
	if err != nil {
		return nil, err
	}
	sources, err := sourcesOf(m.Function)
	for _, s := range sources {
		added := chartSource{s.Name, s.Namespaced, s.Namespaces, s.WithObject, s.canPool(), s.hasSecrets(), nil, s.matches(true)}
		for _, r := range s.Resources {
			added.Resources = append(added.Resources, chartResource{r.Kind.APIVersion, r.Kind.Name, r.Selector, r.Kind.Group(), r.Kind.Resource, r.Kind.Namespaced})
		}
		all = append(all, added)
	}
	return all, err
}

func (f Folder) addChartFunction(function chartFunction) error {
	name := "functions/" + function.Name + ".yaml"
	err := f.marshal(name, function)
	file := f[name]
	for _, variable := range append(function.movable(), namespaceVariable) {
		file.Text = bytes.ReplaceAll(file.Text, []byte(standIn(variable)), []byte(placeholder(variable)))
	}
	f[name] = file
	return err
}
