// Package loaded joins a function to its settings, and derives what follows from its declaration.
package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/children"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/state"
)

// Mode says whether the host writes.
type Mode string

// The values of CLUSTERFN_MODE.
const (
	Apply  Mode = "apply"
	Report Mode = "report"
)

// ParseMode reads a value of CLUSTERFN_MODE, in any letter case. The result may be no valid mode.
func ParseMode(value string) Mode { return Mode(strings.ToLower(strings.TrimSpace(value))) }

// Decode implements envconfig.Decoder.
func (m *Mode) Decode(value string) error {
	if *m = ParseMode(value); *m != Apply && *m != Report {
		return errors.New("use apply or report")
	}
	return nil
}

// Runtime says what brings a function its events.
type Runtime string

// The values of CLUSTERFN_RUNTIME.
const (
	Knative Runtime = "knative"
	// Standalone is a process that never sleeps, and that watches and sweeps by itself.
	Standalone Runtime = "standalone"
)

// Decode implements envconfig.Decoder. It takes any letter case.
func (r *Runtime) Decode(value string) error {
	if *r = Runtime(strings.ToLower(strings.TrimSpace(value))); *r != Knative && *r != Standalone {
		return errors.New("use knative or standalone")
	}
	return nil
}

const maxParallelism = 256

// HostSettings are the settings that every function has.
type HostSettings struct {
	Namespace       string                 `desc:"The function's own namespace. Empty means clusterfn. The manifests set it"`
	SelfURL         string                 `split_words:"true" desc:"Under Knative, the Service to which the function keeps a request open while it has work. The manifests set it"`
	Mode            Mode                   `default:"apply" desc:"apply, or report to write only Events and the sweep's summary. A function that has run in report mode stays so until it is told apply. annotate-pv's manifests say report"`
	Runtime         Runtime                `default:"knative" desc:"knative or standalone. Render again after a change"`
	Parallelism     int                    `default:"16" desc:"How many objects are reconciled at once"`
	LogLevel        slog.Level             `default:"info" split_words:"true" desc:"debug, info, warn or error"`
	Group           string                 `desc:"The group whose pod the function shares. Render again after a change"`
	SweepPeriod     time.Duration          `default:"10m" split_words:"true" desc:"The time between sweeps, and so the longest that a lost event goes unnoticed. Knative needs whole minutes that divide an hour, or whole hours that divide a day. Render again after a change"`
	WatchNamespaces config.List            `split_words:"true" desc:"The namespaces to watch, separated by commas. Empty means all. node-maintenance and expand-template leave objects elsewhere to the sweep. A function in YAML does not touch them. With a list, a new namespace restarts no Knative source. Render again after a change"`
	MaxRemovals     functions.RemovalLimit `default:"10" split_words:"true" desc:"The brake's limit for any ten minutes, or unlimited. A function can have a default of its own"`
	DeleteNotice    time.Duration          `default:"1h" split_words:"true" desc:"The notice before an object that holds data is deleted. 0s switches it off"`
	Former          Former                 `desc:"Where earlier versions of a function in YAML kept children, which this one must prune. Rendering sets it"`
}

// Function is a function with its settings read.
type Function struct {
	functions.Function
	functions.Declaration
	HostSettings
	// ModeIsStated says that a setting or the declaration names the mode. Otherwise see [Function.ModeGiven].
	ModeIsStated bool
	// SoleInstallation says that no other namespace has a function of this name, so that its unsigned children are
	// this one's. A pod cannot know that.
	SoleInstallation bool
	// DeployedReadsSecrets says that the installed version of the function does, whether or not this one does.
	DeployedReadsSecrets bool
	// Routed are all the declared watches. Watches has only those that get a source, as the source has them.
	Routed []functions.Watch
}

// Load reads the settings and checks the declaration.
func Load(function functions.Function, settings config.Settings) (*Function, error) {
	f := &Function{Function: function}
	if err := f.load(settings); err != nil {
		return nil, fmt.Errorf("%s: %w", function.Name, err)
	}
	return f, nil
}

func (f *Function) load(settings config.Settings) (err error) {
	if err := settings.Decode(&f.HostSettings); err != nil {
		return err
	}
	f.Namespace = settings.Namespace()
	if err := f.checkHostSettings(); err != nil {
		return err
	}
	if f.Declaration, err = f.Declare(settings); err != nil {
		return err
	}
	if err := f.takeDeclaredSettings(settings); err != nil {
		return err
	}
	f.settleWatches()
	return f.checkDeclaration()
}

func (f *Function) takeDeclaredSettings(settings config.Settings) error {
	if f.RemovalLimit != nil && !settings.Has("CLUSTERFN_MAX_REMOVALS") {
		if err := f.MaxRemovals.Decode(f.RemovalLimit.String()); err != nil {
			return fmt.Errorf("its RemovalLimit: %w", err)
		}
	}
	f.ModeIsStated = f.Reserved.StatedMode != "" || settings.Has("CLUSTERFN_MODE")
	var stated Mode
	if err := stated.Decode(cmp.Or(f.Reserved.StatedMode, string(f.Mode))); err != nil {
		return fmt.Errorf("its mode: %w", err)
	}
	if stated == Report {
		f.Mode = Report
	}
	return nil
}

// ModeGiven returns the mode that the function runs in, given what it has stored. Only an explicit word ends report mode.
func (f *Function) ModeGiven(stored state.State) Mode {
	if !f.ModeIsStated && stored.Reported() {
		return Report
	}
	return f.Mode
}

// InMode returns the function with its mode stated.
func (f Function) InMode(mode Mode) *Function {
	f.Mode, f.ModeIsStated = mode, true
	return &f
}

func (f *Function) checkHostSettings() error {
	if problems := validation.IsDNS1123Label(f.Namespace); len(problems) > 0 {
		return fmt.Errorf("CLUSTERFN_NAMESPACE=%q: %s", f.Namespace, problems[0])
	}
	if problems := validation.IsDNS1035Label(f.Group); f.Group != "" && len(problems) > 0 {
		return fmt.Errorf("CLUSTERFN_GROUP=%q: %s", f.Group, problems[0])
	}
	if f.Group == f.Name {
		return fmt.Errorf("CLUSTERFN_GROUP=%q: a group needs a name that no function has", f.Group)
	}
	if f.Parallelism < 1 || f.Parallelism > maxParallelism {
		return fmt.Errorf("CLUSTERFN_PARALLELISM=%d: use a number from 1 to %d", f.Parallelism, maxParallelism)
	}
	if f.SweepPeriod < time.Second {
		return fmt.Errorf("CLUSTERFN_SWEEP_PERIOD=%s: use a duration of a second or more, such as 10m", f.SweepPeriod)
	}
	if f.DeleteNotice < 0 {
		return fmt.Errorf("CLUSTERFN_DELETE_NOTICE=%s: use a duration such as 1h, or 0s for no notice", f.DeleteNotice)
	}
	for _, namespace := range f.WatchNamespaces {
		if problems := validation.IsDNS1123Label(namespace); len(problems) > 0 {
			return fmt.Errorf("CLUSTERFN_WATCH_NAMESPACES: %q: %s", namespace, problems[0])
		}
	}
	if self, err := url.Parse(f.SelfURL); f.SelfURL != "" && (err != nil || self.Host == "" || self.Scheme != "http" && self.Scheme != "https") {
		return fmt.Errorf("CLUSTERFN_SELF_URL=%q: use the http:// address of the function's own Service", f.SelfURL)
	}
	return nil
}

func (f *Function) checkDeclaration() error {
	if problems := validation.IsDNS1035Label(f.Name); len(problems) > 0 {
		return fmt.Errorf("the function's name: %s", problems[0])
	}
	for _, kind := range f.Kinds() {
		if kind.APIVersion == "" || kind.Name == "" || kind.Resource == "" {
			return fmt.Errorf("the kind %+v needs an APIVersion, a Name and a Resource", kind)
		}
	}
	var problems []error
	for i, chore := range f.Chores {
		if chore.Decide == nil || f.Chore(chore.Kind) != &f.Chores[i] {
			return fmt.Errorf("%s needs exactly one chore, with a Decide", chore.Kind.Name)
		}
		for j, child := range chore.Children {
			if children.KindOf(&chore, child.Kind) != &chore.Children[j] {
				return fmt.Errorf("the chore for %s declares the child kind %s twice; keep one", chore.Kind.Name, child.Kind.Name)
			}
		}
		_, err := labels.Parse(chore.Selector)
		problems = append(problems, err)
	}
	for _, watch := range f.Routed {
		if watch.Route == nil && f.Chore(watch.Kind) == nil {
			return fmt.Errorf("the watch on %s needs a Route, since that kind has no chore", watch.Kind.Name)
		}
		if watch.WithObject && watch.Kind == functions.Secrets {
			return errors.New("a watch on Secrets cannot ask for the object: its data would enter events")
		}
		_, err := labels.Parse(watch.Selector)
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}

// Chore returns the chore for a kind, or nil.
func (f *Function) Chore(kind functions.Kind) *functions.Chore {
	for i := range f.Chores {
		if f.Chores[i].Kind == kind {
			return &f.Chores[i]
		}
	}
	return nil
}

// Kinds lists every kind that the function watches, reads or writes.
func (f *Function) Kinds() []functions.Kind {
	var kinds []functions.Kind
	permissions := f.Role()
	for _, watch := range f.Watches {
		permissions = append(permissions, watch.Kind.Allow("watch"))
	}
	if f.Runtime != Standalone && slices.ContainsFunc(f.Watches, InEveryNamespace) {
		permissions = append(permissions, functions.Namespaces.Allow("watch")) // Its source reports those too.
	}
	for _, permission := range permissions {
		if !slices.Contains(kinds, permission.Kind) {
			kinds = append(kinds, permission.Kind)
		}
	}
	return kinds
}

// ReadKinds lists the kinds that the function's decisions rest on: all that it may read, but for what only the
// host reads.
func (f *Function) ReadKinds() (kinds []functions.Kind) {
	add := func(kind functions.Kind) {
		if !slices.ContainsFunc(kinds, func(added functions.Kind) bool { return added.GroupKind() == kind.GroupKind() }) {
			kinds = append(kinds, kind)
		}
	}
	for _, chore := range f.Chores {
		add(chore.Kind)
		for _, child := range chore.Children {
			add(child.Kind)
		}
	}
	for _, place := range f.Former {
		add(place.Kind())
	}
	for _, permission := range f.Permissions {
		if slices.Contains(permission.Verbs, "delete") && permission.Kind == functions.Pods {
			add(functions.PodDisruptionBudgets)
		}
		if slices.ContainsFunc(permission.Verbs, func(verb string) bool { return verb == "get" || verb == "list" || verb == "*" }) {
			add(permission.Kind)
		}
		if permission.Subresource == "eviction" { // The API server consults these for the function.
			add(functions.PodDisruptionBudgets)
		}
	}
	return kinds
}

// State names the ConfigMap that holds the pause, the brake and the last sweep's summary.
func (f *Function) State() functions.Ref { return f.Store(nil).Ref() }

// Store returns that ConfigMap in a cluster.
func (f *Function) Store(cluster kube.Client) state.Store {
	return state.Store{Cluster: cluster, Namespace: f.Namespace, Function: f.Name}
}

// Installation tells this function from one of the same name in another namespace.
func (f *Function) Installation() string { return f.Namespace + "/" + f.Name }

// Command spells out a command for this installation, for a message.
func (f *Function) Command(verb string) string {
	command := "clusterfn " + verb + " " + f.Name
	if f.Namespace != (config.Settings{}).Namespace() {
		command += " -n " + f.Namespace
	}
	return command
}

// Names lists the names of functions, for a message.
func Names(offered []functions.Function) string {
	var names []string
	for _, function := range offered {
		names = append(names, function.Name)
	}
	return strings.Join(names, ", ")
}

// Find returns the offered function of a name.
func Find(offered []functions.Function, name string) (functions.Function, error) {
	for _, function := range offered {
		if function.Name == name {
			return function, nil
		}
	}
	return functions.Function{}, fmt.Errorf("there is no function %q; choose from %s", name, Names(offered))
}
