//go:build release

package release

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// worksAlone runs an installed clusterfn outside the checkout, to show that it needs none of the checkout's files.
func worksAlone(t *testing.T, binary string) {
	t.Helper()
	folder := t.TempDir()
	run(t, checkout(t), 0, "cp", "functions/annotatepv/testdata/bound.case.yaml", "cmd/clusterfn/testdata/fixtures/volumes.yaml", folder)
	contains(t, run(t, folder, 0, binary, "replay", "bound.case.yaml"), "1 passed, 0 failed")
	contains(t, run(t, folder, 1, binary, "plan", "annotate-pv", "-f", "volumes.yaml"), "2 to change, 1 held")
	run(t, folder, 0, binary, "manifests", "--chart", "deploy/chart")
	run(t, folder, 0, "diff", "-r", "deploy", filepath.Join(checkout(t), "deploy"))
}

// Git is pointed at the checkout, and Go at its module cache, so nothing leaves this machine.
func TestGoInstallFromAGitURL(t *testing.T) {
	root, folder := checkout(t), t.TempDir()
	run(t, root, 0, "go", "mod", "download")
	commit := strings.TrimSpace(run(t, root, 0, "git", "rev-parse", "HEAD"))
	for variable, value := range map[string]string{
		"GOBIN": folder, "GONOPROXY": module, "GOSUMDB": "off",
		"GOPROXY":            "file://" + strings.TrimSpace(run(t, root, 0, "go", "env", "GOMODCACHE")) + "/cache/download",
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url.file://" + root + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
	} {
		t.Setenv(variable, value)
	}
	run(t, folder, 0, "go", "install", module+"/cmd/clusterfn@"+commit)
	binary := filepath.Join(folder, "clusterfn")
	contains(t, run(t, folder, 0, binary, "version"), "clusterfn v")
	worksAlone(t, binary)
}

func TestMakeDist(t *testing.T) {
	dist := t.TempDir()
	run(t, checkout(t), 0, "make", "dist", "DIST="+dist, "VERSION=v1.2.3", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	archive := "clusterfn-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH + ".tar.gz"
	contains(t, run(t, dist, 0, "shasum", "-a", "256", "-c", "checksums.txt"), archive+": OK")
	contains(t, run(t, dist, 0, "tar", "-xvzf", archive), "LICENSE")
	contains(t, run(t, dist, 0, "./clusterfn", "version"), "clusterfn v1.2.3")
	worksAlone(t, filepath.Join(dist, "clusterfn"))
}

func TestMakeImagesOffline(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	host, dist := strings.TrimPrefix(server.URL, "http://"), t.TempDir()
	pushBase(t, host+"/base:local")

	run(t, checkout(t), 0, "make", "images", "REGISTRY="+host+"/fn", "BASE_IMAGE="+host+"/base:local", "DIST="+dist, "VERSION=v1.2.3")
	list, err := os.ReadFile(filepath.Join(dist, "images.txt"))
	testbed.Must(t, err)
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	images := strings.Fields(string(list))
	if len(images) != 9 {
		t.Fatalf("the images are %v", images)
	}
	// Only a function in YAML uses the image yaml-function.
	run(t, checkout(t), 0, "go", "run", "./cmd/clusterfn", "manifests", "annotate-pv", "node-maintenance", "node-rollout", "expand-template", "volume-claim", "cloudflow-app",
		"examples/yaml/retain-volumes/retain-volumes.fn.yaml", "-o", dist+"/deploy", "--chart", dist+"/deploy/chart", "--images", dist+"/images.txt")
	// Only a group with a built-in function uses the image function-group.
	run(t, checkout(t), 0, "go", "run", "./cmd/clusterfn", "manifests", "annotate-pv", "--group", "chores", "-o", dist+"/grouped", "--images", dist+"/images.txt")
	for _, image := range images {
		pinned, err := name.NewDigest(image)
		testbed.Must(t, err)
		for _, architecture := range []string{"amd64", "arm64"} {
			built, err := remote.Image(pinned, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: architecture}))
			testbed.Must(t, err)
			config, err := built.ConfigFile()
			if testbed.Must(t, err); config.Architecture != architecture || len(config.Config.Entrypoint) != 1 {
				t.Errorf("%s on %s: %+v", image, architecture, config)
			}
			if config.Config.User != "65532:65532" {
				t.Errorf("%s on %s runs as %q, and runAsNonRoot needs a number", image, architecture, config.Config.User)
			}
		}
		program := path.Base(pinned.RepositoryStr())
		folder, values := "deploy/"+program, "functions."+program+".enabled=true"
		switch program {
		case "clusterfn":
			folder, values = "deploy/doctor/annotate-pv", "doctor.enabled=true"
		case "yaml-function":
			folder, values = "deploy/retain-volumes", "functions.retain-volumes.enabled=true"
		case "function-group":
			folder, values = "grouped/chores", "functions.annotate-pv.group=chores"
		}
		rendered := run(t, dist, 0, kubectl, "kustomize", folder)
		contains(t, rendered, "image: "+pinned.Context().Name()+"@"+pinned.DigestStr())
		contains(t, run(t, dist, 0, "helm", "template", "deploy/chart", "--set", values), `image: "`+pinned.Context().Name()+"@"+pinned.DigestStr()+`"`)
		for _, tag := range []string{"v1.2.3", "latest"} { // The checkout's chart pulls by these.
			if tagged, err := remote.Head(pinned.Tag(tag)); err != nil || tagged.Digest.String() != pinned.DigestStr() {
				t.Errorf("the tag %s of %s: %v, %v", tag, image, tagged, err)
			}
		}
		if strings.Contains(rendered, "ko://") || strings.Contains(rendered, "latest") {
			t.Errorf("not pinned:\n%s", rendered)
		}
	}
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
