package state

import "context"

const reportMode = "report"

// Reported says that the function was in report mode when it was last told a mode. It stays so until it is told
// another, since a rendering that merely leaves the setting out must not switch it on.
func (s State) Reported() bool {
	if s.Mode != "" {
		return s.Mode == reportMode
	}
	last, _ := s.LastSummary()
	return last.Mode == reportMode
}

// NoteMode stores the mode that a process was told, if that changes what [State.Reported] says.
func (s Store) NoteMode(ctx context.Context, stored State, mode string) error {
	if stored.Reported() == (mode == reportMode) {
		return nil
	}
	return s.Apply(ctx, "clusterfn-mode", State{Mode: mode})
}
