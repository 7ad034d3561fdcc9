package manifests

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// The chart's templates are written by hand, in helm/. What only a function's declaration can say is in its data file.

//go:embed all:helm
var helmFiles embed.FS

const valuesName = "values.yaml"

// chart is the data for the templates of Chart.yaml, the values and their schema.
type chart struct {
	Options
	Runtime                   loaded.Runtime
	DoctorDigest, GroupDigest string
	Functions                 []chartFunction
}

// RenderChart returns a Helm chart of the functions, whose default values enable the named ones.
func RenderChart(installs []Install, enabled []string, options Options) (Folder, error) {
	c := chart{Options: options}
	err := errors.Join(c.splitImage(CommandLine.Name, &c.DoctorDigest), c.splitImage(groupProgram.Name, &c.GroupDigest))
	broker, problem := c.broker()
	if problem != nil {
		return nil, problem
	}
	folder := Folder{}
	for _, install := range installs {
		function, problem := c.function(install)
		if problem != nil {
			return nil, fmt.Errorf("the chart: %w", problem)
		}
		function.Enabled = slices.Contains(enabled, function.Name)
		c.Functions = append(c.Functions, function)
		err = errors.Join(err, folder.addChartFunction(function))
	}
	return folder, errors.Join(err, folder.marshal("broker.yaml", broker), folder.render("alerts.yaml", "alerts.yaml", Options{Namespace: placeholder(namespaceVariable)}),
		folder.addHelmFiles(), folder.render(valuesName, valuesName, c), folder.addSchema(c))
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
	c.Registry, *digest = cmp.Or(strings.TrimSuffix(c.Registry, "/"), path.Dir(repository)), pinned
	if c.Registry != path.Dir(repository) {
		return fmt.Errorf("a chart takes all images from one registry, but %s is not in %s; copy it there, and give --registry", repository, c.Registry)
	}
	return nil
}

// chartBroker is the options of the Broker, with which a chart is rendered.
type chartBroker struct {
	Existing string        `json:"existing"`
	Class    string        `json:"class"`
	Config   *BrokerConfig `json:"config"`
}

func (c *chart) broker() (chartBroker, error) {
	options := c.Options
	options.Namespace = standIn(namespaceVariable)
	config, err := options.brokerConfig()
	if config != nil {
		config.Namespace = strings.ReplaceAll(config.Namespace, options.Namespace, placeholder(namespaceVariable))
	}
	return chartBroker{c.Broker, c.BrokerClass, config}, err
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
