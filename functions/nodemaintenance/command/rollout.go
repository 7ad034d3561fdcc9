package command

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/rollout"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

type rolloutOptions struct {
	rolloutFlags
	dryRun, replace, wait bool
	timeout               time.Duration
	output                string
}

func (c connection) rolloutCommand() *cobra.Command {
	var o rolloutOptions
	command := &cobra.Command{
		Use:   "rollout [NAME [--version VERSION -l SELECTOR --image IMAGE [-- COMMAND...]]]",
		Short: "Run a Job on each node of a fleet, zone by zone, and show the progress",
		Long: "Create a NodeRollout, which drains each selected node, runs a Job on it, and gives it back once it is healthy.\n" +
			"With only a name, follow one that exists. With no name, list them. It needs node-rollout, and -n is that\n" +
			"function's namespace. Ending the command does not stop the rollout.",
		Example: `  clusterfn maintenance rollout kernel --version 6.12.9 -l pool=gpu --concurrency 2 --reboot --privileged \
    --window 'Sat,Sun 22:00-04:00 Europe/Berlin' --image example.com/upgrade -- /upgrade.sh
  clusterfn maintenance rollout reboots --all --reboot-when-required
  clusterfn maintenance rollout kernel
  clusterfn maintenance rollout`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 && !describesRollout(command) && !o.dryRun {
				return nil
			}
			if dash := command.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) || args[0] == "" {
				return errors.New("give the rollout one name, and put the Job's command after --")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return c.rollout(command, args, o) },
	}
	o.addTo(command)
	flags := command.Flags()
	flags.BoolVar(&o.dryRun, "dry-run", false, "show which nodes would go, how many at once, what would block their drains and what --replace would change")
	flags.BoolVar(&o.replace, "replace", false, "replace the whole spec of a rollout of this name, as for a new version")
	flags.BoolVar(&o.wait, "wait", true, "follow the rollout until it is complete or halted; false shows its progress once")
	flags.DurationVar(&o.timeout, "timeout", 0, "stop following after this long (0 is never)")
	flags.StringVarP(&o.output, "output", "o", "text", "text, or json for scripts: the list, or the one rollout as the command ends")
	command.MarkFlagsMutuallyExclusive("output", "dry-run")
	return command
}

func (c connection) rollout(command *cobra.Command, args []string, o rolloutOptions) error {
	if o.output != "text" && o.output != "json" {
		return fmt.Errorf("--output is %q, and can be text or json", o.output)
	}
	rules, err := o.compile(command, args)
	if err != nil {
		return err
	}
	cluster, err := c.Connect()
	if err != nil {
		return err
	}
	ctx, out := command.Context(), command.OutOrStdout()
	namespace := cmp.Or(c.Context.Namespace, config.Settings{}.Namespace())
	if len(args) == 0 {
		return listRollouts(ctx, out, cluster, namespace, o.output == "json")
	}
	key := rollout.Kind.Ref(namespace, args[0])
	if o.dryRun {
		return previewRollout(ctx, out, cluster, key, rules, o.replace)
	}
	if rules != nil {
		if o.output == "json" {
			out = command.ErrOrStderr()
		}
		if err := createRollout(ctx, out, cluster, key, rules, o.replace); err != nil {
			return err
		}
	}
	return followRollout(command, cluster, key, o)
}

// compile returns nil if the command line describes no rollout.
func (o rolloutOptions) compile(command *cobra.Command, args []string) (*rollout.Rules, error) {
	if len(args) < 2 && !describesRollout(command) {
		return nil, nil
	}
	spec, err := o.build(command, args[1:])
	if err != nil {
		return nil, err
	}
	return spec.Compile(args[0])
}

func createRollout(ctx context.Context, out io.Writer, cluster *deployed.Cluster, key functions.Ref, rules *rollout.Rules, replace bool) error {
	if served, err := cluster.Serves(api.Requests); !served {
		return cmp.Or(err, errors.New("node-maintenance is not installed, and a rollout needs it to drain the nodes; install that first"))
	}
	if _, err := survey(ctx, cluster, key.Namespace, rules); err != nil && !apierrors.IsForbidden(err) {
		return err
	}
	var verb string
	if err := untilNoConflict(ctx, func() (err error) {
		verb, err = storeRollout(ctx, cluster, key, rules.Spec, replace)
		return err
	}); err != nil {
		return err
	}
	say(out, "%s the rollout %s/%s, to version %s.", verb, key.Namespace, key.Name, rules.Version)
	return nil
}

// describesRollout reports whether any flag is given that would be lost if the command only followed a rollout.
func describesRollout(command *cobra.Command) (describes bool) {
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		describes = describes || flag.Changed && !slices.Contains([]string{"wait", "timeout", "output", "dry-run"}, flag.Name)
	})
	return describes
}

func readRollout(ctx context.Context, cluster *deployed.Cluster, key functions.Ref) (*rollout.Stored, error) {
	r, err := functions.Get[rollout.Stored](ctx, cluster.View(), key)
	return r, explainNotServed(err)
}

func explainNotServed(err error) error {
	if errors.Is(err, functions.ErrKindNotServed) {
		return fmt.Errorf("%w; install node-rollout first: kubectl apply -k deploy/crds/node-rollout", err)
	}
	return err
}

func noSuchRollout(key functions.Ref) error {
	return fmt.Errorf("there is no rollout %s in the namespace %s", key.Name, key.Namespace)
}

func storeRollout(ctx context.Context, cluster *deployed.Cluster, key functions.Ref, spec rollout.Spec, replace bool) (verb string, _ error) {
	existing, err := readRollout(ctx, cluster, key)
	if err != nil {
		return "", err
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
		verb, change = "Replaced", replacement(existing, spec)
	}
	if _, err := cluster.Write(ctx, kube.RequestFor(change)); err != nil {
		return "", fmt.Errorf("cannot store the rollout %s: %w", key.Name, err)
	}
	return verb, nil
}

func replacement(existing *rollout.Stored, spec rollout.Spec) functions.Change {
	encoded, _ := json.Marshal(spec) // It holds nothing that could fail to marshal.
	return functions.Patch(rollout.Kind, existing, "", func(r *rollout.Stored) { r.Spec = encoded })
}
