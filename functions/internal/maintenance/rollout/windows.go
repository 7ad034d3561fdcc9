package rollout

import (
	"fmt"

	"github.com/clusterfn/clusterfn/internal/text/window"
)

func compileWindows(windows []Window) (schedule window.Schedule, _ error) {
	for i, w := range windows {
		span, err := window.Written{Days: w.Days, Start: w.Start, End: w.End, Zone: w.TimeZone}.Span()
		if err != nil {
			return nil, fmt.Errorf("spec.windows[%d]: %w", i, err)
		}
		schedule = append(schedule, span)
	}
	return schedule, nil
}
