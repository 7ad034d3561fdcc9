// Package doctor checks an installation, and says how to fix what is wrong. Only a probe writes, and it
// removes what it wrote.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/leftovers"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
)

// Status is the outcome of a check.
type Status string

// Only Failed makes the command fail.
const (
	OK        Status = "ok"
	Noted     Status = "note"
	Failed    Status = "fail"
	Unchecked Status = "unchecked"
)

// Result is one line of the doctor's report. Scripts read it as JSON, so fields may only be added.
type Result struct {
	// Function is empty for a check of the cluster as a whole.
	Function string `json:"function,omitempty"`
	Check    string `json:"check"`
	Status   Status `json:"status"`
	Detail   string `json:"detail,omitempty"`
	Cure     string `json:"cure,omitempty"`
}

const (
	applyAgain   = "Render the manifests with the deployed settings, and apply them again"
	knativeCheck = "Knative"
	awaitPoll    = 2 * time.Second
)

// Request says what to examine.
type Request struct {
	Namespace string
	Functions []functions.Function
	// Offered are all the built-in functions, some of which may share a group with those.
	Offered []functions.Function
	// Named says that the user asked for the functions by name. Otherwise those that are not installed are skipped.
	Named bool
	// Search looks through every kind for a function's former children.
	Search bool
	// Repeats says that a failure brings another examination, so that the search can wait for that one.
	Repeats bool
	// Probe sends each function a harmless event.
	Probe bool
	// Pushgateway, if set, is sent the gauges of each function that is installed.
	Pushgateway *url.URL
}

type checker struct {
	*deployed.Cluster
	namespace string
	// name is the function being checked.
	name    string
	offered []functions.Function
	// groups has the member under which each group was checked, and loaded its functions.
	groups map[string]string
	loaded map[string]loaded.Group
	// runtimes are those of the functions found so far.
	runtimes map[loaded.Runtime]bool
	results  []Result
}

// Failures returns the results that fail the command.
func Failures(results []Result) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Status != Failed })
}

// Await examines until nothing fails or the time is up, and returns the last results. It calls
// waiting with the failures of each round but the last.
func Await(ctx context.Context, cluster *deployed.Cluster, request Request, limit time.Duration, waiting func([]Result)) (results []Result, _ error) {
	quiet := request
	quiet.Probe = false
	deadline := time.Now().Add(limit)
	err := wait.PollUntilContextCancel(ctx, awaitPoll, true, func(ctx context.Context) (_ bool, err error) {
		results, err = Examine(ctx, cluster, quiet)
		// A probe of a path that is not ready takes long, so it is left until the rest passes or the time is up.
		if err == nil && request.Probe && (len(Failures(results)) == 0 || time.Now().After(deadline)) {
			results, err = Examine(ctx, cluster, request)
		}
		failures := Failures(results)
		// Waiting does not install Knative.
		if len(failures) == 0 || failures[0].Check == knativeCheck || time.Now().After(deadline) {
			return true, err
		}
		waiting(failures)
		return false, err
	})
	return results, err
}

// Examine checks the functions once.
func Examine(ctx context.Context, cluster *deployed.Cluster, request Request) ([]Result, error) {
	if _, err := cluster.Discovery.ServerVersion(); err != nil {
		return nil, fmt.Errorf("cannot reach %s: %w", cluster, err)
	}
	v := &checker{
		Cluster: cluster, namespace: request.Namespace, offered: request.Offered, groups: map[string]string{}, loaded: map[string]loaded.Group{},
		runtimes: map[loaded.Runtime]bool{},
	}
	for _, function := range request.Functions {
		v.name = function.Name
		v.function(ctx, function, request)
	}
	v.name = ""
	if len(v.results) == 0 {
		v.add("installed", Failed, "no function is installed in the namespace "+v.namespace, "Install one, or give its namespace with -n")
	}
	ofFunctions := v.results
	v.results = nil
	if v.runtimes[loaded.Knative] || !v.runtimes[loaded.Standalone] {
		const cure = "Install Knative Serving and Eventing; clusterfn sweep works without them, and so does the runtime standalone"
		v.kinds(knativeCheck, func(functions.Kind) string { return cure },
			knative.Services, knative.Brokers, knative.Triggers, knative.APIServerSources, knative.PingSources)
	}
	return append(v.results, ofFunctions...), ctx.Err()
}

func (v *checker) function(ctx context.Context, function functions.Function, request Request) {
	var settings *settingsfile.File
	workload, err := v.Workload(ctx, v.namespace, function.Name)
	if workload != nil && err == nil {
		v.runtimes[workload.Runtime] = true
		settings, err = v.SettingsOf(ctx, workload, function.Name)
	}
	switch {
	case err != nil && !request.Named && kube.Code(err) == http.StatusForbidden:
		v.add("installed", Unchecked, err.Error(), "Name the function to check the rest with its default settings")
		return
	case err != nil:
		v.addError("settings", err)
	case settings == nil && !request.Named && v.hasAccount(ctx):
		v.add("installed", Failed, "it has an account, but no Knative Service or Deployment", "Apply its manifests again, and read kubectl's errors. Or run clusterfn remove "+v.name)
		return
	case settings == nil && !request.Named:
		return
	}
	isDeployed, isAbsent := settings != nil && err == nil, settings == nil && err == nil
	if !isDeployed {
		settings = new(settingsfile.Of("the built-in defaults", nil))
		if workload != nil {
			settings = new(settings.With("CLUSTERFN_RUNTIME", string(workload.Runtime)))
		}
	}
	served, warnings := settings.AsServed(function)
	for _, warning := range warnings {
		v.add("settings", Noted, warning, "Correct settings.env, and apply the manifests again")
	}
	f, err := served.With("CLUSTERFN_NAMESPACE", v.namespace).Load(function)
	if err != nil {
		v.add("settings", Failed, err.Error(), "Correct settings.env, and apply the manifests again")
		return
	}

	v.fields(ctx, function, served)
	v.crds(f)
	group, whole := v.groupOf(ctx, f, workload)
	v.rights(ctx, f, group)
	if isAbsent {
		v.add("installed", Failed, "it has no Knative Service or Deployment in the namespace "+v.namespace, "Apply deploy/"+f.Name+", or give its namespace with -n")
	} else {
		v.applied(ctx, f, group)
		v.placement(ctx, f, workload)
		v.runtime(ctx, f, group, whole, workload)
	}
	v.state(ctx, f, workload, isDeployed)
	if request.Search && isDeployed && leftovers.Possible(f) && (!request.Repeats || !v.hasFailed()) {
		v.formerChildren(ctx, f)
	}
	for _, check := range f.Checks {
		v.declared(ctx, check)
	}
	if request.Probe && !isAbsent {
		v.probe(ctx, f, group)
	}
	if request.Pushgateway != nil && isDeployed {
		v.push(ctx, f, *request.Pushgateway)
	}
}

// runtime checks what brings the function its events. The workload is nil if the user may not read it. whole says
// that the group has all the functions that the workload names.
func (v *checker) runtime(ctx context.Context, f *loaded.Function, group loaded.Group, whole bool, workload *deployed.Workload) {
	if first, checked := v.groups[group.Name]; checked {
		v.add("group", OK, fmt.Sprintf("it runs in %s, whose checks are under %s", group.Name, first), "")
		return
	}
	v.groups[group.Name] = f.Name
	switch {
	case workload != nil && workload.Runtime != f.Runtime:
		v.add("runtime", Failed, "a Knative Service runs it, but its settings say standalone", applyAgain)
	case f.Runtime == loaded.Standalone:
		v.standalone(ctx, group.Name)
	default:
		v.knative(ctx, group, whole)
		v.windows(ctx, workload)
		if workload != nil && workload.Replaces {
			v.add("no leftover Deployment", Failed, "it still runs standalone too",
				fmt.Sprintf("Once the rest is ready, run kubectl -n %s delete deployment,networkpolicy %s", v.namespace, group.Name))
		}
	}
}

func (v *checker) hasFailed() bool {
	return slices.ContainsFunc(v.results, func(r Result) bool { return r.Function == v.name && r.Status == Failed })
}

func (v *checker) declared(ctx context.Context, check functions.Check) {
	findings, err := check.Run(ctx, v.View())
	for _, finding := range findings {
		status, detail := Noted, finding.Message
		if finding.Warning {
			status = Failed
		}
		if finding.About.Name != "" {
			detail = finding.About.String() + ": " + detail
		}
		v.add(check.Name, status, detail, "")
	}
	if err != nil {
		v.addError(check.Name, err)
	} else if len(findings) == 0 {
		v.add(check.Name, OK, "", "")
	}
}

// addError records a check that an error cut short. Forbidden means that the user lacks a permission, not that
// the installation is broken, so it counts as Unchecked.
func (v *checker) addError(check string, err error) {
	switch {
	case kube.Code(err) == http.StatusForbidden:
		v.add(check, Unchecked, err.Error(), "Run the doctor with that right to check this")
	case errors.Is(err, functions.ErrKindNotServed):
		v.add(check, Unchecked, err.Error(), "")
	default:
		v.add(check, Failed, err.Error(), "")
	}
}

func (v *checker) add(check string, status Status, detail, cure string) {
	v.results = append(v.results, Result{v.name, check, status, detail, cure})
}
