package command

import (
	"context"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// poll calls look until it is done or fails. interrupted is true after the timeout, where 0 is none, or Ctrl-C.
func poll(ctx context.Context, timeout time.Duration, look wait.ConditionWithContextFunc) (interrupted bool, _ error) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	err := wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		done, err := look(ctx)
		if kube.Transient(err) {
			return false, nil // A drain may have evicted an API server.
		}
		return done, err
	})
	return wait.Interrupted(err), err
}

// progress prints lines, and keeps a bar below them.
type progress struct {
	to   io.Writer
	last string
	bar  *progressbar.ProgressBar
}

// line prints a line, unless it repeats the last.
func (p *progress) line(line string) {
	if line != p.last {
		p.clearBar()
		say(p.to, "%s", line)
		p.last = line
	}
}

func (p *progress) setBar(description string, done, total int) {
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.to), progressbar.OptionShowCount(), progressbar.OptionSetWidth(zoneBarWidth),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.ChangeMax(total)
	p.bar.Describe(description)
	_ = p.bar.Set(done)
}

func (p *progress) clearBar() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
