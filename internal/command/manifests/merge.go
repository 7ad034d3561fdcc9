package manifests

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

// merge brings a user's kustomization.yaml up to date with the files of its folder, and leaves all else in it.
type merge struct {
	*saving
	folder  string
	changed bool
}

// mergeKustomization returns nil if the user's file needs no change.
func (s *saving) mergeKustomization(folder string, users, rendered []byte) ([]byte, error) {
	if err := new(types.Kustomization).Unmarshal(users); err != nil {
		return nil, err
	}
	var document yaml.Node // The whole document, since its root lacks the first comments.
	if err := yaml.Unmarshal(users, &document); err != nil {
		return nil, err
	}
	mine := yaml.NewRNode(&document)
	fresh, err := yaml.Parse(string(rendered))
	if err != nil {
		return nil, err
	}
	m := &merge{saving: s, folder: folder}
	err = errors.Join(m.files(mine, fresh, "resources"), m.files(mine, fresh, "configurations"), m.generators(mine, fresh))
	if err != nil || !m.changed {
		return nil, err
	}
	var merged bytes.Buffer
	err = yaml.NewEncoder(&merged).Encode(&document)
	return merged.Bytes(), err
}

// files lists the files that are new to the folder, and unlists those that leave it. So one that the user has
// taken off the list stays off.
func (m *merge) files(mine, fresh *yaml.RNode, field string) error {
	listed := entries(mine, field)
	merged := slices.DeleteFunc(slices.Clone(listed), func(entry *yaml.Node) bool {
		return slices.Contains(m.removals, path.Join(m.folder, entry.Value)) || m.isMember(entry) && !has(entries(fresh, field), entry)
	})
	for _, entry := range entries(fresh, field) {
		if (m.isMember(entry) || !m.exists(path.Join(m.folder, entry.Value))) && !has(merged, entry) {
			merged = append(merged, entry)
		}
	}
	return m.set(mine, field, merged)
}

// isMember reports whether a group's entry names a function's folder, or one that is gone or has yet to be written.
func (m *merge) isMember(entry *yaml.Node) bool {
	named := path.Join(m.folder, entry.Value)
	isGroup := !m.exists(path.Join(m.folder, SettingsName))
	return isGroup && path.Dir(named) == "." && (!m.exists(named) || m.exists(path.Join(named, SettingsName)))
}

// generators gives the rendered ConfigMaps their namespace and all their files.
func (m *merge) generators(mine, fresh *yaml.RNode) error {
	const field = "configMapGenerator"
	for _, node := range entries(fresh, field) {
		wanted, listed := yaml.NewRNode(node), entries(mine, field)
		i := slices.IndexFunc(listed, func(other *yaml.Node) bool { return text(yaml.NewRNode(other), "name") == text(wanted, "name") })
		if i < 0 {
			if err := m.set(mine, field, append(listed, node)); err != nil {
				return err
			}
			continue
		}
		generator := yaml.NewRNode(listed[i])
		if text(generator, "namespace") != text(wanted, "namespace") {
			m.changed = true
			if err := generator.PipeE(yaml.SetField("namespace", wanted.Field("namespace").Value)); err != nil {
				return err
			}
		}
		files := slices.DeleteFunc(entries(generator, "files"), m.isGone)
		for _, file := range entries(wanted, "files") {
			if !has(files, file) {
				files = append(files, file)
			}
		}
		if err := m.set(generator, "files", files); err != nil {
			return err
		}
	}
	return nil
}

// isGone reports whether a generator's entry names a file that has been deleted. KEY=PATH is always the user's own.
func (m *merge) isGone(entry *yaml.Node) bool {
	return !strings.Contains(entry.Value, "=") && !m.exists(path.Join(m.folder, entry.Value))
}

func (m *merge) set(parent *yaml.RNode, field string, list []*yaml.Node) error {
	if slices.Equal(list, entries(parent, field)) {
		return nil
	}
	m.changed = true
	if len(list) == 0 {
		return parent.PipeE(yaml.Clear(field))
	}
	return parent.PipeE(yaml.SetField(field, yaml.NewRNode(&yaml.Node{Kind: yaml.SequenceNode, Content: list})))
}

func entries(parent *yaml.RNode, field string) []*yaml.Node {
	if found := parent.Field(field); found != nil {
		return slices.Clone(found.Value.Content())
	}
	return nil
}

func text(parent *yaml.RNode, field string) string {
	value, _ := parent.GetString(field)
	return value
}

func has(list []*yaml.Node, file *yaml.Node) bool {
	return slices.ContainsFunc(list, func(entry *yaml.Node) bool { return path.Clean(entry.Value) == file.Value })
}
