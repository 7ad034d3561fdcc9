package kube_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// The first attempt is throttled. client-go tries again by itself, and by then the request has expired.
func TestAnExpiredRequestIsNotSentAgain(t *testing.T) {
	var attempts atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		attempts.Add(1)
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	client, err := kube.Connect(&rest.Config{Host: server.URL}, 1)
	if err != nil {
		t.Fatal(err)
	}
	_, err = client.Write(t.Context(), kube.Request{
		Verb: functions.VerbDelete, Target: functions.Pods.Ref("default", "p"), Expired: func() bool { return attempts.Load() > 0 },
	})
	if !errors.Is(err, kube.ErrExpired) || attempts.Load() != 1 {
		t.Errorf("got %v after %d attempts", err, attempts.Load())
	}
}
