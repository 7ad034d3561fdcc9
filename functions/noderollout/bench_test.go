package noderollout_test

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/nodemaintenance"
	"github.com/clusterfn/clusterfn/functions/noderollout"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

const (
	// maxGrowth is how much more a node may cost in the larger fleet.
	maxGrowth = 1.3
	maxMiB    = 64
	// Each node has a pod of each DaemonSet and of each Deployment, which is the most that 30 pods can make it read.
	daemonSets, deployments = 3, 27
)

// BenchmarkRollout counts node-rollout's own calls and reads, and its memory. Its time includes node-maintenance's. Each Job
// succeeds at once, and every workload stays whole.
func BenchmarkRollout(b *testing.B) {
	binary := testbed.Build(b, "cmd/node-rollout")
	baseline := map[string]float64{}
	for _, nodes := range []int{100, 1000} {
		b.Run(fmt.Sprintf("nodes=%d", nodes), func(b *testing.B) {
			installed := testbed.Install(b, testbed.Start(b), noderollout.Function(), map[string]string{"CLUSTERFN_RUNTIME": "standalone"})
			queue := testbed.Install(b, installed.Cluster, nodemaintenance.Function(), nil)
			installed.AsFunction.Wrap(listPodsFromCache)
			queue.AsFunction.Wrap(listPodsFromCache)
			site := newBedBeside(b, installed, queue, "maxParallelOperations: 10")
			site.addNodes(nodes)
			site.addWorkloads(nodes)
			site.succeedJobs()
			kubeconfig, requests := site.countingProxy()
			process := site.Spawn(b, binary, "KUBECONFIG="+kubeconfig)

			start := time.Now()
			site.roll("concurrency: 10, minReadySeconds: 1", func() {})
			for unit, total := range map[string]float64{
				"ms": float64(time.Since(start).Milliseconds()), "calls": float64(len(requests.Take())), "KiB-read": float64(requests.BytesRead()) / 1024,
			} {
				each := total / float64(nodes)
				baseline[unit] = cmp.Or(baseline[unit], each)
				b.ReportMetric(each, unit+"/node")
				b.ReportMetric(each/baseline[unit], unit+"-vs-100")
				if unit != "ms" && each > maxGrowth*baseline[unit] {
					b.Errorf("%s for each node: %.1f, and %.1f with 100 nodes", unit, each, baseline[unit])
				}
			}
			peak := process.PeakMiB(b)
			if peak > maxMiB {
				b.Errorf("its memory has reached %.0f MiB", peak)
			}
			b.ReportMetric(peak, "MiB-peak")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// listPodsFromCache has the API server find a node's pods by its cache's index. It does that by itself with a recent etcd.
// With etcd 3.4.16 it scans all 30,000 pods for each list, and the larger fleet takes hours.
func listPodsFromCache(next http.RoundTripper) http.RoundTripper {
	return testbed.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		if query := r.URL.Query(); r.URL.Path == "/api/v1/pods" && query.Has("fieldSelector") && !query.Has("watch") {
			query.Set("resourceVersion", "0")
			r = r.Clone(r.Context())
			r.URL.RawQuery = query.Encode()
		}
		return next.RoundTrip(r)
	})
}

// countingProxy lets a process reach the API server as the function, on loopback, and records its requests.
func (b bed) countingProxy() (kubeconfig string, _ *testbed.Requests) {
	requests := &testbed.Requests{}
	transport, err := rest.TransportFor(requests.Counting(b.AsFunction))
	testbed.Must(b, err)
	server, err := url.Parse(b.AsFunction.Host)
	testbed.Must(b, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Transport: transport, FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(server)
			r.Out.Header.Del("Accept-Encoding") // The bytes are counted uncompressed.
		},
	})
	b.Cleanup(proxy.Close)
	kubeconfig = filepath.Join(b.TempDir(), "kubeconfig")
	testbed.Must(b, os.WriteFile(kubeconfig, fmt.Appendf(nil,
		"{apiVersion: v1, kind: Config, current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}", proxy.URL), 0o600))
	return kubeconfig, requests
}

func (b bed) addWorkloads(nodes int) {
	const template = `selector: {matchLabels: {app: %[1]s}}, template: {metadata: {labels: {app: %[1]s}}, spec: {containers: [{name: main, image: app}]}}`
	var adding errgroup.Group
	adding.SetLimit(16)
	for i := range daemonSets + deployments {
		name := fmt.Sprint("app-", i)
		owner := metav1.OwnerReference{APIVersion: "apps/v1", Kind: "DaemonSet", Name: name, UID: "owner", Controller: new(true)}
		if i < daemonSets {
			b.apply(`{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: %[1]s, namespace: default}, spec: {`+template+`},
				status: {desiredNumberScheduled: %[2]d, currentNumberScheduled: %[2]d, numberReady: %[2]d, numberMisscheduled: 0}}`, name, nodes)
		} else {
			b.apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: %[1]s, namespace: default}, spec: {replicas: %[2]d, `+template+`},
				status: {replicas: %[2]d, readyReplicas: %[2]d}}`, name, nodes)
			owner.Kind, owner.Name = "ReplicaSet", name+"-5d9"
		}
		for node := range nodes {
			adding.Go(func() error { return b.addPod(name, nodeName(node), owner) })
		}
	}
	testbed.Must(b, adding.Wait())
}

// addPod makes a pod that an eviction removes without a kubelet. Only a DaemonSet's is read for its status.
func (b bed) addPod(app, node string, owner metav1.OwnerReference) error {
	p := &corev1.Pod{Spec: corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "main", Image: "app"}}, TerminationGracePeriodSeconds: new(int64)}}
	p.Namespace, p.Name = "default", app+"-"+node
	p.Labels = map[string]string{"app": app, appsv1.DefaultDeploymentUniqueLabelKey: "5d9"}
	p.OwnerReferences = []metav1.OwnerReference{owner}
	_, err := b.Cluster.Client.Write(b.Context(), kube.RequestFor(functions.Create(functions.Pods, p, "")))
	if owner.Kind == "DaemonSet" {
		b.patchStatus(functions.Pods.Ref(p.Namespace, p.Name), `{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}`)
	}
	return err
}
