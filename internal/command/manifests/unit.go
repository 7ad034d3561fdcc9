package manifests

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

const maxGroupName = 30

// member is the data for the templates of one function.
type member struct {
	Options
	Function   *loaded.Function
	Name       string
	Standalone bool
	Doctor     cronJob
	// Files are those that the settings name, by base name.
	Files map[string][]byte
	// shipped are the settings as the pod gets them, with those base names.
	shipped settingsfile.File
}

func newMember(install Install, options Options) (m member, err error) {
	m = member{Options: options, Name: install.Function.Name, Files: map[string][]byte{}, shipped: install.Settings}
	settings := install.Settings.With("CLUSTERFN_NAMESPACE", options.Namespace)
	settings.Read = func(name string) ([]byte, error) {
		base := filepath.Base(name)
		text, err := install.Settings.Read(name)
		if other, taken := m.Files[base]; err == nil && (taken && !bytes.Equal(other, text) || len(validation.IsConfigMapKey(base)) > 0) {
			return nil, fmt.Errorf("%s: rename it; a ConfigMap needs file names that differ, of letters, digits, '-', '_' and '.'", name)
		}
		m.Files[base] = text
		for variable, value := range m.shipped.Values {
			if strings.TrimSpace(value) == name {
				m.shipped = m.shipped.With(variable, base)
			}
		}
		return text, err
	}
	if m.Function, err = settings.Load(install.Function); err != nil {
		return m, err
	}
	m.Standalone = m.Function.Runtime == loaded.Standalone
	m.Doctor = doctorOf(m.Name, options)
	return m, nil
}

// unit is the data for the templates of what runs a group, or a function that is in none.
type unit struct {
	Group loaded.Group
	// These repeat what Group's methods say, which a template cannot call.
	Name, Namespace    string
	Names              []string
	Shared, Standalone bool

	Options Options
	Image   string
	// WithFiles are those of the Functions that have some.
	Functions, WithFiles []member

	// The rest is for Knative.
	BrokerName, PingName, SourceAccount string
	Sources                             []Source
	Matches                             []Match
	Schedule                            string
	Config                              *BrokerConfig
}

// newUnits loads the functions, and gives the options their defaults. The first unit has the first function.
func newUnits(installs []Install, options *Options) (units []unit, _ error) {
	options.Namespace = cmp.Or(options.Namespace, installs[0].Settings.Settings().Namespace())
	if err := options.check(); err != nil {
		return nil, err
	}
	for _, install := range installs {
		m, err := newMember(install, *options)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(units, func(u unit) bool { return u.Name == install.Unit() })
		if i < 0 {
			i = len(units)
			units = append(units, unit{Name: install.Unit(), Group: loaded.Group{Name: install.Unit()}, Options: *options, Image: imageOf(Program(install.Unit(), installs), *options)})
		}
		units[i].Functions = append(units[i].Functions, m)
	}
	for i := range units {
		if err := units[i].complete(); err != nil {
			return nil, err
		}
	}
	return units, nil
}

func (u *unit) complete() (err error) {
	slices.SortFunc(u.Functions, func(a, b member) int { return cmp.Compare(a.Name, b.Name) })
	for _, m := range u.Functions {
		u.Group.Members = append(u.Group.Members, m.Function)
		if len(m.Files) > 0 {
			u.WithFiles = append(u.WithFiles, m)
		}
	}
	u.Namespace = u.Group.Namespace()
	u.Names = u.Group.Names()
	u.Shared = u.Group.Shared()
	u.Standalone = u.Group.Standalone()
	if err := checkGroup(u.Group); err != nil {
		return fmt.Errorf("the group %s: %w", u.Name, err)
	}
	if u.Image == "" {
		return fmt.Errorf("%s has no image: give a registry or a list of images", u.Name)
	}
	if u.Standalone {
		return nil
	}
	u.BrokerName = cmp.Or(u.Options.Broker, u.Name)
	u.PingName = PingName(u.Group)
	u.SourceAccount = SourceAccount(u.Name)
	if u.Sources, u.Matches, err = Sources(u.Group); err != nil {
		return err
	}
	if u.Schedule, err = PingSchedule(u.Group); err != nil {
		return err
	}
	u.Config, err = u.Options.brokerConfig()
	return err
}

func checkGroup(group loaded.Group) error {
	if !group.Shared() && len(group.Members) == 1 {
		return nil
	}
	if slices.Contains(append(group.Names(), SharedFolder, doctorFolder, monitoringFolder, crdsFolder, "chart"), group.Name) {
		return errors.New("a function or a part of the rendered folder has that name; choose another")
	}
	if len(group.Name) > maxGroupName {
		return fmt.Errorf("its name can have %d characters, since those of its sources start with it; shorten it", maxGroupName)
	}
	if len(group.Members) > loaded.MaxMembers {
		return fmt.Errorf("it has %d functions, and can have %d; split it", len(group.Members), loaded.MaxMembers)
	}
	for _, f := range group.Members {
		switch first := group.Members[0]; {
		case !IsOurs(f.Function):
			return fmt.Errorf("%s is a program of your own, and a group runs only built-in functions and those in YAML; leave it out", f.Name)
		case f.Runtime != first.Runtime:
			return fmt.Errorf("%s has the runtime %s, and %s has %s; give --runtime for all", first.Name, first.Runtime, f.Name, f.Runtime)
		}
	}
	return nil
}
