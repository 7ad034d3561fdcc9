package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

const (
	probeCheck = "probe"
	probePoll  = 50 * time.Millisecond
	// probeTimeout allows for a cold start. answerLag is how long after the function the Broker may answer.
	probeTimeout = 30 * time.Second
	answerLag    = 3 * time.Second
)

// probe is one harmless event on its way to a function. Only a change to a watched object makes a
// source send, so the probe joins the path just behind it: at its sink, and with its attributes.
type probe struct {
	*checker
	function *loaded.Function
	group    loaded.Group
	source   *resource
	id       string
	sent     time.Time
	// arrival is how long the event took to reach the function. It is zero until it has.
	arrival time.Duration
	// answer is the Broker's. It is nil if that has given none.
	answer *answer
}

func (v *checker) probe(ctx context.Context, f *loaded.Function, group loaded.Group) {
	if err := v.runProbe(ctx, f, group); err != nil {
		v.addError(probeCheck, err)
	}
}

func (v *checker) runProbe(ctx context.Context, f *loaded.Function, group loaded.Group) (err error) {
	p := &probe{checker: v, function: f, group: group, id: uuid.NewString()}
	var sources []manifests.Source
	var matches []manifests.Match
	if f.Runtime == loaded.Knative {
		if sources, matches, err = manifests.Sources(group); err != nil {
			return err
		}
		if p.source, err = p.sendingSource(ctx, sources); p.source == nil {
			return err
		}
	}
	p.sent = time.Now()
	if err := f.Store(v).AnnounceProbe(ctx, p.id); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Store(v).ForgetProbe(context.WithoutCancel(ctx))) }()

	if f.Runtime == loaded.Standalone {
		return p.throughWatch(ctx)
	}
	if p.source.Status.SinkAudience == "" {
		if err := p.throughProxy(ctx, matches[0]); err != nil {
			return err
		}
		if p.answer == nil || !p.answer.unreachable {
			p.judge(ctx)
			return nil
		}
	}
	return p.throughPingSource(ctx)
}

// sendingSource returns the function's first source, unless it reports that events stop at one.
func (p *probe) sendingSource(ctx context.Context, sources []manifests.Source) (first *resource, _ error) {
	if len(sources) == 0 {
		return p.withSink(ctx, knative.PingSources, manifests.PingName(p.group))
	}
	for _, source := range slices.Backward(sources) {
		stored, err := p.withSink(ctx, knative.APIServerSources, source.Name)
		if stored == nil {
			return nil, err
		}
		if pods, err := p.pods(ctx, knative.SourceLabel, source.Name); err == nil && !slices.ContainsFunc(pods, isReady) {
			p.stopsAt("the ApiServerSource "+source.Name+", which has no ready pod", fmt.Sprintf("See kubectl describe -n %s deployment,pod -l %s=%s", p.namespace, knative.SourceLabel, source.Name))
			return nil, nil
		}
		first = stored
	}
	return first, nil
}

func (p *probe) withSink(ctx context.Context, kind functions.Kind, name string) (*resource, error) {
	stored, err := functions.Get[resource](ctx, p.View(), kind.Ref(p.namespace, name))
	if err == nil && (stored == nil || stored.Status.SinkURI == "") {
		p.stopsAt(fmt.Sprintf("the %s %s, which is missing or has no sink", kind.Name, name), "Mend the failures above first")
		return nil, nil
	}
	return stored, err
}

// follow waits for the event to arrive, and for the Broker's answer if one can come. An answer of
// success is not the end, since some Brokers deliver afterwards.
func (p *probe) follow(ctx context.Context, answers <-chan answer) error {
	err := wait.PollUntilContextTimeout(ctx, probePoll, probeTimeout, true, func(ctx context.Context) (bool, error) {
		select {
		case got := <-answers:
			p.answer = &got
		default:
		}
		if p.arrival == 0 {
			state, err := p.function.Store(p).Read(ctx)
			if err != nil && ctx.Err() == nil {
				return false, err
			}
			if state.ProbeSeen != p.id {
				return p.answer != nil && p.answer.err != nil, nil
			}
			p.arrival = time.Since(p.sent)
		}
		return answers == nil || p.answer != nil || time.Since(p.sent) > p.arrival+answerLag, nil
	})
	if wait.Interrupted(err) {
		return ctx.Err()
	}
	return err
}

func (p *probe) judge(ctx context.Context) {
	arrived := fmt.Sprintf("the event reached the function in %s", rounded(p.arrival))
	switch {
	case p.arrival == 0:
		p.locate(ctx)
	case p.answer == nil:
		p.add(probeCheck, Failed, fmt.Sprintf("%s, but %s later the Broker %s had not answered, and a source waits for that before its next event",
			arrived, answerLag, p.broker()), p.subscribersCure())
	case p.answer.err != nil:
		p.add(probeCheck, Failed, fmt.Sprintf("%s, but the Broker %s answered %d after %s, so its source sees each event fail",
			arrived, p.broker(), p.answer.code, rounded(p.answer.took)), p.subscribersCure())
	default:
		p.add(probeCheck, OK, fmt.Sprintf("%s, through the Broker %s", arrived, p.broker()), "")
	}
}

func (p *probe) broker() string { return p.source.Spec.Sink.Ref.Name }

func (p *probe) subscribersCure() string {
	return fmt.Sprintf("Another subscriber of that Broker fails or is slow. Find it with kubectl -n %s get triggers,subscriptions.messaging.knative.dev -o wide. "+
		"If there is none, delete the Broker and apply the manifests again", p.namespace)
}

func (p *probe) stopsAt(place, cure string) {
	detail := "the event stops at " + place
	if !p.sent.IsZero() {
		detail += fmt.Sprintf(" (waited %s)", rounded(time.Since(p.sent)))
	}
	p.add(probeCheck, Failed, detail, cure)
}

func rounded(d time.Duration) time.Duration { return d.Round(10 * time.Millisecond) }
