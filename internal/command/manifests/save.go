package manifests

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const maxSavedBytes = 16 * textfile.MiB

// optionalFiles are those that a function's folder has only with some runtimes or settings.
var optionalFiles = []string{DeploymentFile, "objects.yaml", "references.yaml", "service.yaml", "sources.yaml"}

// Saved says what saving a folder did.
type Saved struct {
	Written int
	// SetAside maps each rendered file that had been edited to the path that now holds the edited text.
	SetAside map[string]string
}

// saving works out all that is to be done before it does any of it, so that a bad file leaves the folder as it was.
type saving struct {
	root     string
	writes   map[string][]byte
	removals []string
	setAside map[string]string
}

// Save writes the folder over an earlier rendering, and loses no edit: a kustomization.yaml keeps its own,
// and any other edited file is set aside.
func (f Folder) Save(root string) (Saved, error) {
	s := &saving{root: root, writes: map[string][]byte{}, setAside: map[string]string{}}
	names := slices.Sorted(maps.Keys(f))
	var problems []error
	for _, name := range names {
		if path.Base(name) == rolesName {
			problems = append(problems, s.dropOptional(f, path.Dir(name)))
		}
	}
	for _, name := range names {
		problems = append(problems, s.replace(name, f[name]))
	}
	if err := errors.Join(problems...); err != nil {
		return Saved{}, err
	}
	return Saved{len(s.writes), s.setAside}, s.commit()
}

func (s *saving) path(name string) string { return filepath.Join(s.root, filepath.FromSlash(name)) }

func (s *saving) exists(name string) bool {
	_, err := os.Stat(s.path(name))
	return err == nil
}

// read returns nothing for a file that is absent.
func (s *saving) read(name string) ([]byte, error) {
	if !s.exists(name) {
		return nil, nil
	}
	return textfile.Read(s.path(name), maxSavedBytes)
}

func (s *saving) dropOptional(f Folder, folder string) error {
	for _, base := range optionalFiles {
		name := path.Join(folder, base)
		earlier, err := s.read(name)
		if err != nil {
			return err
		}
		if _, wanted := f[name]; !wanted && originOf(earlier) != foreign {
			s.removals = append(s.removals, name)
			s.keepIfEdited(name, earlier)
		}
	}
	return nil
}

func (s *saving) replace(name string, file File) error {
	text := file.saved(name)
	earlier, err := s.read(name)
	switch {
	case err != nil:
		return err
	case len(bytes.TrimSpace(earlier)) == 0 || !file.Stamped:
	case name == Top:
		// If it changed to name another function, a GitOps tool would prune the one that it named before.
		return nil
	case path.Base(name) != Top:
		s.keepIfEdited(name, earlier)
	case originOf(earlier) != untouched:
		if text, err = s.mergeKustomization(path.Dir(name), earlier, file.Text); err != nil {
			return fmt.Errorf("%s: %w; correct it, or delete it to get a new one", s.path(name), err)
		}
		if text == nil {
			return nil
		}
	}
	s.writes[name] = text
	return nil
}

func (s *saving) keepIfEdited(name string, earlier []byte) {
	if from := originOf(earlier); from == untouched || from == unknown {
		return
	}
	// Helm would take any other name among its templates for one.
	aside := path.Join(path.Dir(name), "_"+path.Base(name)+".edited")
	for s.exists(aside) {
		aside += "~"
	}
	s.setAside[s.path(name)] = s.path(aside)
}

func (s *saving) commit() error {
	for from, to := range s.setAside {
		if err := os.Rename(from, to); err != nil {
			return err
		}
	}
	for _, name := range s.removals {
		if err := os.Remove(s.path(name)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	for name, text := range s.writes {
		file := s.path(name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, text, 0o644)); err != nil { //nolint:gosec // Manifests hold no secret.
			return err
		}
	}
	return nil
}

// TopLists reports whether the saved folder's [Top] names one of the folders below it.
func TopLists(root, folder string) bool {
	text, err := textfile.Read(filepath.Join(root, Top), maxSavedBytes)
	var top types.Kustomization
	return err == nil && top.Unmarshal(text) == nil && slices.Contains(top.Resources, folder)
}

// SavedGroups returns the group of each function that a saved folder has in one.
func SavedGroups(root string) (map[string]string, error) {
	groups := map[string]string{}
	folders, _ := os.ReadDir(root) // Before the first rendering there is none.
	for _, folder := range folders {
		text, err := textfile.Read(filepath.Join(root, folder.Name(), SettingsName), textfile.MiB)
		// Only a member's settings are parsed, so a mistake in another function's stops no rendering.
		if err != nil || !bytes.Contains(text, []byte(loaded.GroupVariable)) {
			continue
		}
		settings, err := settingsfile.Read(filepath.Join(root, folder.Name(), SettingsName))
		if err != nil {
			return nil, err
		}
		if group := strings.TrimSpace(settings.Values[loaded.GroupVariable]); group != "" {
			groups[folder.Name()] = group
		}
	}
	return groups, nil
}
