package kube

import (
	"context"
	"net/http"

	"github.com/clusterfn/clusterfn/functions"
)

// DeleteNow deletes with no grace period, as a kubelet does once a pod has stopped.
func DeleteNow(ctx context.Context, client Client, ref functions.Ref) error {
	_, err := client.Write(ctx, Request{Verb: functions.VerbDelete, Target: ref, Body: []byte(`{"gracePeriodSeconds":0}`)})
	return err
}

// Purge removes an object from a sandbox, if it is there, whatever its finalizers.
func Purge(ctx context.Context, client Client, ref functions.Ref) error {
	_, err := client.Write(ctx, Request{Verb: functions.VerbPatch, Target: ref, Body: []byte(`{"metadata":{"finalizers":null}}`)})
	if err == nil {
		err = DeleteNow(ctx, client, ref)
	}
	if Code(err) == http.StatusNotFound {
		return nil
	}
	return err
}
