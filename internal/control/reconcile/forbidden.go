package reconcile

import (
	"regexp"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// admissionCures are for the 403s of the API server's own admission plugins, which only their words tell apart.
var admissionCures = []struct {
	words *regexp.Regexp
	cure  string
}{
	{regexp.MustCompile(`exceeded quota`), "Raise that ResourceQuota, or delete something that it counts"},
	{regexp.MustCompile(`failed quota: `), "Set what that ResourceQuota asks for, or give the namespace a LimitRange with defaults"},
	{regexp.MustCompile(`status unknown for quota: `), "Wait for Kubernetes to count that ResourceQuota's use"},
	{regexp.MustCompile(`insufficient quota to `), "Give the namespace a ResourceQuota that covers this"},
	{regexp.MustCompile(`(imum \S+ usage|limit to request ratio) per `), "Bring the requests and limits within the namespace's LimitRange, or widen it"},
	{regexp.MustCompile(`violates PodSecurity `), "Change the pod, or the namespace's label pod-security.kubernetes.io/enforce"},
}

// explainForbidden gives the cure for a 403. cause is the error's text, clipped.
func (r *Reconciler) explainForbidden(err error, cause string) functions.Finding {
	finding := functions.Warn("Forbidden", "%s. %s", cause, r.forbiddenCure(err))
	if quota, _, counted := strings.Cut(cause, ", requested: "); counted { // A full quota's message has its usage, which keeps changing.
		return finding.Once(quota)
	}
	return finding
}

func (r *Reconciler) forbiddenCure(err error) string {
	const retried = "; the next event or sweep tries again"
	if kube.Denied(err) { // First, since a webhook may use any words.
		return "Change what it objects to, or ask the owner of that webhook or policy" + retried
	}
	for _, known := range admissionCures {
		if known.words.MatchString(err.Error()) {
			return known.cure + retried
		}
	}
	switch user, missing := kube.MissingRight(err); {
	case !missing:
		return "Remove that cause" + retried
	case user == "" || strings.HasPrefix(user, "system:serviceaccount:") && strings.HasSuffix(user, ":"+r.function.Name):
		return "If a right is missing, render and apply the manifests again; clusterfn doctor checks each right"
	default: // As under plan and sweep, which have the rights of whoever runs them.
		return "That user is not the function's account, so ask an administrator for the right"
	}
}
