package volumeclaim_test

import (
	"cmp"
	"errors"
	"net/http"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

// serveWebhook puts the claims behind the rules of OpenEBS's webhook. It fails the test if they
// refuse a write of the function's.
func serveWebhook(t *testing.T, cluster *sandbox.Cluster) {
	t.Helper()
	testbed.Webhook(t, cluster, testbed.Hook{
		Name: "claims.cstor.example.com", Kind: cstor.Claims,
		Review: func(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
			if request.Operation != admissionv1.Update {
				return nil
			}
			err := admitUpdate(request.OldObject.Raw, request.Object.Raw)
			if err == nil {
				return nil
			}
			if strings.HasSuffix(request.UserInfo.Username, ":volume-claim") {
				t.Errorf("the webhook refused the function's write to %s: %v\n%s", request.Name, err, request.Object.Raw)
			}
			return testbed.Deny(http.StatusBadRequest, err.Error())
		},
	})
}

func admitUpdate(stored, written functions.Object) error {
	before, beforeErr := functions.Decode[cstor.Claim](stored)
	after, err := functions.Decode[cstor.Claim](written)
	if err := cmp.Or(beforeErr, err); err != nil {
		return err
	}
	if was, is := before.Spec.Provision, after.Spec.Provision; was.ReplicaCount != is.ReplicaCount || !was.Capacity.Storage.Equal(is.Capacity.Storage.Quantity) {
		return errors.New("spec.provision cannot be changed")
	}
	return cstor.Admit(before.Placement(), after.Placement())
}
