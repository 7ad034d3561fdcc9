package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/client-go/rest"

	"github.com/clusterfn/clusterfn/cli"
	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/host"
	"github.com/clusterfn/clusterfn/internal/command/local"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/dev/sandbox"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
)

// marker is in every value of every Secret here.
const marker = "planted7marker"

// clusterfn runs the command line in this process, and returns all that it prints.
func clusterfn(args ...string) (output string, code int) {
	var printed bytes.Buffer
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(&printed)
	root.SetErr(&printed)
	code = cli.Run(root)
	return printed.String(), code
}

// spellings are the forms of the marker that count as a leak, in lower case.
func spellings() []string {
	forms := []string{marker, fmt.Sprintf("%.6x", sha256.Sum256([]byte(marker)))}
	for offset := range 3 {
		encoded := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("x", offset) + marker))
		forms = append(forms, strings.ToLower(encoded[4:16]))
	}
	return forms
}

// sharedLog takes a pod's log, and the API server's warnings, which client-go would log.
type sharedLog struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *sharedLog) Write(line []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(line)
}

func (l *sharedLog) HandleWarningHeader(_ int, _, warning string) { fmt.Fprintln(l, warning) }

func (l *sharedLog) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// leakTrial is one function, which is edited a few times.
type leakTrial struct {
	*testing.T
	random  *rand.Rand
	cluster *sandbox.Cluster
	name    string
	// subject is the kind of the object that it works on.
	subject functions.Kind
	file    string
	// madeKeys says that a version has had a value in a key.
	madeKeys bool
	// seen has every output, for the proof that the trials reach each way out.
	seen *strings.Builder
}

func TestSlowNoSecretsValueLeavesByAnyOutput(t *testing.T) {
	testbed.SkipIfShort(t, "it runs every command on 72 random functions")
	const seeds = 24
	cluster := testbed.Start(t)
	var denying atomic.Bool
	for _, kind := range []functions.Kind{functions.ConfigMaps, functions.Secrets, functions.ServiceAccounts} {
		testbed.Webhook(t, cluster, testbed.Hook{Name: kind.Resource + ".example.com", Kind: kind, Review: func(request *admissionv1.AdmissionRequest) *admissionv1.AdmissionResponse {
			quoted := fmt.Sprintf("%s %s", request.Object.Raw, request.OldObject.Raw)
			switch {
			case !strings.HasPrefix(request.Namespace, "leaky"):
				return nil
			case denying.Load():
				return testbed.Deny(http.StatusBadRequest, quoted)
			}
			return &admissionv1.AdmissionResponse{Allowed: true, Warnings: []string{quoted}}
		}})
	}
	var seen strings.Builder
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			trial := &leakTrial{T: t, random: rand.New(rand.NewPCG(uint64(seed), 25)), cluster: cluster, name: fmt.Sprint("leaky", seed), seen: &seen} //nolint:gosec // It must repeat.
			defer denying.Store(false)
			trial.plant()
			for version := range 3 {
				// The last edit may meet what a release that marked nothing has written.
				// Nothing tells a key that such a release made of a value from any other.
				unmarked := version == 2 && trial.random.IntN(2) == 0 && !trial.madeKeys
				if unmarked {
					trial.unmark()
				}
				trial.edit(version, unmarked)
				denying.Store(version > 0 && !unmarked && trial.random.IntN(3) == 0)
				trial.look()
				if !unmarked {
					trial.run()
				}
				denying.Store(false)
			}
		})
	}
	for _, way := range []string{"concealed-", "denied the request", "is invalid", "ExpressionFailed", "Weak", "cannot be decoded", `"msg":"changed"`} {
		if !strings.Contains(seen.String(), way) {
			t.Errorf("no trial has led to %q", way)
		}
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (l *leakTrial) plant() {
	l.subject = pick(l.random, functions.ServiceAccounts, functions.ConfigMaps, functions.Secrets)
	ownData := ""
	if l.subject == functions.Secrets {
		ownData = ", stringData: {password: own-" + marker + "}"
	}
	l.file = filepath.Join(l.TempDir(), l.name+yamlfn.Suffix)
	testbed.Must(l, l.cluster.ApplyYAML(l.Context(), fmt.Sprintf(`
{apiVersion: v1, kind: Namespace, metadata: {name: %[1]s}}
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: %[1]s
  labels: {subject: "false"}
  annotations:
    team: web
    kapp.k14s.io/original: '{"kind":"Secret","stringData":{"password":"old-%[2]s"}}'
    openshift.io/token-secret.value: %[2]s
    unheard-of.example.com/backup: %[2]s
stringData: {password: %[2]s, token: token-%[2]s}
---
{apiVersion: v1, kind: %[3]s, metadata: {name: app, namespace: %[1]s, labels: {subject: "true"}}%[4]s}
`, l.name, marker, l.subject.Name, ownData)))
}

// edit writes a new file. Each version has keys of its own, so the earlier ones are renamed or dropped.
func (l *leakTrial) edit(version int, unmarked bool) {
	values := []string{
		"${password}", "${password.upperAscii()}", "db://${password}@db", "${db.data.token}", "${sha256(password)}", "${{'a': [password]}.a[0]}", "${db.data} ",
		"${all.map(s, s.?data.password.orValue('')).join()}", "${db.metadata.annotations} ", "${db.metadata.annotations['unheard-of.' + 'example.com/backup']}",
		"${db.metadata.annotations['openshift.io/token-secret.value']}", "${db.metadata} ", "${db.metadata.annotations.team}",
		"${toYAML({'a': 'b'}.merge(db.data))}", "${toJSON(db.omit(['type']))}",
	}
	text := fmt.Sprintf("function: %s\nfor: {apiVersion: v1, kind: %s, namespaces: [%[1]s], selector: 'subject=true,!clusterfn.dev/function'}\n", l.name, l.subject.Name)
	readBack := []string{"${object.metadata.annotations[?'note-0'].orValue('')}", "${string(size(object.metadata.annotations))}", "${copy != null ? copy.?data.orValue({}) : {}} "}
	reads := "read:\n  copy: {apiVersion: v1, kind: ConfigMap, name: app-copy, optional: true}\n"
	readsSecrets := version == 0 || l.random.IntN(3) > 0
	if readsSecrets {
		reads += "  db: {apiVersion: v1, kind: Secret, name: db}\n  all: {apiVersion: v1, kind: Secret, selector: 'subject,!clusterfn.dev/function', namespace: " + l.name + "}\n"
		reads += "let: {password: '${string(base64.decode(db.data.password))}'}\n"
	} else {
		values = []string{"plain"}
	}
	if !unmarked {
		values = append(values, readBack[:2]...)
	}
	if l.subject == functions.Secrets {
		values = append(values, "${object.data.password}")
	}
	value := func() string { return fmt.Sprintf("%q", pick(l.random, values...)) }
	patch := fmt.Sprintf("patch:\n  metadata:\n    annotations: {note-%d: %s}\n", version, value())
	data := fmt.Sprintf("{key-%d: %s, same: %s}", version, value(), value())
	extra, workload, other := "", "", "{a: b}"
	if !unmarked {
		other = fmt.Sprintf("{a: %q}", readBack[2])
	}
	if readsSecrets {
		data = pick(l.random, data, data, "'${db.data}'", `"${{password: 'yes'}}"`)
		other = pick(l.random, other, other, `"${{password: 'yes'}}"`)
	}
	if readsSecrets && version > 0 {
		switch l.random.IntN(10) {
		case 0:
			extra = "hold: [{if: true, reason: Weak, message: " + value() + "}]\n"
		case 1:
			extra = "when: " + pick(l.random, "${int(password) > 0}", `"${{'a': true}[password]}"`, "${timestamp(db.metadata.annotations[db.type]) > timestamp(0)}") + "\n"
		case 2:
			patch += "    labels: {bad: '${password} !'}\n"
		case 3:
			patch += pick(l.random, "    finalizers: ['${password} !']\n", "    ownerReferences: \"${[{'uid': dyn(password), 'controller': dyn(password)}]}\"\n")
		case 4:
			data = `"${{password + ' !': password}}"`
		case 5, 6: // The API server's name for this field is not its path.
			workload = `- {apiVersion: apps/v1, kind: Deployment, metadata: {name: app}, spec: {selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b, bad: '${password} !'}}, spec: {containers: [{name: a, image: a}]}}}}` + "\n"
		case 7:
			extra = "delete: {at: \"${db.metadata.annotations['unheard-of.' + 'example.com/backup']}\"}\n"
		}
	}
	annotations := "{}"
	if readsSecrets {
		annotations = pick(l.random, "{}", "'${db.metadata.annotations}'")
	}
	text += reads + extra + patch + "children:\n" + workload
	if version == 0 || l.random.IntN(4) > 0 {
		text += fmt.Sprintf("- {apiVersion: v1, kind: ConfigMap, metadata: {name: '${object.metadata.name}-copy', annotations: %s}, data: %s}\n", annotations, data)
	}
	text += fmt.Sprintf("- {apiVersion: v1, kind: Secret, metadata: {name: '${object.metadata.name}-other', annotations: %s}, stringData: %s}\n", annotations, other)
	if readsSecrets && version > 0 {
		text += `- {id: looped, forEach: {entry: {plain: "${password}", encoded: "${db.data.token}"}}, apiVersion: v1, kind: ConfigMap,
   metadata: {name: "each-${entry.key}"}, data: {value: "${entry.value}"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: later}, data: {of: "${toJSON(children.looped.map(c, c.data))}"}}
lastChange: {password: "${password}"}
`
	}
	l.madeKeys = l.madeKeys || strings.Contains(text, "${{password")
	l.Log(text)
	testbed.Must(l, os.WriteFile(l.file, []byte(text), 0o600))
}

func (l *leakTrial) unmark() {
	for _, kind := range []functions.Kind{functions.ConfigMaps, functions.ServiceAccounts} {
		for page, err := range kube.Pages(l.Context(), l.cluster.Client, functions.Query{Kind: kind, Namespace: l.name}) {
			testbed.Must(l, err)
			for _, object := range page.Items {
				_, err := l.cluster.Client.Write(l.Context(), kube.Request{
					Verb: functions.VerbPatch, Target: kind.Ref(l.name, kube.MetaOf(object).Name), FieldManager: "test",
					Body: []byte(`{"metadata":{"annotations":{"clusterfn.dev/concealed":null,"clusterfn.dev/installation":null,"clusterfn.dev/child":null}}}`),
				})
				testbed.Must(l, err)
			}
		}
	}
}

func (l *leakTrial) search(place, output string) {
	l.Helper()
	l.seen.WriteString(output)
	for line := range strings.Lines(output) {
		for _, form := range spellings() {
			if strings.Contains(strings.ToLower(line), form) {
				l.Fatalf("%s has the marker: %.600s", place, line)
			}
		}
	}
}

func (l *leakTrial) command(args ...string) {
	l.Helper()
	output, _ := clusterfn(append(args, "--kubeconfig", l.cluster.Kubeconfig)...)
	if strings.Contains(output, l.file+":") && !strings.Contains(output, "{{") {
		l.Fatalf("the file does not load: %s", output)
	}
	l.search(args[0], output)
}

// look runs the commands that only read.
func (l *leakTrial) look() {
	folder := l.TempDir()
	l.command("plan", l.file, "--each", "--out", filepath.Join(folder, "plan.json"))
	l.command("explain", l.file, l.name+"/app", "-o", "json")
	l.command("record", l.file, "--sweep", "--events", "1", "-o", filepath.Join(folder, "recorded.case.yaml"))
	saved, _ := filepath.Glob(filepath.Join(folder, "*"))
	for _, path := range saved {
		text, err := os.ReadFile(path)
		testbed.Must(l, err)
		l.search(filepath.Base(path), string(text))
	}
}

// run does the work: by the command line, or served under the function's own role.
func (l *leakTrial) run() {
	log := &sharedLog{}
	if l.random.IntN(2) == 0 {
		rest.SetDefaultWarningHandler(log)
		defer rest.SetDefaultWarningHandlerWithContext(rest.WarningLogger{})
		l.command("sweep", l.file, "--yes", "-o", "json")
	} else {
		l.serve(log)
	}
	l.search("the log", log.String())
	for _, query := range []functions.Query{{Kind: functions.Events, Namespace: l.name}, {Kind: functions.ConfigMaps, Namespace: "clusterfn"}} {
		for page, err := range kube.Pages(l.Context(), l.cluster.Client, query) {
			testbed.Must(l, err)
			l.search(query.Kind.Resource, fmt.Sprintf("%s", page.Items))
		}
	}
}

func (l *leakTrial) serve(log *sharedLog) {
	settings := map[string]string{yamlfn.FileVariable: l.file}
	file, err := yamlfn.FromSettings(config.New(settings, nil))
	testbed.Must(l, err)
	installed := testbed.Install(l, l.cluster, file.Function(), settings)
	connection := rest.CopyConfig(installed.AsFunction)
	connection.WarningHandler, connection.WarningHandlerWithContext = log, nil
	ctx, stop := context.WithCancel(l.Context())
	defer stop()
	url, stopped, err := local.Serve(ctx, file.Function(), host.Options{
		Settings: new(installed.Values.Settings()), Cluster: connection, Log: slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	testbed.Must(l, err)
	testbed.Ping(l, url)
	testbed.Eventually(l, func() error {
		if !strings.Contains(log.String(), `"msg":"swept"`) {
			return fmt.Errorf("it has not swept: %s", log)
		}
		return nil
	})
	stop()
	testbed.Must(l, stopped())
}
