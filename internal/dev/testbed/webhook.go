package testbed

import (
	"cmp"
	"context"
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"path"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
)

// Hook is an admission webhook with failurePolicy Fail.
type Hook struct {
	// Name has at least two dots, as the API server demands.
	Name        string
	Mutating    bool
	Kind        functions.Kind
	Subresource string
	// Review gets every operation on the kind, concurrently. A nil response allows it.
	Review func(*admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse
}

// Deny is a webhook's refusal.
func Deny(code int32, message string) *admissionv1.AdmissionResponse {
	return &admissionv1.AdmissionResponse{Result: &metav1.Status{Code: code, Message: message}}
}

// Webhook serves a hook on loopback until the test ends. It returns once the API server calls it.
func Webhook(tb testing.TB, cluster *sandbox.Cluster, hook Hook) {
	tb.Helper()
	var probed atomic.Bool
	mux := http.NewServeMux()
	mux.Handle("/review", reviewer(hook.Review))
	mux.Handle("/probe", reviewer(func(*admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse { probed.Store(true); return nil }))
	server := httptest.NewTLSServer(mux)
	tb.Cleanup(server.Close)

	register := func(route string, kind functions.Kind, subresource string, selector *metav1.LabelSelector) registrationv1.ValidatingWebhook {
		return registrationv1.ValidatingWebhook{
			Name: hook.Name, AdmissionReviewVersions: []string{"v1"}, SideEffects: new(registrationv1.SideEffectClassNone), ObjectSelector: selector,
			ClientConfig: registrationv1.WebhookClientConfig{
				URL: new(server.URL + route), CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.OperationAll},
				Rule:       registrationv1.Rule{APIGroups: []string{kind.Group()}, APIVersions: []string{"*"}, Resources: []string{path.Join(kind.Resource, subresource)}},
			}},
		}
	}
	// A new configuration takes a moment to apply. So it gets a second webhook, the probe, which a dry run
	// can trigger. The API server loads both together, so once it calls the probe, it calls the hook too.
	marked := map[string]string{"clusterfn.dev/probe": hook.Name}
	probe := register("/probe", functions.ConfigMaps, "", &metav1.LabelSelector{MatchLabels: marked})
	probe.Name = "probe." + hook.Name
	// The two kinds of configuration share every field used here, so one Go type serves for both.
	kind := functions.ValidatingWebhookConfigurations
	if hook.Mutating {
		kind = functions.MutatingWebhookConfigurations
	}
	_, err := cluster.Client.Write(tb.Context(), kube.RequestFor(functions.Create(kind, &registrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: hook.Name},
		Webhooks:   []registrationv1.ValidatingWebhook{register("/review", hook.Kind, hook.Subresource, nil), probe},
	}, "")))
	Must(tb, err)
	tb.Cleanup(func() {
		Must(tb, kube.DeleteNow(context.WithoutCancel(tb.Context()), cluster.Client, kind.Ref("", hook.Name)))
	})

	Eventually(tb, func() error {
		_, err := Typed(cluster).CoreV1().ConfigMaps(metav1.NamespaceDefault).Create(tb.Context(),
			&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "probe", Labels: marked}}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if !probed.Load() {
			return cmp.Or(err, errors.New("the API server does not call the webhook"))
		}
		return nil
	})
}

type reviewer func(*admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse

func (decide reviewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	response := cmp.Or(decide(review.Request), &admissionv1.AdmissionResponse{Allowed: true})
	response.UID = review.Request.UID
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: response})
}
