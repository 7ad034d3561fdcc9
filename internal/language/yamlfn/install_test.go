package yamlfn_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

// installExample takes further settings as pairs of a variable and its value.
func installExample(tb testing.TB, cluster *sandbox.Cluster, name string, more ...string) *testbed.Installed {
	return install(tb, cluster, filepath.Join(examples, name, name+yamlfn.Suffix), more...)
}

func install(tb testing.TB, cluster *sandbox.Cluster, path string, more ...string) *testbed.Installed {
	settings := map[string]string{yamlfn.FileVariable: path}
	for pair := range slices.Chunk(more, 2) {
		settings[pair[0]] = pair[1]
	}
	file, err := yamlfn.FromSettings(config.New(settings, nil))
	testbed.Must(tb, err)
	return testbed.Install(tb, cluster, file.Function(), settings)
}

func installText(tb testing.TB, cluster *sandbox.Cluster, text string) *testbed.Installed {
	path := filepath.Join(tb.TempDir(), "function"+yamlfn.Suffix)
	testbed.Must(tb, os.WriteFile(path, []byte(text), 0o600))
	return install(tb, cluster, path)
}

func nth(i int) string { return fmt.Sprint("object-", i) }

// writeEach sends one request for each of count objects, whose name takes the place of NAME in the body.
func writeEach(tb testing.TB, cluster *sandbox.Cluster, count int, verb functions.Verb, kind functions.Kind, namespace, body string) {
	writeAll(tb, cluster, count, verb, body, func(i int) functions.Ref { return kind.Ref(namespace, nth(i)) })
}

// spread applies count objects, with perNamespace of them in each of the namespaces that [addNamespaces] makes.
func spread(tb testing.TB, cluster *sandbox.Cluster, count, perNamespace int, kind functions.Kind, fields string) {
	body := fmt.Sprintf(`{"apiVersion":%q,"kind":%q,%s}`, kind.APIVersion, kind.Name, fields)
	writeAll(tb, cluster, count, functions.VerbApply, body, func(i int) functions.Ref { return kind.Ref(nth(i/perNamespace), nth(i)) })
}

func addNamespaces(tb testing.TB, cluster *sandbox.Cluster, count int) {
	spread(tb, cluster, count, 1, functions.Namespaces, `"metadata":{"name":"NAME"}`)
}

func writeAll(tb testing.TB, cluster *sandbox.Cluster, count int, verb functions.Verb, body string, target func(i int) functions.Ref) {
	var jobs errgroup.Group
	jobs.SetLimit(16)
	for i := range count {
		jobs.Go(func() error {
			_, err := cluster.Client.Write(tb.Context(), kube.Request{
				Verb: verb, Target: target(i), Body: []byte(strings.ReplaceAll(body, "NAME", nth(i))), FieldManager: "bench",
			})
			return err
		})
	}
	testbed.Must(tb, jobs.Wait())
}

func create(tb testing.TB, cluster *sandbox.Cluster, target functions.Ref, fields string) {
	body := fmt.Appendf(nil, `{"apiVersion":%q,"kind":%q,"metadata":{"name":%q},%s}`, target.Kind.APIVersion, target.Kind.Name, target.Name, fields)
	_, err := cluster.Client.Write(tb.Context(), kube.Request{Verb: functions.VerbCreate, Target: target, Body: body})
	testbed.Must(tb, err)
}
