package yamlfn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

var (
	kindWord    = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)
	versionText = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]*/)?[a-z][a-z0-9-]*$`)
	pinText     = regexp.MustCompile(`^([^=]+)=([a-z][a-z0-9-]*)/(Namespaced|Cluster)$`)
)

// kindName is a kind as a file names it. Its Resource is empty until something states it.
type kindName struct {
	functions.Kind
	// path is where the file first has it.
	path expression.Path
}

// readKind reads the fields that name a kind. All mentions of a kind share one kindName.
func (l *loader) readKind(entry field) *kindName {
	named := functions.Kind{APIVersion: entry.at("apiVersion").required("v1").text(), Name: entry.at("kind").required("ConfigMap").text()}
	if !versionText.MatchString(named.APIVersion) {
		entry.at("apiVersion").refuse("this is no API version; write one such as v1 or apps/v1")
	}
	if !kindWord.MatchString(named.Name) {
		entry.at("kind").refuse("this is not the name of one kind; write one such as ConfigMap")
	}
	i := slices.IndexFunc(l.kinds, func(known *kindName) bool { return known.GroupKind() == named.GroupKind() })
	if i < 0 {
		same := func(kind functions.Kind) bool { return kind.APIVersion == named.APIVersion && kind.Name == named.Name }
		if j := slices.IndexFunc(builtIn, same); j >= 0 {
			named = builtIn[j]
		}
		i, l.kinds = len(l.kinds), append(l.kinds, &kindName{named, entry.at("kind").path})
	}
	known := l.kinds[i]
	if known.APIVersion != named.APIVersion {
		entry.at("apiVersion").refuse("the file also has %s at %s; use one version", known.Name, known.APIVersion)
	}
	if entry.at("resource").value != nil || entry.at("namespaced").value != nil {
		known.state(entry)
	}
	return known
}

// state takes the plural and the scope from the file.
func (k *kindName) state(entry field) {
	stated := k.Kind
	if stated.Resource == "" {
		entry.at("resource").required("widgets")
		entry.at("namespaced").required("true")
	}
	if resource := entry.at("resource"); resource.value != nil {
		if stated.Resource = resource.text(); len(validation.IsDNS1035Label(stated.Resource)) > 0 {
			resource.refuse("write the kind's plural in lower case, as kubectl api-resources prints it")
		}
	}
	if namespaced := entry.at("namespaced"); namespaced.value != nil {
		stated.Namespaced = namespaced.flag()
	}
	// Secrets under another name would not be concealed.
	renamed := slices.ContainsFunc(builtIn, func(kind functions.Kind) bool {
		return kind.Group() == stated.Group() && kind.Resource == stated.Resource && kind.Name != stated.Name
	})
	switch {
	case renamed:
		entry.at("resource").refuse("%s is the plural of another kind; correct kind or resource", stated.Resource)
	case k.Resource != "" && stated != k.Kind:
		entry.refuse("%s has resource: %s and namespaced: %t; say the same, or leave both out", k.Name, k.Resource, k.Namespaced)
	}
	k.Kind = stated
}

func (k *kindName) isSecret() bool { return k.GroupKind() == functions.Secrets.GroupKind() }

// textMaps are the paths of the maps whose values must be text.
func (k *kindName) textMaps() [][]string {
	paths := [][]string{{"metadata", "labels"}, {"metadata", "annotations"}}
	if k.isSecret() || k.Kind == functions.ConfigMaps {
		paths = append(paths, []string{"data"}, []string{"stringData"}, []string{"binaryData"})
	}
	return paths
}

// Pin returns the entry of [KindsVariable] that gives a kind's plural and scope.
func Pin(kind functions.Kind) string {
	scope := "Cluster"
	if kind.Namespaced {
		scope = "Namespaced"
	}
	return fmt.Sprintf("%s=%s/%s", kind.GroupKind(), kind.Resource, scope)
}

// settled returns the kind with its plural and scope, if the file or one of the pins gives them.
func (k *kindName) settled(pins []string) functions.Kind {
	kind := k.Kind
	for _, pin := range pins {
		if parts := pinText.FindStringSubmatch(strings.TrimSpace(pin)); k.Resource == "" && parts != nil && schema.ParseGroupKind(parts[1]) == k.GroupKind() {
			kind.Resource, kind.Namespaced = parts[2], parts[3] == "Namespaced"
		}
	}
	return kind
}

// UnknownKinds returns the kinds whose plural and scope are given by neither the file nor the pins.
func (f *File) UnknownKinds(pins []string) (unknown []functions.Kind) {
	for _, name := range f.kinds {
		if kind := name.settled(pins); kind.Resource == "" {
			unknown = append(unknown, kind)
		}
	}
	return unknown
}

// settleKinds gives each of the file's kinds its plural and scope.
func (f *File) settleKinds(pins []string) (map[*kindName]functions.Kind, error) {
	for _, pin := range pins {
		if !pinText.MatchString(pin) {
			return nil, fmt.Errorf("%s: %q: write entries such as Widget.example.com=widgets/Namespaced, or with /Cluster", KindsVariable, pin)
		}
	}
	kinds := map[*kindName]functions.Kind{}
	for _, name := range f.kinds {
		if kinds[name] = name.settled(pins); kinds[name].Resource == "" {
			return nil, f.errorf(name.path, "%s %s is not a known kind; %s", name.APIVersion, name.Name, name.cure())
		}
	}
	return kinds, nil
}

func (k *kindName) cure() string {
	const custom = "give its CRD among the inputs, or install it in the cluster, or state resource and namespaced beside kind"
	for _, kind := range builtIn {
		if strings.EqualFold(kind.Name, k.Name) || strings.EqualFold(kind.Resource, k.Name) {
			return fmt.Sprintf("for Kubernetes' own, write apiVersion: %s and kind: %s. For another, %s", kind.APIVersion, kind.Name, custom)
		}
	}
	return "correct its spelling, or " + custom
}
