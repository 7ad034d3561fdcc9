package manifests

import (
	"fmt"
	"hash/crc32"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

const day = 24 * time.Hour

// PingName is the name of a function's PingSource.
func PingName(function *loaded.Function) string { return function.Name + "-sweep" }

// PingSchedule returns the cron expression, with seconds, that pings a function once in each sweep period.
// Its name sets when in the period, so that the functions of a cluster do not all start at once.
func PingSchedule(function *loaded.Function) (string, error) {
	period := function.SweepPeriod
	inMinutes, inHours := period%time.Minute == 0 && time.Hour%period == 0, period%time.Hour == 0 && day%period == 0
	if !inMinutes && !inHours {
		return "", fmt.Errorf("%s: CLUSTERFN_SWEEP_PERIOD=%s: a PingSource needs whole minutes that divide an hour, or whole hours that divide a day, "+
			"such as 5m, 30m or 6h", function.Name, period)
	}
	offset := int(crc32.ChecksumIEEE([]byte(function.Name)) % uint32(period.Seconds()))
	second, minute, hour := offset%60, offset/60%60, offset/3600
	if period < time.Hour {
		return fmt.Sprintf("%d %d-59/%d * * * *", second, minute, int(period.Minutes())), nil
	}
	return fmt.Sprintf("%d %d %d-23/%d * * *", second, minute, hour, int(period.Hours())), nil
}

// pingSchedules gives the schedule for each period that a PingSource can keep, by its number of seconds.
func pingSchedules(function *loaded.Function) map[string]string {
	schedules, other := map[string]string{}, *function
	for other.SweepPeriod = time.Minute; other.SweepPeriod <= day; other.SweepPeriod += time.Minute {
		if schedule, err := PingSchedule(&other); err == nil {
			schedules[fmt.Sprint(other.SweepPeriod.Seconds())] = schedule
		}
	}
	return schedules
}
