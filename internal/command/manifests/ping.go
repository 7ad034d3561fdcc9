package manifests

import (
	"fmt"
	"hash/adler32"
	"hash/crc32"
	"time"

	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

const day = 24 * time.Hour

// PingName is the name of a group's PingSource.
func PingName(group loaded.Group) string { return group.Name + "-sweep" }

// PingSchedule returns the cron expression, with seconds, that pings a group once in its sweep period.
// Its name sets when in the period, so that the functions of a cluster do not all start at once.
func PingSchedule(group loaded.Group) (string, error) {
	period := group.SweepPeriod()
	inMinutes, inHours := period%time.Minute == 0 && time.Hour%period == 0, period%time.Hour == 0 && day%period == 0
	if !inMinutes && !inHours {
		return "", fmt.Errorf("%s: CLUSTERFN_SWEEP_PERIOD=%s: a PingSource needs whole minutes that divide an hour, or whole hours that divide a day, "+
			"such as 5m, 30m or 6h", group.Name, period)
	}
	offset := int(pingHash(group) % uint32(period.Seconds()))
	second, minute, hour := offset%60, offset/60%60, offset/3600
	if period < time.Hour {
		return fmt.Sprintf("%d %d-59/%d * * * *", second, minute, int(period.Minutes())), nil
	}
	return fmt.Sprintf("%d %d %d-23/%d * * *", second, minute, hour, int(period.Hours())), nil
}

// pingHash uses Adler-32 for a shared group, since a chart must work that out with what Helm has.
func pingHash(group loaded.Group) uint32 {
	if group.Shared() {
		return adler32.Checksum([]byte(group.Name))
	}
	return crc32.ChecksumIEEE([]byte(group.Name))
}
