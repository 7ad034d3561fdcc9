package kube_test

import (
	"testing"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestAnApplyIsGuardedAndABadOneIsNotTransient(t *testing.T) {
	client, target := testbed.Start(t).Client, functions.ConfigMaps.Ref("default", "applied")
	apply := func(guard kube.Meta, fields string) (functions.Object, error) {
		return client.Write(t.Context(), kube.Request{
			Verb: functions.VerbApply, Target: target, FieldManager: "test", UID: guard.UID, ResourceVersion: guard.ResourceVersion,
			Body: []byte(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "applied"}, ` + fields + `}`),
		})
	}
	first, err := apply(kube.Meta{}, `"data": {"k": "1"}`)
	testbed.Must(t, err)
	second, err := apply(kube.MetaOf(first), `"data": {"k": "2"}`)
	testbed.Must(t, err)

	if _, err := apply(kube.MetaOf(first), `"data": {"k": "3"}`); !kube.Conflicts(functions.VerbApply, err) {
		t.Errorf("under an old resourceVersion: got %v", err)
	}
	if _, err := apply(kube.MetaOf(second), `"unknown": true`); err == nil || kube.Transient(err) {
		t.Errorf("with an unknown field: got %v", err)
	}
	testbed.Must(t, kube.DeleteNow(t.Context(), client, target))
	if _, err := apply(kube.MetaOf(second), `"data": {"k": "4"}`); !kube.Conflicts(functions.VerbApply, err) {
		t.Errorf("after the object was deleted: got %v", err)
	}
}
