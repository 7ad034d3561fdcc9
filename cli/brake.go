package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/command/leftovers"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/control/state"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
)

// storeFor returns where a command counts removals. In a cluster that has no namespace for the function, nothing can
// be stored, and nothing else counts. The command then counts by itself.
func storeFor(ctx context.Context, cluster *deployed.Cluster, f *loaded.Function) state.Store {
	if !f.MayRemove() && !leftovers.Possible(f) {
		return f.Store(cluster)
	}
	if home, err := cluster.Get(ctx, functions.Namespaces.Ref("", f.Namespace)); home == nil && err == nil {
		return f.Store(memory.New(time.Now))
	}
	return f.Store(cluster)
}

// approve lets some objects go in the user's name. If they are all that is due, it lifts the brake as well.
func approve(command *cobra.Command, cluster *deployed.Cluster, store state.Store, objects []state.ObjectID, all bool) error {
	if len(objects) > state.MaxApproved {
		return fmt.Errorf("%d removals are due, and one approval holds %d; sweep in parts, with names or -l", len(objects), state.MaxApproved)
	}
	user, err := cluster.User(command.Context())
	if err != nil {
		warn(command, "The approval will not name you: %v", err)
	}
	_, err = store.UpdateLedger(command.Context(), func(ledger *state.Ledger) {
		ledger.Approve(objects, user, time.Now())
		if all {
			ledger.Lift()
		}
	})
	return err
}

// settleBrake stores what a sweep's preview means for the brake, before any change is made.
func (s *sweepSession) settleBrake(planned batch.Result, whole bool) error {
	ctx, ledger := s.command.Context(), s.stored.Ledger()
	outlook := planned.Outlook(s.function, ledger, time.Now())
	var err error
	switch {
	case outlook.Due > 0 && len(planned.Changes) == 0: // Nothing was asked, and they only wait for their notice to end.
	case outlook.Due > 0 && !s.yes:
		err = approve(s.command, s.cluster, s.store, planned.IDs(batch.Sorted(planned.Removals)), whole)
	case outlook.Stopped:
		// A selection is not counted first, as a whole sweep is, so the first few of its removals would be made.
		_, err = s.store.UpdateLedger(ctx, func(ledger *state.Ledger) { ledger.Brake(time.Now()) })
	case outlook.Due == 0 && whole && ledger.Braked():
		if _, err = s.store.UpdateLedger(ctx, (*state.Ledger).Lift); err == nil {
			review{out: s.talk}.line(plain, "No removal is due, so the brake is lifted.")
		}
	}
	return err
}
