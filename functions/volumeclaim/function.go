// Package volumeclaim binds, resizes, scales and releases OpenEBS cStor volume claims,
// in place of cvc-operator.
package volumeclaim

import (
	_ "embed" // For settings.env.

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const functionName = "volume-claim"

// What the function records in the cluster.
const (
	// poolsAnnotation holds the pools that a Pending claim was given, or that a CStorVolume is
	// scaling to. A guarded write sets it before any replica is made or deleted, so that racing
	// processes all carry out one choice.
	poolsAnnotation = "clusterfn.dev/pools"
	// firstPoolsAnnotation, on the CStorVolume, holds the choice for a Pending claim that cannot be written to.
	firstPoolsAnnotation = "clusterfn.dev/first-pools"
	// droppedAnnotation holds the pools that a CStorVolume has left. A create has no resourceVersion
	// guard, so a process that was frozen during a scale-down may still make a replica on one of them.
	// This list lets the next decision find that replica and delete it.
	droppedAnnotation = "clusterfn.dev/dropped-pools"
	// changingLabel is on a CStorVolume only while a claim waits for its target. The source selects by it,
	// since the target's heartbeats would otherwise keep the function awake.
	changingLabel = "clusterfn.dev/changing"
	// functionLabel marks the budgets that the sweep may collect.
	functionLabel = "clusterfn.dev/function"
)

//go:embed settings.env
var shippedSettings string

// Function returns volume-claim.
func Function() functions.Function {
	return functions.Function{
		Name:     functionName,
		Summary:  "Binds, resizes and scales OpenEBS cStor volume claims",
		Image:    "ko://github.com/clusterfn/clusterfn/cmd/volume-claim",
		Settings: shippedSettings,
		Declare:  declare,
	}
}

func declare(from config.Settings) (functions.Declaration, error) {
	s, err := readSettings(from)
	openebs := []string{s.OpenebsNamespace}
	declared := functions.Declaration{
		Chores: []functions.Chore{
			{Kind: cstor.Claims, Namespaces: openebs, Decide: s.decide, Children: []functions.ChildKind{
				// Applying a whole target would restart it whenever a setting changed, so keepPolicy patches only the policy's fields.
				{Kind: functions.Services, CreateOnly: true}, {Kind: functions.Deployments, CreateOnly: true},
			}},
			{Kind: functions.PodDisruptionBudgets, Namespaces: openebs, Selector: functionLabel + "=" + functionName, Decide: collectBudget},
		},
		Watches: watches(),
		Permissions: []functions.Permission{
			cstor.Claims.Allow("patch"),
			cstor.Volumes.Allow("get", "create", "patch"),
			cstor.Replicas.Allow("get", "list", "watch", "create", "delete"),
			cstor.Pools.Allow("list", "watch"),
			cstor.Policies.Allow("get"),
			functions.Deployments.Allow("patch"),
			functions.PodDisruptionBudgets.Allow("create", "patch", "delete"),
			// OwnerReferencesPermissionEnforcement asks for this before it admits blockOwnerDeletion.
			cstor.Volumes.Allow("update").On("finalizers"),
		},
		Checks: s.checks(),
		CheckPermissions: []functions.Permission{
			functions.ValidatingWebhookConfigurations.Allow("get").Named(peerWebhook),
			functions.Deployments.Allow("list").In(openebs...), functions.ServiceAccounts.Allow("get").In(openebs...),
			cstor.Volumes.Allow("list").In(openebs...), cstor.Policies.Allow("list").In(openebs...),
		},
		Invariant:    checkWrite,
		OlderSchemas: true,
	}
	for i := range declared.Watches {
		declared.Watches[i].Namespaces = openebs
	}
	for i := range declared.Permissions {
		declared.Permissions[i].Namespaces = openebs
	}
	return declared, err
}
