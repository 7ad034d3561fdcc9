package memory

import (
	"reflect"
	"slices"
)

// serverDefaults are values that an API server gives the fields of these names in workloads and
// Services. Its own defaulting code is not a library.
var serverDefaults = map[string][]any{
	"revisionHistoryLimit": {int64(10)}, "progressDeadlineSeconds": {int64(600)}, "replicas": {int64(1)},
	"maxSurge": {"25%"}, "maxUnavailable": {"25%"},
	"dnsPolicy": {"ClusterFirst"}, "restartPolicy": {"Always"}, "schedulerName": {"default-scheduler"},
	"terminationGracePeriodSeconds": {int64(30)}, "securityContext": {map[string]any{}}, "resources": {map[string]any{}},
	"terminationMessagePath": {"/dev/termination-log"}, "terminationMessagePolicy": {"File"}, "imagePullPolicy": {"IfNotPresent"},
	"timeoutSeconds": {int64(1)}, "periodSeconds": {int64(10)}, "successThreshold": {int64(1)}, "failureThreshold": {int64(3)},
	"protocol": {"TCP"}, "defaultMode": {int64(0o644)}, "apiVersion": {"v1"},
	"type": {"ClusterIP", "Opaque"}, "sessionAffinity": {"None"}, "internalTrafficPolicy": {"Cluster"},
}

// restoreDefaults puts back the fields that an apply has removed and an API server would fill in again
// with the same value. Without that, a plan would show the repair of a Deployment as removing them all.
func restoreDefaults(old, applied any) {
	switch now := applied.(type) {
	case map[string]any:
		was, _ := old.(map[string]any)
		for name, value := range was {
			_, kept := now[name]
			switch {
			case name == "metadata" || name == "data":
			case kept:
				restoreDefaults(value, now[name])
			case slices.ContainsFunc(serverDefaults[name], func(usual any) bool { return reflect.DeepEqual(usual, value) }):
				now[name] = value
			}
		}
		if _, hasAlias := was["serviceAccount"]; hasAlias && now["serviceAccountName"] != nil {
			now["serviceAccount"] = now["serviceAccountName"]
		}
	case []any:
		was, _ := old.([]any)
		for i, item := range now {
			if name := nameOf(item); name != nil {
				i = slices.IndexFunc(was, func(other any) bool { return nameOf(other) == name })
			}
			if i >= 0 && i < len(was) {
				restoreDefaults(was[i], item)
			}
		}
	}
}

func nameOf(item any) any {
	fields, _ := item.(map[string]any)
	if name, isText := fields["name"].(string); isText {
		return name
	}
	return nil
}
