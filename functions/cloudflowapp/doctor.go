package cloudflowapp

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
)

const operatorName = "cloudflow-operator"

func (s settings) checks() []functions.Check {
	return []functions.Check{
		{Name: "the Cloudflow operator is not running", Run: findOperator},
		{Name: "kubectl cloudflow finds what it needs", Run: s.checkCommandLine},
		{Name: "every application is served", Run: s.checkApplications},
	}
}

func findOperator(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	named := fields.OneTermEqualSelector("metadata.name", operatorName).String()
	operators, err := functions.List[appsv1.Deployment](ctx, view, functions.Query{Kind: functions.Deployments, Fields: named})
	for _, operator := range operators {
		if operator.Spec.Replicas == nil || *operator.Spec.Replicas > 0 {
			findings = append(findings, functions.Warn("OperatorRunning", "The operator would fight over every Deployment. "+
				"Stop it: kubectl -n %s scale deployment %s --replicas 0", operator.Namespace, operator.Name))
		}
	}
	return findings, err
}

func (s settings) checkCommandLine(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	markers, err := functions.List[metadata](ctx, view, functions.Query{Kind: functions.Secrets, Labels: labels.Set{markerName: markerName}.String()})
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(markers, func(marker *metadata) bool { return marker.Namespace == s.home }) {
		findings = append(findings, functions.Warn("MarkerMissing", "There is no Secret %s/%s. Apply the function's manifests again", s.home, markerName))
	}
	for _, marker := range markers {
		if marker.Namespace != s.home {
			findings = append(findings, functions.Warn("SecondMarker", "kubectl cloudflow stops when it finds two protocol markers. "+
				"Delete the other: kubectl -n %s delete secret %s", marker.Namespace, marker.Name))
		}
	}
	cluster, err := functions.Get[metadata](ctx, view, functions.Secrets.Ref(s.home, clusterSecretPrefix+"default"))
	if err == nil && (cluster == nil || cluster.Labels[clusterLabel] != "default") {
		findings = append(findings, functions.Warn("NoDefaultCluster", "kubectl cloudflow deploys nothing without the Secret %s/%sdefault. "+
			"Create it, with the label %s=default", s.home, clusterSecretPrefix, clusterLabel))
	}
	return findings, err
}

func (s settings) checkApplications(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	for object, err := range view.List(ctx, functions.Query{Kind: applications}) {
		if err != nil {
			return findings, err
		}
		switch app, refused, err := readApplication(object); {
		case err != nil:
			return findings, err
		case refused != nil:
			findings = append(findings, refused.finding.On(applications, refused))
		default:
			findings = append(findings, s.checkApplication(app)...)
		}
	}
	return findings, nil
}

func (s settings) checkApplication(app *application) (findings []functions.Finding) {
	warn := func(reason, format string, args ...any) {
		findings = append(findings, functions.Warn(reason, format, args...).On(applications, app))
	}
	switch {
	case !slices.Contains(s.namespaces, app.Namespace):
		warn("NamespaceNotServed", "Add %s to CLUSTERFN_APP_NAMESPACES, then render and apply the manifests again", app.Namespace)
	case app.Labels[managedByLabel] != manager:
		warn("NotLabelled", "It is ignored until it has the label %s", managed)
	case app.Name != app.Spec.AppID:
		warn("NameDiffers", "Changes to its Secrets and pods may wait for the sweep. Make it again under the name of its app_id, %q", app.Spec.AppID)
	case app.Status == nil:
	case app.Status.AppStatus == broken:
		warn("ApplicationError", "%s", app.Status.AppMessage)
	case prunedByCRD(app.Status):
		warn("OldCRD", "Its status was stored under Cloudflow's own CRD, which drops fields. "+
			"Have an administrator run kubectl apply -k deploy/crds/cloudflow-app; the next sweep completes the status")
	}
	return findings
}
