//go:build release

package release

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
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
	// A pod with a read-only root has no folder to write to.
	contains(t, run(t, folder, 1, "env", "HOME=/dev/null", "XDG_CACHE_HOME=/dev/null", "TMPDIR=/dev/null",
		binary, "plan", "annotate-pv", "-f", "volumes.yaml"), "2 to change, 1 held")
	run(t, folder, 0, binary, "manifests", "--chart", "deploy/chart")
	run(t, folder, 0, "diff", "-r", "deploy", filepath.Join(checkout(t), "deploy"))
}

// imagesIn returns the images that make images has listed, by their programs' names.
func imagesIn(t *testing.T, dist string) map[string]name.Digest {
	t.Helper()
	list, err := os.ReadFile(filepath.Join(dist, "images.txt"))
	testbed.Must(t, err)
	images := map[string]name.Digest{}
	for image := range strings.FieldsSeq(string(list)) {
		pinned, err := name.NewDigest(image)
		testbed.Must(t, err)
		images[path.Base(pinned.RepositoryStr())] = pinned
	}
	return images
}

func withDigest(image name.Digest) string { return image.Context().Name() + "@" + image.DigestStr() }

func checkRunsAsNonRoot(t *testing.T, image name.Digest, architecture string) {
	t.Helper()
	built, err := remote.Image(image, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: architecture}))
	testbed.Must(t, err)
	config, err := built.ConfigFile()
	testbed.Must(t, err)
	if config.Architecture != architecture || len(config.Config.Entrypoint) != 1 {
		t.Errorf("%s on %s: %+v", image, architecture, config)
	}
	if config.Config.User != "65532:65532" {
		t.Errorf("%s on %s runs as %q, and runAsNonRoot needs a number", image, architecture, config.Config.User)
	}
}

func checkPins(t *testing.T, folder string, image name.Digest) {
	t.Helper()
	kubectl, err := sandbox.Program("kubectl")
	testbed.Must(t, err)
	rendered := run(t, folder, 0, kubectl, "kustomize")
	contains(t, rendered, "image: "+withDigest(image))
	if strings.Contains(rendered, "ko://") || strings.Contains(rendered, "latest") {
		t.Errorf("not pinned:\n%s", rendered)
	}
}

// This is the release workflow's one step that is not GitHub's.
func TestMakeRelease(t *testing.T) {
	repository := startRegistry(t)
	dist := t.TempDir()
	run(t, checkout(t), 0, "make", "release", "REGISTRY="+repository, "DIST="+dist, "VERSION=v1.2.3",
		"PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH, "HELM_PUSH_FLAGS=--plain-http")

	archive := "clusterfn-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH + ".tar.gz"
	contains(t, run(t, dist, 0, "shasum", "-a", "256", "-c", "checksums.txt"), archive+": OK")
	contains(t, run(t, dist, 0, "tar", "-xvzf", archive), "LICENSE")
	contains(t, run(t, dist, 0, "./clusterfn", "version"), "clusterfn v1.2.3")
	contains(t, run(t, dist, 0, "./kubectl-clusterfn", "--help"), "kubectl clusterfn [command]")
	worksAlone(t, filepath.Join(dist, "clusterfn"))

	images := imagesIn(t, dist)
	if len(images) != 9 {
		t.Fatalf("the images are %v", images)
	}
	run(t, dist, 0, "./clusterfn", "manifests", "retain-volumes", "--images", "images.txt")
	run(t, dist, 0, "./clusterfn", "manifests", "annotate-pv", "--group", "chores", "-o", "grouped", "--images", "images.txt")
	for program, image := range images {
		folder, values := "deploy/"+program, "functions."+program+".enabled=true"
		switch program {
		case "clusterfn":
			folder, values = "deploy/doctor/annotate-pv", "doctor.enabled=true"
		case "yaml-function":
			folder, values = "deploy/retain-volumes", "functions.retain-volumes.enabled=true"
		case "function-group":
			folder, values = "grouped/chores", "functions.annotate-pv.group=chores"
		}
		checkRunsAsNonRoot(t, image, runtime.GOARCH)
		checkPins(t, filepath.Join(dist, folder), image)
		published := run(t, dist, 0, "helm", "template", "oci://"+repository+"/charts/clusterfn", "--version", "1.2.3", "--plain-http", "--set", values)
		contains(t, published, `image: "`+withDigest(image)+`"`)
		for _, tag := range []string{"v1.2.3", "latest"} { // The checkout's chart pulls by these.
			if tagged, err := remote.Head(image.Tag(tag)); err != nil || tagged.Digest.String() != image.DigestStr() {
				t.Errorf("the tag %s of %s: %v, %v", tag, image, tagged, err)
			}
		}
	}
}

func TestMakeImagesBuildsOneImageForAGroup(t *testing.T) {
	dist := t.TempDir()
	run(t, checkout(t), 0, "make", "images", "REGISTRY="+startRegistry(t), "DIST="+dist, "FUNCTIONS=node-maintenance node-rollout mirror", "GROUP=chores")
	images := imagesIn(t, dist)
	if len(images) != 1 {
		t.Fatalf("the images are %v", images)
	}
	checkPins(t, filepath.Join(dist, "deploy"), images["function-group"])

	// A mistake is found before anything is built, and the last list stays.
	contains(t, run(t, checkout(t), 2, "make", "images", "REGISTRY=unused", "DIST="+dist, "FUNCTIONS=miror"), "mirror")
	checkPins(t, filepath.Join(dist, "deploy"), imagesIn(t, dist)["function-group"])
}

func TestMakeImagesBuildsJustThoseOfTheNamedFunctions(t *testing.T) {
	dist := t.TempDir()
	run(t, checkout(t), 0, "make", "images", "REGISTRY="+startRegistry(t), "DIST="+dist, "FUNCTIONS=node-maintenance mirror expire", "DOCTOR=true", "CHART=true")
	images := imagesIn(t, dist)
	if len(images) != 3 {
		t.Fatalf("the images are %v", images)
	}
	for folder, program := range map[string]string{"node-maintenance": "node-maintenance", "expire": "yaml-function", "doctor/mirror": "clusterfn"} {
		checkPins(t, filepath.Join(dist, "deploy", folder), images[program])
	}

	// Building another function later must not take the first out of the chart.
	another := []string{"images", "REGISTRY=" + startRegistry(t), "DIST=" + dist, "FUNCTIONS=off-hours"}
	contains(t, run(t, checkout(t), 2, "make", append(another, "CHART=true")...), "would lose expire, mirror, node-maintenance")
	run(t, checkout(t), 0, "make", another...)
	checkPins(t, filepath.Join(dist, "deploy/off-hours"), imagesIn(t, dist)["yaml-function"])
	contains(t, run(t, dist, 0, "helm", "template", "deploy/chart"), withDigest(images["node-maintenance"]))
}

func TestMakeImagesBuildsALeanImageForBothArchitectures(t *testing.T) {
	repository := startRegistry(t)
	t.Setenv("KO_DEFAULTPLATFORMS", "")
	dist := t.TempDir()
	run(t, checkout(t), 0, "make", "images", "REGISTRY="+repository, "DIST="+dist, "FUNCTIONS=annotate-pv")
	images := imagesIn(t, dist)
	if len(images) != 1 {
		t.Fatalf("the images are %v", images)
	}
	checkRunsAsNonRoot(t, images["annotate-pv"], "amd64")
	checkRunsAsNonRoot(t, images["annotate-pv"], "arm64")
}
