package command

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/operator/deployed"
	"github.com/clusterfn/clusterfn/internal/pod/kube"
)

type rolloutOptions struct {
	rolloutFlags
	dryRun, replace, wait bool
	timeout               time.Duration
}

func (c connection) rolloutCommand() *cobra.Command {
	var o rolloutOptions
	command := &cobra.Command{
		Use:   "rollout NAME [--version VERSION -l SELECTOR --image IMAGE [-- COMMAND...]]",
		Short: "Run a Job on each node of a fleet, zone by zone, and show the progress",
		Long: "Create a NodeRollout, which drains each selected node, runs a Job on it, and gives it back. With only a name, follow\n" +
			"one that exists. It needs node-rollout, and -n is that function's namespace. Ending the command does not stop the rollout.",
		Example: `  clusterfn maintenance rollout kernel --version 6.12.9 -l pool=gpu --concurrency 2 --reboot --privileged \
    --window 'Sat,Sun 22:00-04:00 Europe/Berlin' --image example.com/upgrade -- /upgrade.sh
  clusterfn maintenance rollout kernel`,
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) || args[0] == "" {
				return errors.New("give the rollout one name, and put the Job's command after --")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return c.rollout(command, args[0], args[1:], o) },
	}
	o.addTo(command)
	flags := command.Flags()
	flags.BoolVar(&o.dryRun, "dry-run", false, "show which nodes would go, in what order, and create nothing")
	flags.BoolVar(&o.replace, "replace", false, "replace the whole spec of a rollout of this name, as for a new version")
	flags.BoolVar(&o.wait, "wait", true, "follow the rollout until it is complete or halted; false shows its progress once")
	flags.DurationVar(&o.timeout, "timeout", 0, "stop following after this long (0 is never)")
	return command
}

func (c connection) rollout(command *cobra.Command, name string, program []string, o rolloutOptions) error {
	ctx, key := command.Context(), rollout.Kind.Ref(cmp.Or(*c.Namespace, config.Settings{}.Namespace()), name)
	var rules *rollout.Rules
	if len(program) > 0 || describesRollout(command) {
		spec, err := o.build(program)
		if err == nil {
			rules, err = spec.Compile(name)
		}
		if err != nil {
			return err
		}
	}
	cluster, err := c.connect()
	switch {
	case err != nil:
		return err
	case o.dryRun:
		return showOrder(command, cluster, key, rules)
	case rules != nil:
		var verb string
		if err := untilNoConflict(ctx, func() (err error) {
			verb, err = storeRollout(ctx, cluster, key, rules.Spec, o.replace)
			return err
		}); err != nil {
			return err
		}
		say(command.OutOrStdout(), "%s the rollout %s/%s, to version %s.", verb, key.Namespace, name, rules.Version)
	}
	return followRollout(command, cluster, key, o)
}

// describesRollout reports whether any flag is given that would be lost if the command only followed a rollout.
func describesRollout(command *cobra.Command) (describes bool) {
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		describes = describes || flag.Changed && flag.Name != "wait" && flag.Name != "timeout"
	})
	return describes
}

func readRollout(ctx context.Context, cluster *deployed.Cluster, key functions.Ref) (*rollout.Stored, error) {
	r, err := functions.Get[rollout.Stored](ctx, cluster.View(), key)
	if errors.Is(err, functions.ErrKindNotServed) {
		return nil, fmt.Errorf("%w; install node-rollout first: kubectl apply -k deploy/crds/node-rollout", err)
	}
	return r, err
}

func storeRollout(ctx context.Context, cluster *deployed.Cluster, key functions.Ref, spec rollout.Spec, replace bool) (verb string, _ error) {
	existing, err := readRollout(ctx, cluster, key)
	if err != nil {
		return "", err
	}
	if served, err := cluster.Serves(api.Requests); !served {
		return "", cmp.Or(err, errors.New("node-maintenance is not installed, and a rollout needs it to drain the nodes; install that first"))
	}
	var change functions.Change
	switch {
	case existing == nil:
		wanted := &rollout.NodeRollout{Spec: spec}
		wanted.Namespace, wanted.Name = key.Namespace, key.Name
		verb, change = "Created", functions.Create(rollout.Kind, wanted, "")
	case existing.DeletionTimestamp != nil:
		return "", fmt.Errorf("the rollout %s is being deleted; wait until its Jobs have ended", key.Name)
	case !replace:
		return "", fmt.Errorf("the rollout %s exists; add --replace to replace its spec, or give only its name to follow it", key.Name)
	default:
		encoded, err := json.Marshal(spec)
		if err != nil {
			return "", err
		}
		verb, change = "Replaced", functions.Patch(rollout.Kind, existing, "", func(r *rollout.Stored) { r.Spec = encoded })
	}
	if _, err := cluster.Write(ctx, kube.RequestFor(change)); err != nil {
		return "", fmt.Errorf("cannot store the rollout %s: %w", key.Name, err)
	}
	return verb, nil
}

func showOrder(command *cobra.Command, cluster *deployed.Cluster, key functions.Ref, rules *rollout.Rules) error {
	ctx := command.Context()
	zoneLabel, err := deployedZoneLabel(ctx, cluster, key.Namespace)
	if err != nil {
		return err
	}
	fleet, err := rules.Survey(ctx, cluster.View(), zoneLabel, nil)
	if err != nil {
		return err
	}
	totals := rollout.Status{Zones: fleet.Zones}.Totals()
	say(command.OutOrStdout(), "%d of %d selected nodes would go, %d at a time, in this order:", totals.Nodes-totals.Finished(), totals.Nodes, rules.Concurrency)
	for _, line := range fleet.Order() {
		say(command.OutOrStdout(), "  %s", line)
	}
	if open, until := rules.Schedule.At(time.Now()); !open {
		say(command.OutOrStdout(), "The next window opens at %s.", until.Format(time.RFC3339))
	}
	return nil
}

// deployedZoneLabel is the default if node-rollout is not installed, or its settings may not be read.
func deployedZoneLabel(ctx context.Context, cluster *deployed.Cluster, namespace string) (label api.ZoneLabel, _ error) {
	settings, err := cluster.Settings(ctx, namespace, "node-rollout")
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	value := ""
	if settings != nil {
		value = settings.Values["CLUSTERFN_ZONE_LABEL"]
	}
	err = label.Decode(value)
	return label, err
}
