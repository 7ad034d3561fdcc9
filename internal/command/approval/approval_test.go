package approval_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/approval"
	"github.com/clusterfn/clusterfn/internal/command/batch"
	"github.com/clusterfn/clusterfn/internal/command/preview"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

// echo copies a ConfigMap's data.want to data.have with a time and a finalizer, and then makes a Secret.
var echo = functions.Function{Name: "echo", Declare: func(config.Settings) (functions.Declaration, error) {
	return functions.Declaration{
		Permissions: []functions.Permission{functions.ConfigMaps.Allow("patch"), functions.Secrets.Allow("get", "create")},
		Inputs:      []functions.Field{{Kind: functions.ConfigMaps, Path: "data.salt"}},
		Chores: []functions.Chore{{Kind: functions.ConfigMaps, Decide: func(ctx context.Context, view functions.View, key functions.Ref) (functions.Plan, error) {
			c, err := functions.Subject[corev1.ConfigMap](ctx, view)
			if c == nil || c.Data["want"] == "" {
				return functions.Plan{}, err
			}
			if c.Data["have"] != c.Data["want"] {
				return functions.Do(functions.Patch(functions.ConfigMaps, c, "echo it", func(c *corev1.ConfigMap) {
					c.Data["have"], c.Data["at"] = c.Data["want"], view.Now().Format(time.RFC3339Nano)
					c.Finalizers = append(c.Finalizers, "example.com/echo")
				})), nil
			}
			secret := &corev1.Secret{StringData: map[string]string{"password": "hunter2" + c.Data["salt"]}}
			secret.Namespace, secret.Name = key.Namespace, key.Name+c.Data["suffix"]
			if existing, err := view.Get(ctx, functions.Secrets.Ref(secret.Namespace, secret.Name)); existing != nil || err != nil {
				return functions.Plan{}, err
			}
			return functions.Do(functions.Create(functions.Secrets, secret, "make its Secret")), nil
		}}},
	}, nil
}}

type bed struct {
	t        *testing.T
	function *loaded.Function
	cluster  kube.Client
}

func newBed(t *testing.T) bed {
	t.Helper()
	f, err := loaded.Load(echo, config.New(nil, nil))
	testbed.Must(t, err)
	trees, err := objects.Read("test", []byte(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: a, uid: a-1}, data: {want: one}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: b, uid: b-1}, data: {want: one}}`))
	testbed.Must(t, err)
	cluster, err := preview.ClusterOf(f, trees)
	testbed.Must(t, err)
	return bed{t, f, cluster}
}

func (b bed) save() (path string) {
	b.t.Helper()
	run, err := preview.New(b.function, b.cluster)
	testbed.Must(b.t, err)
	run.NoteSources()
	testbed.Must(b.t, run.Sweep(b.t.Context()))
	path = filepath.Join(b.t.TempDir(), "plan.json")
	testbed.Must(b.t, approval.File{Function: "echo", Began: run.Began, Changes: approval.Entries(run, run.Report(nil))}.Write(path))
	return path
}

func (b bed) editA(patch string) {
	b.t.Helper()
	if patch != "" {
		_, err := b.cluster.Write(b.t.Context(), kube.Request{Verb: functions.VerbPatch, Target: functions.ConfigMaps.Ref("default", "a"), Body: []byte(patch)})
		testbed.Must(b.t, err)
	}
}

// carryOut edits the ConfigMap a between the check and the run. It returns the names of what was changed.
func (b bed) carryOut(path, lateEdit string) (changed string, undone int) {
	b.t.Helper()
	file, err := approval.Read(path)
	testbed.Must(b.t, err)
	approved, err := approval.Check(b.t.Context(), file, b.function, b.cluster)
	testbed.Must(b.t, err)
	b.editA(lateEdit)
	run := batch.New(b.function, batch.Options{Cluster: b.cluster})
	undone, err = approved.Run(b.t.Context(), run)
	testbed.Must(b.t, err)
	for _, ref := range batch.Sorted(run.Changes) {
		changed += ref.Kind.Name + "/" + ref.Name + " "
	}
	return strings.TrimSpace(changed), undone
}

const everything, onlyB = "ConfigMap/a ConfigMap/b Secret/a Secret/b", "ConfigMap/b Secret/b"

func TestOnlyWhatThePlanShowsIsDone(t *testing.T) {
	for name, c := range map[string]struct{ edit, lateEdit, want string }{
		"nothing changes":                     {want: everything},
		"another label, key and finalizer":    {edit: `{"metadata": {"labels": {"x": "y"}, "finalizers": ["example.com/other"]}, "data": {"x": "y"}}`, want: everything},
		"another label, after the check":      {lateEdit: `{"metadata": {"labels": {"x": "y"}}}`, want: everything},
		"another value":                       {edit: `{"data": {"want": "two"}}`, want: onlyB},
		"another value, after the check":      {lateEdit: `{"data": {"want": "two"}}`, want: onlyB},
		"another time":                        {edit: `{"data": {"want": "2001-01-01T00:00:00Z"}}`, want: onlyB},
		"another time, after the check":       {lateEdit: `{"data": {"want": "2001-01-01T00:00:00Z"}}`, want: onlyB},
		"another input of a concealed value":  {edit: `{"data": {"salt": "x"}}`, want: onlyB},
		"a later step differs":                {edit: `{"data": {"suffix": "-2"}}`, want: onlyB},
		"a later step, after the check":       {lateEdit: `{"data": {"suffix": "-2"}}`, want: "ConfigMap/a " + onlyB},
		"nothing to do any more":              {edit: `{"data": {"want": null}}`, want: onlyB},
		"nothing to do any more, after check": {lateEdit: `{"data": {"want": null}}`, want: onlyB},
	} {
		b := newBed(t)
		b.editA(`{"data": {"want": "2030-01-01T00:00:00Z"}}`)
		path := b.save()
		b.editA(c.edit)
		if changed, undone := b.carryOut(path, c.lateEdit); changed != c.want || (undone > 0) != (c.want != everything) {
			t.Errorf("%s: it changed %s and left %d undone, want %s", name, changed, undone, c.want)
		}
	}
}

func TestAPlanThatIsDoneLeavesNothingUndone(t *testing.T) {
	b := newBed(t)
	path := b.save()
	b.carryOut(path, "")
	if changed, undone := b.carryOut(path, ""); changed != "" || undone > 0 {
		t.Errorf("it changed %q and left %d undone", changed, undone)
	}
}

func TestAPlanNamesASecretsKeysAndNotItsValues(t *testing.T) {
	text, err := os.ReadFile(newBed(t).save())
	testbed.Must(t, err)
	if saved := string(text); !strings.Contains(saved, "data.password") || slices.ContainsFunc([]string{"hunter2", "aHVudGVyMg"}, func(value string) bool { return strings.Contains(saved, value) }) {
		t.Error(saved)
	}
}

// Users keep such files, so this one must never be written again.
func TestAPlanOfFormatVersion1IsCarriedOut(t *testing.T) {
	if changed, undone := newBed(t).carryOut("testdata/version-1.json", ""); changed != everything || undone > 0 {
		t.Errorf("it changed %s and left %d undone", changed, undone)
	}
}

func TestATimeFromTheClockMayDifferByTheTimeThatHasPassed(t *testing.T) {
	for ageOfTimes, want := range map[time.Duration]string{time.Hour: everything, 2 * time.Hour: ""} {
		b := newBed(t)
		path := b.save()
		file, err := approval.Read(path)
		testbed.Must(t, err)
		file.Began, file.Made = file.Began.Add(-time.Hour), file.Made.Add(-time.Hour)
		for _, entry := range file.Changes {
			for i, edit := range entry.Edits {
				entry.Edits[i] = timeless.Timestamp.ReplaceAllString(edit, time.Now().Add(-ageOfTimes).Format(time.RFC3339))
			}
		}
		text, err := json.Marshal(file)
		testbed.Must(t, errors.Join(err, os.WriteFile(path, text, 0o600)))
		if changed, _ := b.carryOut(path, ""); changed != want {
			t.Errorf("a plan of an hour ago, with times of %s ago, changed %q", ageOfTimes, changed)
		}
	}
}
