package cases

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/fieldcheck"
	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// Case is a case that has been read and checked.
type Case struct {
	Header
	Path string
	// Uses are the other files that it has read: those that it includes, and that its settings name.
	Uses []string

	text     []byte
	offered  []functions.Function
	settings settingsfile.File
	chosen   functionfile.Choice
	// checked is set for a function that the case names by its path.
	checked  *fieldcheck.Checked
	function *loaded.Function
	catalog  objects.Catalog
	crds     []*objects.Tree
	start    []item
	steps    []*step
	// namespaces are those in which the case has an object.
	namespaces map[string]bool
	// stated are all the objects that it has, at the start or in a step.
	stated []*objects.Tree
}

type item struct {
	ref  functions.Ref
	tree *objects.Tree
}

// Find returns the files among paths, and the cases at any depth in the folders. Their other files are skipped.
// It is an error to find none.
func Find(paths ...string) (found, skipped []string, err error) {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return nil, nil, err
		}
	}
	found, skipped, err = textfile.Find(paths, Suffix, ".case.yml")
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("no case in %s: name a file, or a folder with *%s files", strings.Join(paths, ", "), Suffix)
	}
	return found, skipped, err
}

// Read reads the case in a file, for whichever offered function it names.
func Read(path string, offered []functions.Function) (*Case, error) {
	text, err := textfile.Read(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, offered)
}

// Parse is Read for text that is, or will be, at path.
func Parse(path string, text []byte, offered []functions.Function) (*Case, error) {
	documents, err := yamlfile.Split(path, text)
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("%s: empty; a case starts with function: NAME", path)
	}
	c := &Case{Path: path, text: text, offered: offered, namespaces: map[string]bool{}}
	if err := c.readHeader(documents[0], documents[1:]); err != nil {
		return nil, err
	}
	for _, document := range documents[1:] {
		if err := c.readDocument(document); err != nil {
			return nil, err
		}
	}
	if len(c.steps) == 0 {
		return nil, fmt.Errorf("%s: no step, so nothing is tested; add one such as deliver: ping", path)
	}
	if err := c.checkFields(); err != nil {
		return nil, documents[0].Errorf("%w", err)
	}
	return c, nil
}

func (c *Case) readHeader(document yamlfile.Document, body []yamlfile.Document) error {
	var versioned struct{ Format int }
	if json.Unmarshal(document.JSON, &versioned) == nil && versioned.Format > Format {
		return document.Errorf("format %d is newer than this program's %d; upgrade it", versioned.Format, Format)
	}
	if err := document.Decode(&c.Header); err != nil {
		return fmt.Errorf("%w; a case starts with a document that names its function", err)
	}
	if c.Clock.IsZero() {
		c.Clock = defaultClock
	}
	var included []*objects.Tree
	for _, name := range c.Include {
		path := filepath.Join(filepath.Dir(c.Path), name)
		c.Uses = append(c.Uses, path)
		found, err := objects.ReadFile(path, MaxBytes)
		if err != nil {
			return document.Errorf("include: %w", err)
		}
		included = append(included, found...)
	}
	if err := c.load(definedKinds(included, body)); err != nil {
		return document.Errorf("%w", err)
	}
	c.addObjects(included)
	for _, field := range c.MayDiffer {
		if len(strings.Fields(field)) != 2 {
			return document.Errorf("mayDiffer: write %q as a kind and a path, such as Pod status.phase", field)
		}
	}
	return nil
}

func (c *Case) readDocument(document yamlfile.Document) error {
	var probe struct {
		Kind json.RawMessage `json:"kind"`
	}
	if json.Unmarshal(document.JSON, &probe) == nil && probe.Kind == nil {
		next := &step{document: document}
		if err := document.Decode(&next.Step); err != nil {
			return err
		}
		if err := c.prepare(next); err != nil {
			return document.Errorf("%w", err)
		}
		c.steps = append(c.steps, next)
		return nil
	}
	found, err := objects.Flatten(document.JSON)
	if err == nil && len(c.steps) > 0 {
		err = errors.New("an object after the first step; move it up, or make it a put step")
	}
	if err != nil {
		return document.Errorf("%w", err)
	}
	c.addObjects(found)
	return nil
}

func (c *Case) addObjects(trees []*objects.Tree) {
	for _, tree := range trees {
		if c.catalog.Learn(tree); tree.GetKind() == functions.CustomResourceDefinitions.Name {
			c.crds = append(c.crds, tree)
		} else {
			c.start = append(c.start, c.item(tree))
		}
	}
}

func (c *Case) item(tree *objects.Tree) item {
	ref := c.catalog.Ref(tree)
	c.namespaces[ref.Namespace] = true
	c.stated = append(c.stated, tree)
	return item{ref, tree}
}
