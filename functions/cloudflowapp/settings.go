package cloudflowapp

import (
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/conf"
)

type settings struct {
	// home is the function's own namespace, which holds the Secrets of the named Kafka clusters.
	home       string
	namespaces []string
	resources  corev1.ResourceRequirements
	javaOpts   string
}

func readSettings(from config.Settings) (s settings, err error) {
	var given struct {
		AppNamespaces      config.List `split_words:"true" default:"default" roles:"namespaces" desc:"Where applications are, separated by commas. Render again after a change"`
		AkkaRequestsCPU    conf.Text   `split_words:"true" default:"0.1" desc:"A streamlet's CPU request, unless its pod config has one. Empty means none. Changing it restarts each streamlet that relies on it"`
		AkkaRequestsMemory conf.Text   `split_words:"true" default:"128M" desc:"The same for its memory request"`
		AkkaLimitsCPU      conf.Text   `split_words:"true" desc:"The same for its CPU limit"`
		AkkaLimitsMemory   conf.Text   `split_words:"true" desc:"The same for its memory limit"`
		AkkaJavaOpts       string      `split_words:"true" default:"-XX:MaxRAMPercentage=50.0 -Djdk.nio.maxCachedBufferSize=1048576" desc:"A streamlet's JAVA_OPTS, unless its pod config has that variable. Changing it restarts each streamlet that relies on it"`
	}
	if err := from.Decode(&given); err != nil {
		return s, err
	}
	// The host would read an empty list as all namespaces, and ask for a ClusterRole.
	if len(given.AppNamespaces) == 0 {
		return s, errors.New("CLUSTERFN_APP_NAMESPACES is empty: name each namespace that holds applications")
	}
	for _, namespace := range given.AppNamespaces {
		if len(validation.IsDNS1123Label(namespace)) > 0 {
			return s, fmt.Errorf("CLUSTERFN_APP_NAMESPACES: %q is not a namespace; name each one, with commas between", namespace)
		}
	}
	s = settings{home: from.Namespace(), namespaces: given.AppNamespaces, javaOpts: given.AkkaJavaOpts}
	s.resources, err = resources{
		Requests: amounts{given.AkkaRequestsCPU, given.AkkaRequestsMemory},
		Limits:   amounts{given.AkkaLimitsCPU, given.AkkaLimitsMemory},
	}.over(corev1.ResourceRequirements{}, func(bound string, name corev1.ResourceName) string {
		return strings.ToUpper(fmt.Sprintf("CLUSTERFN_AKKA_%s_%s", bound, name))
	})
	return s, err
}
