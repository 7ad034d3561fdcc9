package events_test

import (
	"encoding/json"
	"net/url"
	"path"
	"reflect"
	"testing"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
)

func TestAHintSurvivesItsEvent(t *testing.T) {
	for _, object := range []functions.Object{nil, []byte(`{"apiVersion":"v1","kind":"Pod","metadata":{"namespace":"a","name":"b"}}`)} {
		sent := events.FromHint("test", functions.Hint{Ref: functions.Pods.Ref("a", "b"), Action: functions.Deleted, Object: object})
		want := &events.Notice{Key: events.KeyOf(functions.Pods.Ref("a", "b")), Action: functions.Deleted, Object: object}
		for _, stripped := range []string{"", "apiversion", "name"} {
			e := sent.Clone()
			if stripped != "" {
				e.SetExtension(stripped, nil)
			}
			if got, err := events.ReadNotice(e); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("without %q: got %+v, %v", stripped, got, err)
			}
		}
	}
}

// Whatever an event holds, a name that is accepted stays one segment of an API path.
func FuzzNotice(f *testing.F) {
	f.Add(`{"specversion":"1.0","id":"1","source":"s","type":"dev.knative.apiserver.ref.add","apiversion":"v1","kind":"Pod","namespace":"a","name":"b"}`)
	f.Add(`{"specversion":"1.0","id":"1","source":"s","type":"dev.knative.apiserver.resource.update","data":{"apiVersion":"v1","kind":"Pod","metadata":{"namespace":"a","name":".."}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var e event.Event
		if json.Unmarshal([]byte(text), &e) != nil || e.Validate() != nil {
			return
		}
		notice, _ := events.ReadNotice(e)
		if notice == nil {
			return
		}
		if ref, ours, _ := notice.Key.As(functions.Pods); ours {
			joined := "/" + ref.Namespace + "/" + ref.Name
			if unescaped, err := url.PathUnescape(joined); err != nil || path.Clean(unescaped) != joined || path.Base(joined) != ref.Name {
				t.Errorf("accepted %q", joined)
			}
		}
	})
}
