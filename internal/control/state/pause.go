package state

import (
	"context"
	"strconv"
	"time"

	"github.com/clusterfn/clusterfn/internal/text/clip"
)

const (
	pauseManager   = "clusterfn-pause"
	maxReasonBytes = 1024
)

// IsPaused reports whether writes are stopped.
func (s State) IsPaused() bool { return s.Paused != "" && s.Paused != "false" }

// DescribePause says who paused the function, when and why, as far as that is known.
func (s State) DescribePause() string {
	text := "paused"
	for _, part := range [][2]string{{" by ", s.PausedBy}, {" at ", s.PausedAt}, {": ", s.PauseReason}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}

// SetPaused stops or resumes a function's writes.
func (s Store) SetPaused(ctx context.Context, paused bool) error {
	return s.Apply(ctx, pauseManager, State{Paused: strconv.FormatBool(paused)})
}

// Pause stops a function's writes, and stores who did so, when and why. Resuming removes all three.
func (s Store) Pause(ctx context.Context, user, reason string) error {
	return s.Apply(ctx, pauseManager, State{
		Paused: "true", PausedBy: user, PausedAt: time.Now().UTC().Format(time.RFC3339), PauseReason: clip.Text(reason, maxReasonBytes),
	})
}
