package state

import "context"

// AnnounceProbe stores the id of a probe that is about to be sent.
func (s Store) AnnounceProbe(ctx context.Context, id string) error {
	return s.Apply(ctx, "clusterfn-doctor", State{Probe: id})
}

// ConfirmProbe stores that a probe has arrived, if it was announced. So a stranger's causes no write.
func (s Store) ConfirmProbe(ctx context.Context, id string) error {
	stored, err := s.Read(ctx)
	if err != nil || id == "" || stored.Probe != id || stored.ProbeSeen == id {
		return err
	}
	return s.Apply(ctx, "clusterfn-probe", State{ProbeSeen: id})
}

// ForgetProbe removes what a probe has stored.
func (s Store) ForgetProbe(ctx context.Context) error { return s.Remove(ctx, "probe", "probeSeen") }
