package knative

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"
	"github.com/google/uuid"

	"github.com/clusterfn/clusterfn/events"

	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

// Only a request in flight keeps a pod alive. So while a process has work open, it keeps an empty one open to its own Service.

const (
	// keepAlivePause is well within the 6 s for which Knative keeps a pod with no request.
	keepAlivePause = time.Second
	// longestHold bounds what a forged request can cost, and how long a revision takes to learn that it is replaced.
	longestHold = 10 * time.Second
	// sendTimeout covers a cold start.
	sendTimeout = 30 * time.Second

	revisionExtension = "clusterfnrevision"
)

// ErrReplaced answers the keep-alive of an earlier revision, whose work this one takes over.
var ErrReplaced = errors.New("a later revision has taken over")

// selfClient has no proxy, since the Service is cluster-local. Each request looks up the current route anew.
var selfClient = &http.Client{Timeout: sendTimeout, Transport: &http.Transport{DisableKeepAlives: true}}

func (r *Receiver) keepAlive(ctx context.Context) {
	warned := false
	for r.SelfURL != "" && r.sleep(keepAlivePause) && ctx.Err() == nil {
		if !r.busy() {
			continue
		}
		switch status, err := r.post(ctx, events.TypeKeepAlive); {
		case status == http.StatusConflict:
			for _, q := range r.Dispatcher.Queues() {
				q.Abandon()
			}
		case err != nil && ctx.Err() == nil && !warned:
			warned = true
			r.Warn("cannot keep this pod alive, so Knative may stop it, and the next takes over", err)
		}
	}
}

// hold answers a keep-alive once this process has no work. One from another process is held for that one's sake.
func (r *Receiver) hold(ctx context.Context, received event.Event) error {
	if isEarlier(extension(received, revisionExtension), r.Revision) {
		sweepAll(context.Background(), r.Dispatcher.Queues(), causeDeploy)
		return cmp.Or(r.markOpen(), ErrReplaced)
	}
	ctx, cancel := context.WithTimeout(ctx, longestHold)
	defer cancel()
	for ctx.Err() == nil && (r.busy() || received.Subject() != r.process) && r.sleep(busyPoll) { //nolint:revive // It only waits.
	}
	return nil
}

func (r *Receiver) wakeSuccessor(ctx context.Context) error {
	if r.SelfURL == "" {
		return nil
	}
	retries := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.5, Steps: 8}
	return retry.OnError(retries, func(error) bool { return ctx.Err() == nil }, func() error {
		_, err := r.post(ctx, events.TypeWake)
		return err
	})
}

func (r *Receiver) post(ctx context.Context, eventType string) (status int, _ error) {
	e := event.New()
	e.SetID(uuid.NewString())
	e.SetType(eventType)
	e.SetSource("clusterfn/" + r.Store.Function)
	e.SetSubject(r.process)
	if r.Revision != "" {
		e.SetExtension(revisionExtension, r.Revision)
	}
	return Send(ctx, selfClient, r.SelfURL, e)
}

// Send makes one attempt at a delivery, in binary mode. The status is 0 if there was no answer.
func Send(ctx context.Context, client *http.Client, url string, e event.Event) (status int, _ error) {
	request, err := cehttp.NewHTTPRequestFromEvent(ctx, url, e)
	if err != nil {
		return 0, err
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusMultipleChoices {
		return response.StatusCode, fmt.Errorf("%s answered %s", url, response.Status)
	}
	return response.StatusCode, nil
}
