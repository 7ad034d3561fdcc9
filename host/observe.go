package host

import (
	"context"
	"log/slog"

	"github.com/clusterfn/clusterfn/internal/control/activity"
	"github.com/clusterfn/clusterfn/internal/text/clip"
)

type eventIDKey struct{}

func (h *Host) logFor(ctx context.Context) *slog.Logger {
	id, _ := ctx.Value(eventIDKey{}).(string)
	log := h.log.With("event", clip.Text(id, 128))
	if trace := traceID(ctx); trace != "" {
		return log.With("trace_id", trace)
	}
	return log
}

// observe logs and counts a record. It logs a change's summary, never its body.
func (h *Host) observe(ctx context.Context, r activity.Record) {
	h.metrics.count(r)
	log := func(level slog.Level, message string, details ...any) {
		if h.log.Enabled(ctx, level) {
			h.logFor(ctx).Log(ctx, level, message, append([]any{"object", r.Key.String()}, details...)...)
		}
	}
	logChange := func(level slog.Level, message string, details ...any) {
		log(level, message, append(details, "verb", r.Change.Verb, "target", r.Change.Target.String(), "summary", r.Change.Summary)...)
	}
	switch r.Type {
	case activity.Changed:
		logChange(slog.LevelInfo, "changed")
	case activity.Withheld:
		if r.Cause.StopsAll() {
			logChange(slog.LevelInfo, "would change")
		} else {
			logChange(slog.LevelDebug, "withheld", "cause", r.Cause) // A finding says so, once.
		}
	case activity.Refused:
		logChange(slog.LevelWarn, "refused", "error", r.Err)
	case activity.Dropped:
		logChange(slog.LevelWarn, "dropped fields", "error", r.Err, "cure", "apply the current CRD, or upgrade the cluster")
	case activity.Conflicted:
		logChange(slog.LevelDebug, "conflict")
	case activity.Found:
		level := slog.LevelDebug
		if r.New && r.Finding.Warning {
			level = slog.LevelWarn
		} else if r.New {
			level = slog.LevelInfo
		}
		log(level, "finding", "reason", r.Finding.Reason, "detail", r.Finding.Message)
	case activity.Visited:
		switch {
		case r.Err != nil:
			log(slog.LevelWarn, "failed", "error", r.Err)
		case r.Wait != nil:
			log(slog.LevelDebug, "waiting", "for", r.Wait.For)
		default:
			log(slog.LevelDebug, "settled")
		}
	case activity.Swept:
		s := r.Summary
		h.logFor(ctx).Info("swept", "cause", s.Cause, "objects", s.Objects, "changed", s.Changed,
			"withheld", s.Withheld, "held", s.Held, "waiting", s.Waiting, "failed", s.Failed)
	case activity.Trouble:
		log(slog.LevelWarn, "trouble", "error", r.Err)
	}
}

func (h *Host) warnOf(message string, err error) {
	if err != nil {
		h.log.Warn(message, "error", err)
	}
}
