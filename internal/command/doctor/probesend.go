package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/knative"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// answer is what came back for a probe that was posted.
type answer struct {
	// code is set only with err.
	code int
	err  error
	took time.Duration
	// unreachable says that the API server, not the Broker, gave the error.
	unreachable bool
}

// sink is the address of a Broker, which names a Kubernetes Service.
type sink struct {
	*url.URL
	service, namespace string
}

func (p *probe) sink() sink {
	address, err := url.Parse(p.source.Status.SinkURI)
	if err != nil {
		return sink{URL: &url.URL{}}
	}
	service, rest, _ := strings.Cut(address.Hostname(), ".")
	namespace, _, _ := strings.Cut(rest, ".")
	return sink{address, service, namespace}
}

func (p *probe) extensions() map[string]string {
	extensions := map[string]string{knative.ProbeExtension: p.id, knative.MemberExtension: p.name}
	maps.Copy(extensions, p.source.Spec.Overrides.Extensions)
	return extensions
}

// throughProxy posts the event by way of the API server, and so sees the answer that a source would get.
func (p *probe) throughProxy(ctx context.Context, like manifests.Match) error {
	to := p.sink()
	port := cmp.Or(to.Port(), map[string]string{"http": "80", "https": "443"}[to.Scheme])
	request := p.Core(http.MethodPost).Namespace(to.namespace).Resource("services").
		Name(utilnet.JoinSchemeNamePort(to.Scheme, to.service, port)).SubResource("proxy").Suffix(to.Path).
		MaxRetries(0).SetHeader("Content-Type", "application/json").Body([]byte("{}"))
	request.Timeout(0) // A timeout is sent as a query, which Knative takes for part of the Broker's name.
	attributes := p.extensions()
	maps.Copy(attributes, map[string]string{
		"specversion": "1.0", "id": p.id, "source": "clusterfn/doctor", "kind": like.Kind,
		"type": cmp.Or(like.Type, events.Type(functions.Updated, false)),
	})
	if like.Name != "" {
		attributes["name"] = like.Name
	}
	if like.Namespace != "" {
		attributes["namespace"] = like.Namespace
	}
	for name, value := range attributes {
		request.SetHeader("Ce-"+name, value)
	}

	sending, stop := context.WithCancel(ctx)
	defer stop()
	answers := make(chan answer, 1)
	p.sent = time.Now()
	go func() {
		var got answer
		got.err = request.Do(sending).Error()
		got.code, got.took = kube.Code(got.err), time.Since(p.sent)
		// The API server's own errors are Status objects. To client-go, a Broker's are unexpected.
		got.unreachable = got.err != nil && !apierrors.IsUnexpectedServerError(got.err)
		answers <- got
	}()
	return p.follow(ctx, answers)
}

type pingSource struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Schedule string `json:"schedule"`
		delivery
	} `json:"spec"`
}

// throughPingSource has Knative send the event. That serves where the Broker wants a token, or where the
// API server may not or cannot reach it.
func (p *probe) throughPingSource(ctx context.Context) (err error) {
	if p.stopsAtService(ctx, p.sink().namespace, p.sink().service, "the Broker's ingress") {
		return nil
	}
	ping := pingSource{ObjectMeta: metav1.ObjectMeta{Namespace: p.namespace, Name: "probe-" + p.id[:8]}}
	ping.Spec.Schedule, ping.Spec.Sink, ping.Spec.Overrides.Extensions = "* * * * * *", p.source.Spec.Sink, p.extensions()
	create := functions.Create(knative.PingSources, &ping, "")
	if _, err := p.Write(ctx, kube.RequestFor(create)); err != nil {
		return err
	}
	defer func() {
		if _, failure := p.Write(context.WithoutCancel(ctx), kube.Request{Verb: functions.VerbDelete, Target: create.Target}); failure != nil {
			err = errors.Join(err, fmt.Errorf("delete %s by hand: %w", create.Target, failure))
		}
	}()

	p.sent, p.answer = time.Now(), nil
	switch err := p.follow(ctx, nil); {
	case err != nil:
		return err
	case p.arrival == 0:
		p.locate(ctx)
	default:
		p.add(probeCheck, OK, fmt.Sprintf("the event reached the function in %s, through the Broker %s. A PingSource sent it, so the Broker's answer was not seen",
			rounded(p.arrival), p.broker()), "")
	}
	return nil
}
