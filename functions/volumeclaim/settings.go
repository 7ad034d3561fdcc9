package volumeclaim

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/config"
)

type settings struct {
	OpenebsNamespace     string      `split_words:"true" roles:"namespace" desc:"Where cStor is. Empty means openebs. Render again after a change"`
	OpenebsVersion       string      `split_words:"true" desc:"The OpenEBS version of new volumes. Empty means 3.6.0. A claim at another version is left alone"`
	TargetImage          string      `split_words:"true" desc:"The iSCSI target. Empty means openebs/cstor-istgt at that version. For new targets only"`
	ExporterImage        string      `split_words:"true" desc:"Its metrics exporter. Empty means openebs/m-exporter at that version. For new targets only"`
	ManagerImage         string      `split_words:"true" desc:"Its manager. Empty means openebs/cstor-volume-manager at that version. For new targets only"`
	ImagePullSecrets     config.List `split_words:"true" desc:"Secrets for those images, separated by commas. For new targets only"`
	TargetServiceAccount string      `split_words:"true" desc:"The account of target pods. Empty means openebs-cstor-operator. For new targets only"`
	BaseDir              string      `split_words:"true" desc:"OpenEBS's folder on the nodes. Empty means /var/openebs. For new targets only"`
}

func readSettings(from config.Settings) (s settings, _ error) {
	if err := from.Decode(&s); err != nil {
		return s, err
	}
	var problems []error
	read := func(variable string, value *string, fallback string, check func(string) []string) {
		*value = cmp.Or(*value, fallback)
		if found := check(*value); len(found) > 0 {
			problems = append(problems, fmt.Errorf("CLUSTERFN_%s=%q: %s", variable, *value, found[0]))
		}
	}
	read("OPENEBS_NAMESPACE", &s.OpenebsNamespace, "openebs", validation.IsDNS1123Label)
	read("OPENEBS_VERSION", &s.OpenebsVersion, "3.6.0", validation.IsValidLabelValue)
	if len(problems) > 0 {
		return s, errors.Join(problems...) // The default images contain the version, and would repeat its error.
	}
	read("TARGET_IMAGE", &s.TargetImage, "openebs/cstor-istgt:"+s.OpenebsVersion, checkImage)
	read("EXPORTER_IMAGE", &s.ExporterImage, "openebs/m-exporter:"+s.OpenebsVersion, checkImage)
	read("MANAGER_IMAGE", &s.ManagerImage, "openebs/cstor-volume-manager:"+s.OpenebsVersion, checkImage)
	read("TARGET_SERVICE_ACCOUNT", &s.TargetServiceAccount, "openebs-cstor-operator", validation.IsDNS1123Subdomain)
	read("BASE_DIR", &s.BaseDir, "/var/openebs", checkFolder)
	for _, secret := range s.ImagePullSecrets {
		read("IMAGE_PULL_SECRETS", &secret, "", validation.IsDNS1123Subdomain)
	}
	return s, errors.Join(problems...)
}

// checkImage catches image names that the API server accepts but the kubelet cannot pull.
func checkImage(image string) []string {
	if strings.ContainsAny(image, " \t\"',") {
		return []string{"name one image, without quotes or spaces"}
	}
	return nil
}

func checkFolder(folder string) []string {
	if !path.IsAbs(folder) || slices.Contains(strings.Split(folder, "/"), "..") {
		return []string{"use an absolute path without .., such as /var/openebs"}
	}
	return nil
}
