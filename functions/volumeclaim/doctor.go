package volumeclaim

import (
	"cmp"
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const (
	componentLabel = "openebs.io/component-name"
	peerWebhook    = "openebs-cstor-validation-webhook"
)

func (s settings) checks() []functions.Check {
	return []functions.Check{
		{Name: "cvc-operator is stopped", Run: s.checkPeer},
		{Name: "cStor's webhook is served or gone", Run: s.checkWebhook},
		{Name: "targets have a ServiceAccount", Run: s.checkAccount},
		{Name: "claims are in order", Run: s.checkClaims},
		{Name: "claims, volumes and policies can be read", Run: s.checkReadable},
		{Name: "no pool is under two budgets", Run: s.checkBudgets},
	}
}

func (s settings) component(ctx context.Context, view functions.View, name string) ([]*appsv1.Deployment, error) {
	return functions.List[appsv1.Deployment](ctx, view, labelled(functions.Deployments, s.OpenebsNamespace, labels.Set{componentLabel: name}))
}

func (s settings) checkPeer(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	peers, err := s.component(ctx, view, "cvc-operator")
	for _, peer := range peers {
		if peer.Spec.Replicas == nil || *peer.Spec.Replicas > 0 || peer.Status.Replicas > 0 {
			findings = append(findings, functions.Warn("PeerRunning", "cvc-operator chooses pools of its own, so together the two can make too many replicas. "+
				"Stop it, which also ends cStor backup and restore: kubectl -n %s scale deployment %s --replicas=0", peer.Namespace, peer.Name))
		}
	}
	return findings, err
}

func (s settings) checkWebhook(ctx context.Context, view functions.View) ([]functions.Finding, error) {
	if webhook, err := view.Get(ctx, functions.ValidatingWebhookConfigurations.Ref("", peerWebhook)); webhook == nil {
		return nil, err
	}
	servers, err := s.component(ctx, view, "cstor-admission-webhook")
	if err != nil || slices.ContainsFunc(servers, func(server *appsv1.Deployment) bool { return server.Status.ReadyReplicas > 0 }) {
		return nil, err
	}
	return []functions.Finding{functions.Warn("WebhookUnserved", "No cStor admission server is ready in %s, so its webhook refuses every write to a claim. "+
		"Start the server, or run: kubectl delete validatingwebhookconfiguration %s", s.OpenebsNamespace, peerWebhook)}, nil
}

func (s settings) checkAccount(ctx context.Context, view functions.View) ([]functions.Finding, error) {
	if account, err := view.Get(ctx, functions.ServiceAccounts.Ref(s.OpenebsNamespace, s.TargetServiceAccount)); account != nil || err != nil {
		return nil, err
	}
	return []functions.Finding{functions.Warn("AccountMissing", "There is no ServiceAccount %s in %s, so no new target can start. "+
		"Set CLUSTERFN_TARGET_SERVICE_ACCOUNT to the one that cvc-operator runs as", s.TargetServiceAccount, s.OpenebsNamespace)}, nil
}

func (s settings) checkClaims(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	claims, claimsErr := functions.List[cstor.Outline](ctx, view, functions.Query{Kind: cstor.Claims, Namespace: s.OpenebsNamespace})
	replicas, err := functions.List[metav1.PartialObjectMetadata](ctx, view, functions.Query{Kind: cstor.Replicas, Namespace: s.OpenebsNamespace})
	if err := cmp.Or(claimsErr, err); err != nil {
		return nil, err
	}
	holding := map[string][]string{}
	for _, replica := range replicas {
		if volume := replica.Labels[cstor.VolumeLabel]; replica.DeletionTimestamp == nil {
			holding[volume] = append(holding[volume], replica.Labels[cstor.PoolNameLabel])
		}
	}
	finalizers := 0
	for _, claim := range claims {
		held := slices.Contains(claim.Finalizers, cstor.ClaimFinalizer)
		if held {
			finalizers++
		}
		switch unlisted := without(holding[claim.Name], slices.Concat(claim.Status.Pools, claim.Spec.Policy.Pools.Names())); {
		case claim.DeletionTimestamp != nil && held:
			findings = append(findings, functions.Warn("ClaimNotReleased", "Claim %s is deleted, but still has the finalizer %s. "+
				"Resume the function, or remove the finalizer by hand", claim.Name, cstor.ClaimFinalizer))
		case claim.DeletionTimestamp != nil:
		case !s.serves(claim):
			findings = append(findings, functions.Warn("VersionMismatch", "Claim %s is at version %q, not %s, and is left alone. "+
				"Upgrade it with cvc-operator, or correct CLUSTERFN_OPENEBS_VERSION", claim.Name, claim.Version.Status.Current, s.OpenebsVersion))
		case claim.Status.Phase == cstor.Pending:
			findings = append(findings, functions.Note("ClaimPending", "Claim %s is Pending. To see why: kubectl -n %s describe cstorvolumeconfig %[1]s", claim.Name, claim.Namespace))
		case isCancelling(claim):
			findings = append(findings, functions.Note("ScalingBeingCancelled", "The pool list of claim %s is being put back. Let the function finish", claim.Name))
		case len(unlisted) > 0:
			findings = append(findings, functions.Warn("ReplicaUnlisted", "Claim %s does not list its replicas on %s. "+
				"Delete each whose replicaid is not among the CStorVolume's knownReplicas", claim.Name, spelled(unlisted)))
		}
	}
	if finalizers > 0 {
		findings = append(findings, functions.Note("FinalizersHeld", "Claims that only this function or cvc-operator can release: %d", finalizers))
	}
	return findings, nil
}

func (s settings) checkReadable(ctx context.Context, view functions.View) ([]functions.Finding, error) {
	claims, claimsErr := findUnreadable[cstor.Claim](ctx, view, cstor.Claims, s.OpenebsNamespace)
	volumes, volumesErr := findUnreadable[cstor.Volume](ctx, view, cstor.Volumes, s.OpenebsNamespace)
	policies, err := findUnreadable[cstor.Policy](ctx, view, cstor.Policies, s.OpenebsNamespace)
	return slices.Concat(claims, volumes, policies), cmp.Or(claimsErr, volumesErr, err)
}

func findUnreadable[T any](ctx context.Context, view functions.View, kind functions.Kind, namespace string) (findings []functions.Finding, _ error) {
	for object, err := range view.List(ctx, functions.Query{Kind: kind, Namespace: namespace}) {
		if err != nil {
			return nil, err
		}
		named, err := functions.Decode[metav1.PartialObjectMetadata](object)
		if err != nil {
			return nil, err
		}
		if _, err := decode[T](kind.Ref(namespace, named.Name), object); err != nil {
			findings = append(findings, functions.Warn("Unreadable", "%v. Correct that value", err))
		}
	}
	return findings, nil
}

func (s settings) checkBudgets(ctx context.Context, view functions.View) ([]functions.Finding, error) {
	all, err := functions.List[budget](ctx, view, functions.Query{Kind: functions.PodDisruptionBudgets, Namespace: s.OpenebsNamespace})
	cover := map[string]int{}
	for _, b := range all {
		for _, pool := range guardedPools(b) {
			cover[pool]++
		}
	}
	if maps.DeleteFunc(cover, func(_ string, count int) bool { return count < 2 }); len(cover) == 0 {
		return nil, err
	}
	return []functions.Finding{functions.Note("BudgetsOverlap", "Kubernetes evicts no pod that is under two budgets, so a drain stops at the pods of %s. "+
		"Delete such a pod by hand while its volumes are Healthy", spelled(slices.Sorted(maps.Keys(cover))))}, err
}
