package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/internal/replay/functionfile"
	"github.com/clusterfn/clusterfn/internal/replay/settingsfile"
	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

// savePoll is how often a function's file is read. An editor may replace the file, which would end a watch on it.
const savePoll = 250 * time.Millisecond

// follow runs a function until ctx ends, and again from its file whenever that is saved.
func (s *devSession) follow(ctx context.Context, o offer, function functionfile.Choice) error {
	ready, err := s.prepare(ctx, function)
	if err != nil {
		return err
	}
	stop, err := s.start(ctx, ready)
	if err != nil {
		return err
	}
	s.running.Go(func() {
		defer func() { stop() }()
		if function.File == nil || function.InCatalog {
			<-ctx.Done()
			return
		}
		onSave(ctx, function.File.Path(), function.File.Text(), func() {
			next, err := s.reload(ctx, o, function)
			if err != nil {
				s.explain(err, "The earlier "+function.Name+" runs on.")
				return
			}
			stop()
			if stop, err = s.start(ctx, next); err != nil && ctx.Err() == nil {
				s.explain(err, function.Name+" is stopped until its file is saved again.")
			}
		})
	})
	return nil
}

func (s *devSession) explain(err error, effect string) {
	s.command.PrintErrln(terminal.Lines(err.Error() + "\n" + effect))
}

func (s *devSession) reload(ctx context.Context, o offer, running functionfile.Choice) (prepared, error) {
	saved, err := functionfile.Find(o, running.File.Path(), settingsfile.ReadFrom("."))
	if err != nil {
		return prepared{}, err
	}
	if saved.Name != running.Name {
		return prepared{}, fmt.Errorf("%s: the function is now named %s; start dev again for that", running.File.Path(), saved.Name)
	}
	ready, err := s.prepare(ctx, saved)
	return ready, errors.Join(err, ctx.Err())
}

// onSave calls saved each time that a file has had another text for two reads in a row, and so is no longer being written.
func onSave(ctx context.Context, path string, loaded []byte, saved func()) {
	last := loaded
	wait.UntilWithContext(ctx, func(context.Context) {
		text, err := settingsfile.ReadFrom(".")(path)
		if err == nil && bytes.Equal(text, last) && !bytes.Equal(text, loaded) {
			loaded = text
			saved()
		}
		last = text
	}, savePoll)
}
