package cli

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

// pinnedImage is REPOSITORY[:TAG]@DIGEST.
var pinnedImage = regexp.MustCompile(`^(\S+/[^\s:/@]+)(?::[^\s/@]+)?(@sha256:[0-9a-f]{64})$`)

// readImages reads a file of images, and keys each by the last element of its repository, which is a
// [manifests.ImageName].
func readImages(file, registry string, installs []manifests.Install) (map[string]string, error) {
	if file == "" {
		return nil, nil
	}
	text, err := textfile.Read(file, textfile.MiB)
	if err != nil {
		return nil, err
	}
	images := map[string]string{}
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parts := pinnedImage.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf("%s:%d: write an image as REGISTRY/FUNCTION@sha256:DIGEST", file, i+1)
		}
		repository, digest, name := parts[1], parts[2], path.Base(parts[1])
		if images[name] != "" && !strings.HasSuffix(images[name], digest) {
			return nil, fmt.Errorf("%s:%d: a second image for %s; keep one", file, i+1, name)
		}
		if registry != "" {
			repository = strings.TrimSuffix(registry, "/") + "/" + name
		}
		images[name] = repository + digest
	}
	for _, install := range installs {
		if name := manifests.ImageName(manifests.Program(install.Unit(), installs)); images[name] == "" {
			return nil, fmt.Errorf("%s has no image for %s; add one, or name only the functions that it has", file, name)
		}
	}
	return images, nil
}

// listPrograms prints the main package of each image that runs one of the functions.
func listPrograms(command *cobra.Command, installs []manifests.Install) error {
	programs := sets.New[string]()
	for _, install := range installs {
		program := manifests.Program(install.Unit(), installs)
		mainPackage, known := strings.CutPrefix(program.Image, "ko://")
		if !known {
			return fmt.Errorf("%s does not say which package it is built from; set its Image to ko://IMPORT_PATH", program.Name)
		}
		programs.Insert(mainPackage)
	}
	for _, mainPackage := range sets.List(programs) {
		say(command, "%s", mainPackage)
	}
	return nil
}
