package reconcile

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/outbox"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

// maxCauseBytes leaves room in a message for the advice.
const maxCauseBytes = outbox.MaxMessageBytes * 3 / 4

// Explained returns an error that wraps another, and reads as its cause and cure.
func (r *Reconciler) Explained(err error) error {
	return fmt.Errorf("%s%.0w", r.explain(err).Message, err) // The message has the error's words already.
}

// explain gives the cause and the cure of an error that is not transient.
func (r *Reconciler) explain(err error) functions.Finding {
	cause := clip.Text(err.Error(), maxCauseBytes)
	switch {
	case errors.Is(err, functions.ErrKindNotServed):
		cure := "Ask an administrator to install its CRD"
		if missing, known := errors.AsType[kube.NotServedError](err); known && r.function.CRDCommand(missing.Kind) != "" {
			cure += ": " + r.function.CRDCommand(missing.Kind)
		}
		return functions.Warn("KindNotServed", "%s. %s", cause, cure)
	case errors.Is(err, errNoStatusSubresource):
		return functions.Warn("NoStatusSubresource", "%s. Ask an administrator to apply a CRD that has subresources.status", cause)
	case apierrors.HasStatusCause(err, namespaceTerminating):
		return functions.Warn("NamespaceTerminating", "%s. Nothing new can be made in it", cause)
	case kube.Denied(err) && kube.Transient(err):
		denier, _, _ := strings.Cut(cause, " denied ")
		return functions.Warn("Denied", "%s. It is tried again; if that lasts, ask the webhook's owner", cause).Once(denier)
	case kube.Code(err) == http.StatusForbidden:
		return r.explainForbidden(err, cause)
	case kube.Code(err) != 0:
		return functions.Warn("Invalid", "%s. Correct the object; the next event or sweep looks again", cause)
	default:
		return functions.Warn("Failed", "%s. The next event or sweep looks again", cause)
	}
}

// explainImmutable is for the refusal of a child's repair that only a new child could satisfy.
func (r *Reconciler) explainImmutable(child functions.Ref, err error) functions.Finding {
	loss := ""
	if r.function.NeedsNotice(child.Kind) {
		loss = ", though without its data"
	}
	return functions.Warn("Immutable", "%s. Undo that change to the function or its input. Or run kubectl delete %s, and it is made again%s",
		clip.Text(err.Error(), maxCauseBytes), kube.Arguments(child), loss)
}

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
