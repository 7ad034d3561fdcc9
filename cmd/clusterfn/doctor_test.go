package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/doctor"
	"github.com/clusterfn/clusterfn/internal/command/manifests"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// startPushgateway returns the address of a stand-in, and the last body that it got for each function.
func startPushgateway(t *testing.T) (address *url.URL, pushed *sync.Map) {
	t.Helper()
	pushed = &sync.Map{}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if _, password, _ := r.BasicAuth(); password == "private" && strings.Contains(r.URL.Path, "/namespace/clusterfn") {
			_, function, _ := strings.Cut(r.URL.Path, "/function/")
			pushed.Store(strings.Split(function, "/")[0], string(body))
		}
	}))
	t.Cleanup(server.Close)
	return &url.URL{Scheme: "http", Host: server.Listener.Addr().String(), User: url.UserPassword("doctor", "private")}, pushed
}

func TestSlowEachCronJobsRoleLetsItsDoctorCheckAllButSecrets(t *testing.T) {
	testbed.SkipIfShort(t, "it installs every function with both runtimes")
	for _, runtime := range []string{"knative", "standalone"} {
		t.Run(runtime, func(t *testing.T) {
			cluster := testbed.Start(t)
			testbed.Must(t, cluster.ApplyFiles(t.Context(), "testdata/fixtures/knative.yaml", "../../functions/expandtemplate/testdata/byoh-crds.yaml",
				"../../functions/expandtemplate/testdata/capi-crds.yaml", "../../functions/volumeclaim/testdata/objects/crds.yaml"))
			gateway, pushed := startPushgateway(t)
			for _, function := range offered {
				settings, err := settingsfile.Parse("shipped", function.Settings, ".")
				testbed.Must(t, err)
				installs := []manifests.Install{{Function: function, Settings: settings.With("CLUSTERFN_RUNTIME", runtime)}}
				folder, err := manifests.Render(installs, manifests.Options{})
				testbed.Must(t, err)
				for _, build := range []func([]manifests.Install) ([]byte, error){folder.BuildShared, folder.Build} {
					stream, err := build(installs)
					testbed.Must(t, err)
					testbed.Must(t, cluster.ApplyYAML(t.Context(), string(stream)))
				}
				testbed.Must(t, cluster.ApplyYAML(t.Context(), string(folder["doctor/"+function.Name+"/roles.yaml"].Text)))

				connection := rest.CopyConfig(cluster.Admin)
				connection.Impersonate.UserName = "system:serviceaccount:clusterfn:" + function.Name + "-doctor"
				asDoctor, err := deployed.Connect(connection, "sandbox")
				testbed.Must(t, err)
				want := "clusterfn_last_sweep_timestamp_seconds"
				if function.Name == "node-maintenance" {
					want = "clusterfn_maintenance_oldest_stall_seconds"
				}
				testbed.Eventually(t, func() error { // The API server takes a moment to honour a new role.
					results, err := doctor.Examine(t.Context(), asDoctor, doctor.Request{
						Namespace: "clusterfn", Functions: []functions.Function{function}, Named: true, Pushgateway: gateway,
					})
					for _, result := range results {
						if result.Status == doctor.Unchecked && !strings.HasPrefix(result.Detail, "secrets is forbidden") {
							return fmt.Errorf("%+v", result)
						}
					}
					if body, _ := pushed.Load(function.Name); err == nil && !strings.Contains(fmt.Sprint(body), want) {
						return fmt.Errorf("%s pushed no %s: %+v", function.Name, want, results)
					}
					return err
				})
			}
		})
	}
}

func TestTheDoctorsRolesOnlyReadAndNeverSecrets(t *testing.T) {
	for _, function := range offered {
		all, err := objects.Read(function.Name, []byte(kubectl(t, "kustomize", filepath.Join(deploy, "doctor", function.Name))))
		testbed.Must(t, err)
		for _, tree := range all {
			if tree.GetKind() == "CronJob" {
				if pod := decode[batchv1.CronJob](t, tree).Spec.JobTemplate.Spec.Template.Spec; pod.ServiceAccountName != function.Name+"-doctor" {
					t.Errorf("%s runs as %s", tree.GetName(), pod.ServiceAccountName)
				}
				continue
			}
			for _, rule := range decode[rbacv1.Role](t, tree).Rules {
				reads := !slices.ContainsFunc(rule.Verbs, func(verb string) bool { return verb != "get" && verb != "list" })
				if rule.Resources[0] == "secrets" || !reads && rule.Resources[0] != "subjectaccessreviews" {
					t.Errorf("%s has %+v", tree.GetName(), rule)
				}
			}
		}
	}
}
