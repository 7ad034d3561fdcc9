package yamlfn

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// What was seen of the values of lastChange is kept in a child, the record. On the subject, kubectl replace would wipe it.
// Expressions see only what the record holds already, so a crash between two writes cannot give one change two times.

const (
	lastChangePrefix = "lastChange."
	// hashesVariable is the data that the record should have, and timesVariable its annotation. No file can name them.
	hashesVariable, timesVariable = "_hashes", "_times"
	// timesAnnotation has, as JSON, when each value last changed. In a Secret's data, a saved plan could not allow for the time
	// that passes before it is applied.
	timesAnnotation = "clusterfn.dev/last-changes"
	// maxTracked limits the entries of one map.
	maxTracked = 1000
	// unknownEntry stands for the hash of an entry that has been null ever since it was first seen.
	unknownEntry = "null"
)

// sighting has a hash of each entry of a map, under a hash of its key. Any other value is one entry. The record's data has
// one, as JSON, under the name of each value.
type sighting map[string]string

// changeLog is a subject's record.
type changeLog struct {
	ref       functions.Ref
	sightings map[string]sighting
	times     map[string]time.Time
	// changed are the names of the values that differ from it.
	changed []string
}

func (c *changeLog) summary() string {
	if c.changed == nil {
		return "note the values that it looks for changes in"
	}
	return "note a change of " + strings.Join(c.changed, " and ")
}

// readLastChange must come after the fields that name kinds.
func (l *loader) readLastChange(values field) {
	if values.value == nil || l.err != nil {
		return
	}
	if l.tracked = values.template(); l.err != nil || len(l.tracked.Keys()) == 0 {
		values.refuse("name a value, as in lastChange: {image: \"${object.spec.image}\"}")
		return
	}
	kind := functions.ConfigMaps
	if slices.ContainsFunc(l.kinds, (*kindName).isSecret) {
		kind = functions.Secrets // A hash of a Secret's value would confirm a guess.
	}
	metadata := map[string]any{
		"name":        l.name + "-${sha256([object.kind, object.metadata.name]).substring(0, 10)}",
		"annotations": map[string]any{timesAnnotation: "${" + timesVariable + "}"},
	}
	outer := l.compiler
	if l.compiler, l.err = outer.With(hashesVariable, timesVariable); l.err == nil {
		l.readChild(field{l, values.path, map[string]any{"apiVersion": kind.APIVersion, "kind": kind.Name, "metadata": metadata, "data": "${" + hashesVariable + "}"}})
		l.record = l.children[len(l.children)-1]
		l.record.homeless = metav1.NamespaceDefault // As for the Events of such a subject.
	}
	l.compiler = outer
}

// readRecord takes a record that cannot be read, or that is not the subject's, for none.
func (e *evaluation) readRecord(ctx context.Context) error {
	if e.changes != nil {
		return nil
	}
	refs, err := e.locate(e.record.place, false)
	if err != nil {
		return err
	}
	raw, err := e.view.Get(ctx, refs[0])
	if err != nil {
		return err
	}
	e.changes = &changeLog{ref: refs[0], sightings: map[string]sighting{}}
	record, _ := functions.Decode[struct {
		metav1.ObjectMeta `json:"metadata"`
		Data              map[string]string `json:"data"`
	}](raw)
	if record == nil || !e.owns(raw) {
		return nil
	}
	if times, _ := functions.Decode[map[string]time.Time]([]byte(record.Annotations[timesAnnotation])); times != nil {
		e.changes.times = *times
	}
	for name, text := range record.Data {
		stored := []byte(text)
		if e.record.kind.isSecret() {
			stored, _ = base64.StdEncoding.DecodeString(text) // The API server has checked it.
		}
		var seen sighting
		if json.Unmarshal(stored, &seen) == nil {
			e.changes.sightings[name] = seen
		}
	}
	return nil
}

// awaitsRecord reports whether a change is about to be noted. A patch before that would have the time of the one before.
func (e *evaluation) awaitsRecord() bool {
	return e.changes != nil && e.changes.changed != nil && !e.view.Outcome(functions.VerbApply, e.changes.ref).Tried
}

func (e *evaluation) lastChange(ctx context.Context, name string) (expression.Value, error) {
	if err := e.readRecord(ctx); err != nil || e.changes.times[name].IsZero() {
		return expression.Nothing(), err
	}
	return expression.Some(e.changes.times[name].UTC().Format(time.RFC3339)), nil
}

// nextHashes is the value of hashesVariable.
func (e *evaluation) nextHashes(ctx context.Context) (expression.Value, error) {
	if err := e.readRecord(ctx); err != nil {
		return expression.Value{}, err
	}
	data := map[string]any{}
	for _, name := range e.tracked.Keys() {
		value, err := e.tracked.Field(name).JSON(e.scope)
		if err != nil {
			return expression.Value{}, err
		}
		if entries, _ := value.(map[string]any); len(entries) > maxTracked {
			return expression.Value{}, failure(e.tracked.Field(name).Path(), "the map has more than %d entries; write sha256(…) around it", maxTracked)
		}
		next, changed := e.changes.sightings[name].seeing(value)
		if changed {
			e.changes.changed = append(e.changes.changed, name)
		}
		data[name] = string(encoded(next))
		if e.record.kind.isSecret() {
			data[name] = base64.StdEncoding.EncodeToString(encoded(next))
		}
	}
	return expression.Data(data), nil
}

// nextTimes is the value of timesVariable.
func (e *evaluation) nextTimes() (expression.Value, error) {
	if _, err := e.scope.Get(hashesVariable); err != nil {
		return expression.Value{}, err
	}
	times := map[string]time.Time{}
	for _, name := range e.tracked.Keys() {
		at := e.changes.times[name]
		if slices.Contains(e.changes.changed, name) {
			// Two changes in one second must not look like one.
			at = slices.MaxFunc([]time.Time{e.view.Now(), at.Add(time.Second)}, time.Time.Compare)
		}
		if !at.IsZero() {
			times[name] = at.UTC().Truncate(time.Second)
		}
	}
	if len(times) == 0 {
		return expression.Nothing(), nil
	}
	return expression.Some(string(encoded(times))), nil
}

// seeing returns the sighting after one more look. An entry that is new or gone is no change, and one that is null counts as
// it last was.
func (s sighting) seeing(value any) (next sighting, changed bool) {
	next = sighting{}
	if value == nil {
		maps.Copy(next, s)
	}
	entries, isMap := value.(map[string]any)
	if !isMap {
		entries = map[string]any{"": value}
	}
	for key, entry := range entries {
		id := fmt.Sprintf("%.6x", sha256.Sum256([]byte(key)))
		before, seen := s[id]
		next[id] = cmp.Or(before, unknownEntry)
		if entry != nil {
			next[id] = fmt.Sprintf("%.10x", sha256.Sum256(encoded(entry)))
		}
		changed = changed || seen && before != next[id]
	}
	return next, changed
}
