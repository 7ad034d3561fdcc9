package clusterfn

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	cloudevents "github.com/cloudevents/sdk-go/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions/annotatepv"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/source"
)

// instance is what func's runtime looks for on the value that New returns.
type instance interface {
	Handle(context.Context, cloudevents.Event) error
	Start(context.Context, map[string]string) error
	Stop(context.Context) error
}

// func's runtime hands Handle to the SDK's receiver, as this test does.
func TestHandleWorksBehindTheSDKsReceiver(t *testing.T) {
	installed := testbed.Install(t, testbed.Start(t), annotatepv.Function(), nil)
	testbed.Must(t, installed.Cluster.ApplyFiles(t.Context(), "cmd/clusterfn/testdata/fixtures/volumes.yaml"))
	t.Setenv("KUBECONFIG", installed.Kubeconfig)
	server := httptest.NewUnstartedServer(nil)
	t.Setenv("LISTEN_ADDRESS", server.Listener.Addr().String())

	var function instance = New()
	protocol, err := cloudevents.NewHTTP()
	testbed.Must(t, err)
	server.Config.Handler, err = cloudevents.NewHTTPReceiveHandler(t.Context(), protocol, function.Handle)
	testbed.Must(t, err)
	server.Start()
	defer server.Close()
	testbed.Must(t, function.Start(t.Context(), nil))

	if summary, _ := installed.Sweep(t, server.URL); summary.Changed != 2 {
		t.Errorf("swept %s", &summary)
	}
	volume, err := testbed.Typed(installed.Cluster).CoreV1().PersistentVolumes().Get(t.Context(), "data", metav1.GetOptions{})
	if testbed.Must(t, err); volume.Annotations["pv.kubernetes.io/provisioned-by"] != "cinder.csi.openstack.org" {
		t.Errorf("the annotations are %v", volume.Annotations)
	}
	nameless := events.Ping("test")
	nameless.SetType("dev.knative.apiserver.ref.add")
	if status, _ := source.Send(t.Context(), server.URL, nameless); status != http.StatusBadRequest {
		t.Errorf("answered %d to an event with no object", status)
	}
	testbed.Must(t, function.Stop(t.Context()))
}

func TestABadSettingFailsStart(t *testing.T) {
	t.Setenv("CLUSTERFN_MODE", "on")
	if err := New().Start(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "CLUSTERFN_MODE") {
		t.Errorf("got %v", err)
	}
}

func TestSlowFuncYAMLFitsItsSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(testbed.Upstream(t, "knative/func_yaml-schema.json")[0])
	testbed.Must(t, err)
	text, err := os.ReadFile("func.yaml")
	testbed.Must(t, err)
	var settings map[string]any
	testbed.Must(t, yaml.Unmarshal(text, &settings))
	if testbed.Must(t, schema.Validate(settings)); settings["invoke"] != "cloudevent" {
		t.Errorf("invoke is %v", settings["invoke"])
	}
}
