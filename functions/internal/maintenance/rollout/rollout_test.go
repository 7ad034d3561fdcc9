package rollout

import (
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestWindows(t *testing.T) {
	berlin := func(start, end string, days ...string) Window {
		return Window{Days: days, Start: start, End: end, TimeZone: "Europe/Berlin"}
	}
	// Berlin's clocks go from 02:00 to 03:00 on 2026-03-29, and from 03:00 to 02:00 on 2026-10-25. Both are Sundays, at 01:00 UTC.
	for _, test := range []struct {
		name       string
		windows    []Window
		now, until string
		open       bool
	}{
		{name: "none", now: "2026-01-03 12:00", open: true},
		{"open at its start", []Window{{Start: "9:00", End: "17:00"}}, "2026-01-03 09:00", "2026-01-03 17:00", true},
		{"closed at its end", []Window{{Start: "09:00", End: "17:00"}}, "2026-01-03 17:00", "2026-01-04 09:00", false},
		{"Saturday's reaches into Sunday", []Window{berlin("22:00", "04:00", "sat")}, "2026-01-04 01:00", "2026-01-04 03:00", true},
		{"and has not Saturday's morning", []Window{berlin("22:00", "04:00", "Saturday")}, "2026-01-03 01:00", "2026-01-03 21:00", false},
		{"the day is the zone's", []Window{{Days: []string{"Mon"}, Start: "00:00", End: "24:00", TimeZone: "Asia/Kathmandu"}}, "2026-01-04 18:15", "2026-01-05 18:15", true},
		{"adjoining ones are one", []Window{berlin("20:00", "00:00", "Fri"), berlin("00:00", "00:00", "Sat")}, "2026-01-02 20:00", "2026-01-03 23:00", true},
		{name: "all day, every day", windows: []Window{berlin("06:00", "06:00")}, now: "2026-03-28 12:00", open: true},
		{"the short night", []Window{berlin("22:00", "04:00", "Sat")}, "2026-03-28 21:00", "2026-03-29 02:00", true},
		{"the long night", []Window{berlin("22:00", "04:00", "Sat")}, "2026-10-24 20:00", "2026-10-25 03:00", true},
		{"a start that is skipped", []Window{berlin("02:30", "04:00")}, "2026-03-29 00:00", "2026-03-29 01:00", false},
		{"a whole window that is skipped", []Window{berlin("02:00", "03:00", "Sun")}, "2026-03-22 02:00", "2026-04-05 00:00", false},
		{"an end that is repeated", []Window{berlin("01:00", "02:30")}, "2026-10-25 00:00", "2026-10-25 00:30", true},
		{"and its second time", []Window{berlin("01:00", "02:30")}, "2026-10-25 00:30", "2026-10-25 01:00", false},
	} {
		schedule, err := compileWindows(test.windows)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		now, _ := time.Parse("2006-01-02 15:04", test.now)
		want, _ := time.Parse("2006-01-02 15:04", test.until)
		if open, until := schedule.At(now.Add(30 * time.Second)); open != test.open || !until.Equal(want) {
			t.Errorf("%s: open is %t until %s, want %t until %s", test.name, open, until, test.open, want)
		}
	}
}

func TestAMistakeNamesItsField(t *testing.T) {
	const job = `"job": {"template": {"spec": {"containers": [{"name": "main", "image": "upgrade"}]}}}`
	const valid = `"version": "1", "nodeSelector": {}, ` + job
	for spec, want := range map[string]string{
		`"nodeSelector": {}, ` + job:                                                               "spec.version is empty",
		`"version": "1", ` + job:                                                                   "spec.nodeSelector is missing",
		`"version": "1", "nodeSelector": {"pool": "gpu"}, ` + job:                                  `unknown field "nodeSelector.pool"`,
		`"version": "1", "nodeSelector": {"matchLabels": {"a": "b,c"}}, ` + job:                    "spec.nodeSelector: ",
		`"version": "1", "nodeSelector": {}, "job": {}`:                                            "needs at least one container",
		`"version": "1", "nodeSelector": {}, "job": {"template": {"spec": {"hostPid": true}}}`:     `unknown field "job.template.spec.hostPid"`,
		valid + `, "drainSpec": {"podSelector": "a in"}`:                                           "spec.drainSpec.podSelector",
		valid + `, "drainSpec": {"timeoutSeconds": 99999999999}`:                                   "timeoutSeconds",
		valid + `, "windows": [{"start": "25:00", "end": "01:00"}]`:                                `spec.windows[0]: "25:00" is no time of day`,
		valid + `, "windows": [{"start": "22:00", "end": "01:00", "days": ["Sa"]}]`:                `"Sa" is no day`,
		valid + `, "windows": [{"start": "22:00", "end": "01:00", "timeZone": "Local"}]`:           `"Local" is no time zone`,
		valid + `, "windows": [{"start": "22:00", "end": "01:00", "timeZone": "../../etc/group"}]`: "is no time zone",
	} {
		r := &Stored{Spec: []byte("{" + spec + "}")}
		r.Name = "os"
		if _, err := r.Rules(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", spec, err, want)
		}
	}
}

func TestAnyTextGivesAValidAndDistinctLabel(t *testing.T) {
	long, seen := strings.Repeat("v", 250), map[string]bool{}
	for _, version := range []string{"6.12.9", "6.12+a", "6.12/a", "-", "日本", "a,b in (c)", long + "1", long + "2", long[:60]} {
		mark := Mark{Rollout: "os", Version: version}
		for _, value := range []string{mark.Done(), mark.Skipped(), HashedName(version, "node")} {
			if problems := validation.IsValidLabelValue(value); len(problems) > 0 || value == "" || seen[value] {
				t.Errorf("%q gave %q: %v", version, value, problems)
			}
			seen[value] = true
		}
	}
}
