package host

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"

	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
)

// Finder returns one of a group's functions, given its name and its own settings.
type Finder func(name string, settings config.Settings) (functions.Function, error)

type groupSettings struct {
	Group   string      `required:"true"`
	Members config.List `required:"true"`
}

// MainGroup is Main for the functions that CLUSTERFN_MEMBERS names.
func MainGroup(find Finder) {
	exitOnError(os.Getenv(loaded.GroupVariable), serve(func() (*Host, error) { return NewGroup(find, Options{}) }))
}

// NewGroup is New for the functions that CLUSTERFN_MEMBERS names. Each makes its requests as its own account, which the
// process's own must be allowed to impersonate. One that cannot start is logged and left out.
func NewGroup(find Finder, options Options) (*Host, error) {
	settings := cmp.Or(options.Settings, new(config.FromEnvironment()))
	var named groupSettings
	if err := settings.Decode(&named); err != nil {
		return nil, err
	}
	h, err := newHost(named.Group, slog.LevelInfo, options)
	if err != nil {
		return nil, err
	}
	group := loaded.Group{Name: named.Group}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(named.Members))) {
		member, err := h.addMember(group.Name, name, find, settings.OfMember(name), options.Log)
		if err != nil {
			logOf(name, slog.LevelInfo, options.Log).Error("cannot start, so the group runs without it", "error", err)
			h.metrics.noteFailedStart(name)
			continue
		}
		group.Members = append(group.Members, member)
	}
	if len(group.Members) == 0 {
		return nil, errors.New("none of the group's functions can start")
	}
	return h, h.start(group)
}

func (h *Host) addMember(group, name string, find Finder, settings config.Settings, log *slog.Logger) (_ *loaded.Function, err error) {
	defer reconcile.Recover(&err)
	function, err := find(name, settings)
	if err != nil {
		return nil, err
	}
	f, err := loaded.Load(function, settings)
	if err != nil {
		return nil, err
	}
	// Without this, a function whose settings have gone would run with its defaults.
	if f.Name != name || f.Group != group {
		return nil, fmt.Errorf("its settings are missing, or are not those of %s in the group %s; render and apply the manifests again", name, group)
	}
	connection := rest.CopyConfig(h.cluster)
	connection.Impersonate.UserName = loaded.UserName(f.Namespace, f.Name)
	return f, h.add(f, settings, connection, log)
}
