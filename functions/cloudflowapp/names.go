package cloudflowapp

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/v1alpha1"
)

// The names that Cloudflow's command line and runner rely on.
const (
	nameLabel      = "app.kubernetes.io/name"
	partOfLabel    = "app.kubernetes.io/part-of"
	managedByLabel = "app.kubernetes.io/managed-by"
	appIDLabel     = "com.lightbend.cloudflow/app-id"
	streamletLabel = "com.lightbend.cloudflow/streamlet-name"
	writtenAtLabel = "com.lightbend.cloudflow/created-at"
	clusterLabel   = "cloudflow.lightbend.com/kafka-cluster-name"

	manager = "cloudflow"
	// managed selects all that Cloudflow has made.
	managed = managedByLabel + "=" + manager

	markerName          = "cloudflow-protocol-version"
	clusterSecretPrefix = "cloudflow-kafka-cluster-" //nolint:gosec // A name, not a credential.
	defaultAccount      = "cloudflow-app-serviceaccount"
	akka                = "akka"
)

type application = v1alpha1.CloudflowApplication

var (
	notInName  = regexp.MustCompile(`[^a-z0-9.-]`)
	notInLabel = regexp.MustCompile(`[^A-Za-z0-9._-]`)
)

func cut(text string, length int) string { return text[:min(len(text), length)] }

func subdomain(text string, length int) string {
	plain := strings.ReplaceAll(strings.ToLower(norm.NFKD.String(text)), "_", "-")
	return strings.Trim(cut(notInName.ReplaceAllString(plain, ""), length), "-.")
}

// workloadName names a streamlet's Deployment and container, and selects its pods.
func workloadName(deploymentName string) string {
	return subdomain(strings.ReplaceAll(norm.NFKD.String(deploymentName), ".", "-"), validation.DNS1123LabelMaxLength)
}

func topicRecordName(id string) string {
	return subdomain("topic-"+id, validation.DNS1123SubdomainMaxLength)
}

// labelValue changes only text that could not be a label's value as it is.
func labelValue(text string) string {
	return strings.Trim(cut(notInLabel.ReplaceAllString(text, "-"), validation.DNS1123LabelMaxLength), "-_.")
}

func streamletName(d v1alpha1.Deployment) string { return cmp.Or(d.StreamletName, d.Name) }

func labelsOf(app *application, name string) map[string]string {
	return map[string]string{
		nameLabel: labelValue(name), partOfLabel: labelValue(app.Spec.AppID), managedByLabel: manager,
		"app.kubernetes.io/version": labelValue(app.Spec.AppVersion),
	}
}

// active reports whether the application is one to work for.
func active(app *application) bool { return app != nil && inService(app) }

func inService(app metav1.Object) bool {
	return app.GetDeletionTimestamp() == nil && app.GetLabels()[managedByLabel] == manager
}
