package memory

import (
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

const volumeProtection = "kubernetes.io/pv-protection"

func builtIn(kind functions.Kind) bool {
	return !strings.Contains(kind.Group(), ".") || strings.HasSuffix(kind.Group(), ".k8s.io")
}

// admitNew fills in the few built-in defaults that decisions are known to read.
func admitNew(ref functions.Ref, tree *objects.Tree) {
	if ref.Kind.Group() != "" {
		return
	}
	switch ref.Kind.Name {
	case "PersistentVolume":
		objects.Default(tree, "Retain", "spec", "persistentVolumeReclaimPolicy")
		objects.Default(tree, "Pending", "status", "phase")
		if !slices.Contains(tree.GetFinalizers(), volumeProtection) {
			tree.SetFinalizers(append(tree.GetFinalizers(), volumeProtection))
		}
	case "Namespace":
		objects.Set(tree, ref.Name, "metadata", "labels", "kubernetes.io/metadata.name")
	case "Pod":
		objects.Default(tree, int64(30), "spec", "terminationGracePeriodSeconds")
		objects.Default(tree, "Pending", "status", "phase")
	case "Service":
		AssignClusterIP(ref, tree)
	}
}

// AssignClusterIP gives a Service that has no address one in 10.0.0.0/16, the same in every run.
func AssignClusterIP(ref functions.Ref, service *objects.Tree) {
	hash := crc32.ChecksumIEEE([]byte(ref.String()))
	objects.Default(service, fmt.Sprintf("10.0.%d.%d", 1+hash%254, 1+hash>>8%254), "spec", "clusterIP")
}

func foldStringData(kind functions.Kind, tree *objects.Tree) {
	if plain, ok := tree.Object["stringData"].(map[string]any); ok && kind == functions.Secrets {
		for key, value := range plain {
			objects.Set(tree, base64.StdEncoding.EncodeToString(fmt.Append(nil, value)), "data", key)
		}
		delete(tree.Object, "stringData")
	}
}

// gracePeriod is how long a deleted object stays for its kubelet.
func gracePeriod(tree *objects.Tree) int64 {
	phase := objects.Text(tree, "status", "phase")
	if objects.Text(tree, "spec", "nodeName") == "" || phase == "Succeeded" || phase == "Failed" {
		return 0
	}
	return objects.Int(tree, "spec", "terminationGracePeriodSeconds")
}
