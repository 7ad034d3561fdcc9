// Package approval saves a plan to a file, and holds a later sweep to it.
package approval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	// formatVersion 1 has no sources, and the word TIME for each time.
	formatVersion = 2
	maxFileBytes  = 64 * textfile.MiB
)

// File is a saved plan. Users keep it, so a change to these fields, or to the form of an edit, needs a new
// format version and a reader for the old one.
type File struct {
	FormatVersion int     `json:"formatVersion"`
	Function      string  `json:"function"`
	Cluster       Cluster `json:"cluster"`
	// Began and Made are when its decisions read the clock.
	Began    time.Time `json:"began,omitzero"`
	Made     time.Time `json:"made"`
	Settings Settings  `json:"settings"`
	// Totals are for the reviewer, and are not read back.
	Totals  []batch.Total `json:"totals"`
	Changes []Entry       `json:"changes"`
}

// Cluster is where a plan was made. Only the ID is compared.
type Cluster struct {
	ID   types.UID `json:"id"`
	Name string    `json:"name"`
}

// Settings are the variables that were set, and the files that they name.
type Settings struct {
	Values map[string]string `json:"values"`
	Files  map[string]string `json:"files,omitempty"`
}

// Entry is the approved change to one object.
type Entry struct {
	Object events.Key `json:"object"`
	// UID is empty for an object that is to be created, and for an outside effect.
	UID types.UID `json:"uid,omitempty"`
	// For are the keys whose decisions make the change.
	For   []events.Key   `json:"for"`
	Steps []batch.Change `json:"steps"`
	Edits []string       `json:"edits"`
	// Sources say what the concealed values among the edits are computed from.
	Sources []string `json:"sources,omitempty"`
}

// Entries lists the changes of a finished preview.
func Entries(run *preview.Preview, report batch.Report) []Entry {
	entries := []Entry{}
	for _, changed := range report.Changed {
		entry := Entry{Object: events.KeyOf(changed.Ref), UID: run.UID(changed.Ref), Steps: changed.Changes, Edits: run.Edits(changed.Ref)}
		entry.Sources = run.Sources(changed.Ref)
		for _, key := range run.MadeFor[changed.Ref] {
			entry.For = append(entry.For, events.KeyOf(key))
		}
		entries = append(entries, entry)
	}
	return entries
}

// HasSources reports whether the plan says when, and from which Secrets, its values were computed.
func (f File) HasSources() bool { return f.FormatVersion > 1 }

// Write replaces the file at path, whole or not at all.
func (f File) Write(path string) error {
	f.FormatVersion, f.Made = formatVersion, time.Now().UTC().Truncate(time.Second)
	text, err := json.MarshalIndent(f, "", "  ")
	if err != nil {
		return err
	}
	if len(text) >= maxFileBytes {
		return fmt.Errorf("%s: the plan is over the limit of 64 MiB; save it in parts, with names or -l", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".plan-*")
	if err != nil {
		return fmt.Errorf("cannot save the plan as %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(append(text, '\n'))
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	return err
}

// Read opens a saved plan.
func Read(path string) (*File, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	const cure = "make one with clusterfn plan --out"
	var head struct {
		FormatVersion int `json:"formatVersion"`
	}
	switch err := json.Unmarshal(text, &head); {
	case err != nil:
		return nil, fmt.Errorf("%s: not a saved plan (%w); %s", path, err, cure)
	case head.FormatVersion == 0:
		return nil, fmt.Errorf("%s: not a saved plan, since it has no formatVersion; %s", path, cure)
	case head.FormatVersion > formatVersion || head.FormatVersion < 0:
		return nil, fmt.Errorf("%s: has the format version %d, and this program reads up to %d; use a newer clusterfn", path, head.FormatVersion, formatVersion)
	}
	file, decoder := &File{}, json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(file); err != nil {
		return nil, fmt.Errorf("%s: %w; undo that edit, or %s", path, err, cure)
	}
	return file, nil
}

// Capture returns settings that note in s all that is read of them.
func (s *Settings) Capture(settings settingsfile.File) settingsfile.File {
	s.Values, s.Files = settings.Values, map[string]string{}
	read := settings.Read
	settings.Read = func(name string) ([]byte, error) {
		text, err := read(name)
		s.Files[name] = string(text)
		return text, err
	}
	return settings
}

// Restore returns the settings as they were captured.
func (s Settings) Restore(name string) settingsfile.File {
	settings := settingsfile.Of(name, s.Values)
	settings.Read = func(name string) ([]byte, error) {
		text, saved := s.Files[name]
		if !saved {
			return nil, fmt.Errorf("the plan does not hold the file %q", name)
		}
		return []byte(text), nil
	}
	return settings
}
