package host

import (
	"cmp"
	"context"
	"log/slog"
	"os"

	"github.com/clusterfn/clusterfn/internal/control/activity"
)

type eventIDKey struct{}

// logOf returns a function's log. Unless one is given, it is JSON on standard error.
func logOf(function string, level slog.Level, given *slog.Logger) *slog.Logger {
	return cmp.Or(given, slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))).With("function", function)
}

// withOrigin adds the event and the trace that have led to some work.
func withOrigin(ctx context.Context, log *slog.Logger) *slog.Logger {
	if id, known := ctx.Value(eventIDKey{}).(string); known {
		log = log.With("event", id)
	}
	if trace := traceID(ctx); trace != "" {
		return log.With("trace_id", trace)
	}
	return log
}

// observer logs and counts what one function does.
type observer struct {
	log *slog.Logger
	counters
}

// observe logs a change's summary, never its body.
func (o *observer) observe(ctx context.Context, r activity.Record) {
	o.count(r)
	log := func(level slog.Level, message string, details ...any) {
		if o.log.Enabled(ctx, level) {
			withOrigin(ctx, o.log).Log(ctx, level, message, append([]any{"object", r.Key.String()}, details...)...)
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
		withOrigin(ctx, o.log).Info("swept", "cause", s.Cause, "objects", s.Objects, "changed", s.Changed,
			"withheld", s.Withheld, "held", s.Held, "waiting", s.Waiting, "failed", s.Failed)
	case activity.Trouble:
		log(slog.LevelWarn, "trouble", "error", r.Err)
	}
}
