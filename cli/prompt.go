package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/clusterfn/clusterfn/internal/text/terminal"
)

var errNotConfirmed = errors.New("not confirmed, so nothing was changed; answer yes, or give --yes")

func confirmed(command *cobra.Command, out io.Writer, question string) bool {
	fmt.Fprint(out, terminal.Line(question), " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-command.Context().Done():
		return false
	}
}

// progress draws a bar on a terminal. Elsewhere, as in a Job's log, it prints a line for each tenth.
func progress(command *cobra.Command, total int) (report func(visited int), finish func()) {
	if terminal.Is(command.ErrOrStderr()) {
		bar := progressbar.NewOptions(max(total, 1), progressbar.OptionSetWriter(command.ErrOrStderr()),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
		return func(visited int) { _ = bar.Set(min(visited, total)) }, func() { _ = bar.Clear() }
	}
	step, shown := max(total/10, 1), 0
	return func(visited int) {
		if visited >= shown+step {
			shown = visited
			warn(command, "%d of %d", visited, total)
		}
	}, func() {}
}
