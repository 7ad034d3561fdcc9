// Package recorder turns what happens in a live cluster into a replay case. It only reads.
package recorder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/knative"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/conceal"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/cases"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

const (
	// maxBytes leaves a case room for its expectations.
	maxBytes = cases.MaxBytes / 2
	// maxRedeliveries bounds how often the events are appended again to make the case settle.
	maxRedeliveries = 3
)

// ErrFull says that an event did not fit. What came before it can still be saved.
var ErrFull = errors.New("the recording has reached its limit of 8 MiB")

// Recorder collects one case.
type Recorder struct {
	function *loaded.Function
	cluster  kube.Client
	header   cases.Header
	// concealer lasts for the whole recording, so that a value keeps its stand-in.
	concealer conceal.Concealer

	clock time.Time
	saved map[functions.Ref]*objects.Tree
	// body holds the YAML documents after the header. deliveries repeats those of them that deliver an event.
	body, deliveries []byte
	// Events counts those recorded.
	Events int
}

// New returns a recorder. The case runs in apply mode, so that it shows the changes.
func New(function *loaded.Function, settings settingsfile.File, cluster kube.Client) (_ *Recorder, err error) {
	r := &Recorder{cluster: cluster, saved: map[functions.Ref]*objects.Tree{}, clock: time.Now().UTC().Truncate(time.Second)}
	r.header = cases.Header{
		Format: cases.Format, Function: function.Name, Reason: "Recorded from a live cluster.", Clock: r.clock,
		Settings: map[string]cases.Setting{}, Files: map[string]string{},
	}
	for variable, value := range settings.Values {
		if strings.HasPrefix(variable, "CLUSTERFN_") && variable != "CLUSTERFN_MODE" && variable != "CLUSTERFN_SELF_URL" {
			r.header.Settings[variable] = cases.Setting(value)
		}
	}
	read := settings.Read
	settings.Read = func(name string) ([]byte, error) {
		text, err := read(name)
		r.header.Files[name] = string(text)
		return text, err
	}
	if r.function, err = settings.Load(function.Function); err != nil {
		return nil, err
	}
	r.concealer = conceal.Concealer{Function: function, ForReplay: true}
	return r, nil
}

// Watches are the events to record.
func (r *Recorder) Watches() []functions.Watch { return r.function.Watches }

// Record previews an event, and keeps it together with the objects that the function read for it.
func (r *Recorder) Record(ctx context.Context, e event.Event) error {
	read := newReads(r.cluster)
	run, err := preview.New(r.function, read)
	if err != nil {
		return err
	}
	if err := run.Run(ctx, func(q *dispatch.Queue) error { return knative.Deliver(context.Background(), e, q) }); err != nil {
		return err
	}
	for _, failure := range run.Failures {
		if kube.Code(failure) == http.StatusForbidden || kube.Transient(failure) {
			return fmt.Errorf("cannot read all that the function reads: %w", failure)
		}
	}
	if err := read.readUnlisted(ctx, r.saved); err != nil {
		return err
	}

	for _, kind := range r.function.ManagedCustomKinds() {
		// Only with its CRD can a replay tell the keys of a kind's lists. Few may read that, and the rest is still of use.
		_, _ = read.Get(ctx, functions.CustomResourceDefinitions.Ref("", kube.Resource(kind)))
	}

	r.concealer.Idle = run.Idle
	documents, err := r.catchUp(read.seen, run)
	if err != nil {
		return err
	}
	delivery, err := r.delivery(e)
	if err != nil {
		return err
	}
	if len(r.body)+len(documents)+len(delivery) > maxBytes {
		return ErrFull
	}
	r.body, r.deliveries = slices.Concat(r.body, documents, delivery), append(r.deliveries, delivery...)
	r.Events++
	return nil
}

// catchUp returns the documents that bring a replay's cluster and clock to where the live ones are.
func (r *Recorder) catchUp(seen map[functions.Ref]functions.Object, run *preview.Preview) (documents []byte, _ error) {
	var changed []*objects.Tree
	var gone cases.Refs
	for _, ref := range batch.Sorted(seen) {
		tree, err := objects.ParseAs(ref.Kind, seen[ref])
		switch {
		case err != nil:
			return nil, err
		case tree != nil:
			planned := tree
			if object, written := run.Planned(ref); written {
				planned, _ = objects.Parse(object) // The cluster in memory has stored it.
			}
			r.concealer.ConcealStored(ref.Kind, tree, planned)
			if !reflect.DeepEqual(tree, r.saved[ref]) {
				r.saved[ref], changed = tree, append(changed, tree)
			}
		case r.saved[ref] != nil:
			delete(r.saved, ref)
			gone = append(gone, ref.String())
		}
	}
	if r.Events == 0 {
		for _, tree := range changed {
			documents = append(documents, document(tree)...)
		}
		changed = nil
	}
	if passed := time.Since(r.clock).Truncate(time.Second); passed > 0 {
		r.clock = r.clock.Add(passed)
		documents = append(documents, document(cases.Step{Advance: &metav1.Duration{Duration: passed}})...)
	}
	if gone != nil {
		documents = append(documents, document(cases.Step{Purge: gone, Lost: true})...)
	}
	if changed == nil {
		return documents, nil
	}
	put, err := json.Marshal(changed)
	return append(documents, document(cases.Step{Put: put, Lost: true})...), err
}

func (r *Recorder) delivery(e event.Event) ([]byte, error) {
	notice, err := events.ReadNotice(e)
	if err != nil {
		return nil, err
	}
	for _, watch := range r.function.Watches {
		if notice == nil || notice.Object == nil {
			break
		}
		if _, ours, _ := notice.Key.As(watch.Kind); ours {
			tree, err := objects.Parse(notice.Object)
			if err != nil {
				return nil, err
			}
			r.concealer.ConcealStored(watch.Kind, tree, tree)
			e.DataEncoded = objects.JSON(tree)
		}
	}
	encoded, err := json.Marshal(e)
	return document(cases.Step{Deliver: encoded}), err
}

// document returns a YAML document. It ignores the error, since these types always marshal.
func document[T cases.Header | cases.Step | *objects.Tree](value T) []byte {
	text, _ := yaml.Marshal(value)
	return append([]byte("---\n"), text...)
}

// Case returns the text of the case, with the expectations that a replay of it meets.
// If the replay fails, as when an invariant breaks, it returns the recording without them, and the error.
func (r *Recorder) Case(ctx context.Context, path string) ([]byte, error) {
	bare := slices.Concat(document(r.header), r.body)
	text := bare
	for redeliveries := 0; ; redeliveries++ {
		c, err := cases.Parse(path, text, []functions.Function{r.function.Function})
		if err != nil {
			return bare, err
		}
		updated, err := c.Updated(ctx)
		if err == nil {
			return updated, nil
		}
		if !errors.Is(err, cases.ErrNotIdempotent) || redeliveries == maxRedeliveries {
			return bare, err
		}
		// The live cluster never got the replay's writes, so a later put step may have undone some.
		// Delivering the events once more lets the function make them again.
		text = slices.Concat(text, r.deliveries)
	}
}
