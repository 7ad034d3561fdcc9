//go:build release

package release

import (
	"io"
	"log"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// startRegistry returns where make images can push to. It has ko use a base image from there, and build for this machine's
// architecture alone, since another needs a second compile of every dependency.
func startRegistry(t *testing.T) (repository string) {
	t.Helper()
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	host := strings.TrimPrefix(server.URL, "http://")
	pushBase(t, host+"/base:local")
	t.Setenv("BASE_IMAGE", host+"/base:local")
	t.Setenv("KO_DEFAULTPLATFORMS", "linux/"+runtime.GOARCH)
	return host + "/fn"
}

// pushBase pushes empty images with the users that runAsNonRoot refuses: none, which means root, and a name.
func pushBase(t *testing.T, tag string) {
	t.Helper()
	var index v1.ImageIndex = empty.Index
	for architecture, user := range map[string]string{"amd64": "", "arm64": "nonroot"} {
		image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
			OS: "linux", Architecture: architecture, RootFS: v1.RootFS{Type: "layers"}, Config: v1.Config{User: user},
		})
		testbed.Must(t, err)
		platform := v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: architecture}}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: platform})
	}
	reference, err := name.ParseReference(tag)
	testbed.Must(t, err)
	testbed.Must(t, remote.WriteIndex(reference, index))
}
