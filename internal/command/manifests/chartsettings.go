package manifests

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// rightsSettings are the settings that the roles or sources follow from. Helm cannot run a function's
// declaration, so they are found here, by trying each with other values.
type rightsSettings struct {
	// Places only name the namespaces in which the function works. The chart moves the roles there.
	Places map[string]place `json:"places"`
	// Fixed change more than that, or name a file. The chart refuses any value but this one.
	Fixed map[string]string `json:"fixed"`
}

type place struct {
	Default string `json:"default"`
	Several bool   `json:"several"`
}

// IsPlace is for templates.
func (s rightsSettings) IsPlace(variable string) bool { _, is := s.Places[variable]; return is }

// IsFixed is for templates.
func (s rightsSettings) IsFixed(variable string) bool { _, is := s.Fixed[variable]; return is }

// standIn is a valid name of a namespace that no real one will have.
func standIn(variable string) string {
	return fmt.Sprintf("stand-in-%08x", crc32.ChecksumIEEE([]byte(variable)))
}

// footprint is what a function's settings decide about its objects. Each part is JSON.
type footprint struct {
	// placed are the parts that a chart can move to other namespaces.
	placed, rest string
}

func footprintOf(install Install, options Options) (found footprint, _ error) {
	for _, runtime := range []loaded.Runtime{loaded.Knative, loaded.Standalone} {
		d, err := newDeployment(install.on(runtime), options)
		if err != nil {
			return found, err
		}
		placed, placedErr := json.Marshal([]any{d.Function.Role(), d.Function.SourceRole(), d.Function.CheckPermissions, d.Sources})
		rest, err := json.Marshal(d.Function.Objects)
		if placedErr != nil || err != nil {
			return found, fmt.Errorf("%s: %w", d.Name, cmp.Or(placedErr, err))
		}
		found.placed, found.rest = found.placed+string(placed), found.rest+string(rest)
	}
	return found, nil
}

func findRightsSettings(install Install, options Options, effective map[string]string) (rightsSettings, error) {
	found := rightsSettings{Places: map[string]place{}, Fixed: map[string]string{}}
	shipped, err := footprintOf(install, options)
	if err != nil {
		return found, err
	}
	for _, variable := range slices.Sorted(maps.Keys(effective)) {
		t := &trial{install: install, options: options, variable: variable}
		value := effective[variable]
		if several, moves := t.moves(value); moves {
			found.Places[variable] = place{value, several}
			continue
		}
		differs := slices.ContainsFunc([]string{standIn(variable), "", "true", "false"}, func(other string) bool {
			tried, valid := t.with(other)
			return valid && tried != shipped
		})
		if differs || t.namesFile {
			found.Fixed[variable] = value
		}
	}
	return found, nil
}

// trial loads a function with other values of one setting.
type trial struct {
	install   Install
	options   Options
	variable  string
	namesFile bool
}

func (t *trial) with(value string) (_ footprint, valid bool) {
	changed := t.install
	changed.Settings = t.install.Settings.With(t.variable, value)
	changed.Settings.Read = func(name string) ([]byte, error) {
		t.namesFile = t.namesFile || name == standIn(t.variable)
		return t.install.Settings.Read(name)
	}
	tried, err := footprintOf(changed, t.options)
	return tried, err == nil
}

// moves reports whether the setting names namespaces, so that another name changes that name and nothing else.
// An empty one means all namespaces or a default, which is more than a name.
func (t *trial) moves(shipped string) (several, moves bool) {
	first, second := standIn(t.variable), standIn(t.variable)+"-2"
	inFirst, valid := t.with(first)
	inSecond, _ := t.with(second)
	moved := footprint{strings.ReplaceAll(inFirst.placed, first, second), inFirst.rest}
	_, several = t.with(first + "," + second)
	return several, valid && shipped != "" && inFirst != inSecond && moved == inSecond
}
