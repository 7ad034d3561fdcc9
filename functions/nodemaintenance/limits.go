package nodemaintenance

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
)

const configName = "default"

// limits are the MaintenanceOperatorConfig's spec, with defaults applied.
type limits struct {
	parallel, unavailable intstr.IntOrString
	lifetime              time.Duration
	perZone               zoneLimit
	keepQuorum            bool
	// unusable says why the limits are not known. Nothing is then admitted, and nothing expires.
	unusable []functions.Finding
}

func (l limits) parallelIsPercent() bool { return l.parallel.Type == intstr.String }
func (l limits) limitsUnavailable() bool { return scaled(l.unavailable, 100, false) >= 0 }
func (l limits) paused() bool            { return scaled(l.unavailable, 100, false) == 0 }

func unusable(reason, format string, args ...any) limits {
	return limits{unusable: []functions.Finding{functions.Warn(reason, "No request is admitted: "+format, args...)}}
}

// readLimits is listLimits, except that a permanent error (Forbidden, or no CRD) is returned in
// limits.unusable, so that it shows in the requests' status.
func (s settings) readLimits(ctx context.Context, view functions.View) (limits, error) {
	l, err := s.listLimits(ctx, view)
	if apierrors.IsForbidden(err) || errors.Is(err, functions.ErrKindNotServed) {
		return unusable("ConfigUnreadable", "the limits cannot be read (%v). Apply the CRDs and the manifests again", err), nil
	}
	return l, err
}

func (s settings) listLimits(ctx context.Context, view functions.View) (limits, error) {
	found, err := s.findConfigs(ctx, view)
	if err != nil {
		return limits{}, err
	}
	var spec api.ConfigSpec
	if i := slices.IndexFunc(found, func(c *api.StoredConfig) bool { return c.Namespace == s.ConfigNamespace }); i >= 0 {
		if spec, err = found[i].ReadSpec(); err != nil {
			return unusable("ConfigInvalid", "in %s, %v. Correct it", s.queueKey(), err), nil
		}
	} else if len(found) > 0 {
		return unusable("ConfigMisplaced", "the MaintenanceOperatorConfig named default is in namespace %s, not %s. "+
			"Set CLUSTERFN_CONFIG_NAMESPACE=%[1]s, or create one in %[2]s", found[0].Namespace, s.ConfigNamespace), nil
	}
	l := limits{
		parallel:    *cmp.Or(spec.MaxParallelOperations, new(intstr.FromInt32(1))),
		unavailable: *cmp.Or(spec.MaxUnavailable, new(intstr.FromInt32(-1))),
		lifetime:    time.Duration(*cmp.Or(spec.MaxNodeMaintenanceTimeSeconds, new(int32(3600)))) * time.Second,
		perZone:     zoneLimit{s.MaxPerZone, s.ZoneLabel},
		keepQuorum:  s.ProtectControlPlane,
	}
	for _, limit := range []intstr.IntOrString{l.parallel, l.unavailable} {
		if !scalable(limit) {
			return unusable("ConfigInvalid", "%s has the limit %.40q. Write a whole number without quotes, or a percentage such as 10%%",
				s.queueKey(), limit.StrVal), nil
		}
	}
	return l, nil
}

// findConfigs returns the config in use or, if there is none, those of its name in other namespaces. It gets before it
// lists, since a live list can wait 100 ms for the API server's cache.
func (s settings) findConfigs(ctx context.Context, view functions.View) ([]*api.StoredConfig, error) {
	config, err := functions.Get[api.StoredConfig](ctx, view, s.queueKey())
	if config != nil || err != nil {
		return []*api.StoredConfig{config}, err
	}
	return functions.List[api.StoredConfig](ctx, view, where(api.Configs, "metadata.name", configName))
}

// decideForeignConfig handles a config other than the one in use. It only warns if that is invalid.
func (s settings) decideForeignConfig(ctx context.Context, view functions.View) (functions.Plan, error) {
	config, err := functions.Subject[api.StoredConfig](ctx, view)
	if config == nil {
		return functions.Plan{}, err
	}
	return functions.Plan{Findings: s.checkForeignConfig(config)}.Otherwise("not the config in use"), nil
}

func (s settings) checkForeignConfig(config *api.StoredConfig) []functions.Finding {
	ref := api.Configs.Ref(config.Namespace, config.Name)
	if _, err := config.ReadSpec(); err != nil && ref != s.queueKey() {
		return []functions.Finding{functions.Warn("ConfigInvalid", "In %s, %v. That stops nothing, as only %s counts. Correct it or delete it", ref, err, s.queueKey())}
	}
	return nil
}

func scalable(limit intstr.IntOrString) bool {
	_, err := intstr.GetScaledValueFromIntOrPercent(&limit, 0, false)
	return err == nil
}

// scaled turns a number or a percentage, which listLimits has validated, into a count of nodes.
func scaled(limit intstr.IntOrString, nodeCount int, roundUp bool) int {
	value, _ := intstr.GetScaledValueFromIntOrPercent(&limit, nodeCount, roundUp)
	return value
}
