package cloudflowapp

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// stall is one cause for which Deployments cannot create their pods.
type stall struct {
	// identity is the same for all messages that differ only in names of pods and in numbers.
	identity, cause string
	streamlets      []string
}

// explainStalls makes one problem of each cause, however many streamlets it stops.
func (d *decision) explainStalls(ctx context.Context) error {
	var stalls []stall
	for _, streamlet := range d.app.Spec.Deployments {
		live := d.deployments[workloadName(streamlet.Name)]
		if streamlet.Runtime != akka || live == nil || live.DeletionTimestamp != nil || !metav1.IsControlledBy(live, d.app) {
			continue
		}
		message := creationFailure(live)
		if message == "" {
			continue
		}
		private, err := d.privateValues(ctx, live)
		if err != nil {
			return err
		}
		message = denialsWords.ReplaceAllString(message, "$1, in words that kubectl describe deployment shows")
		cause := quote(refusedObject.ReplaceAllString(message, ""), private)
		identity := identityOf(cause, live.Name)
		i := slices.IndexFunc(stalls, func(s stall) bool { return s.identity == identity })
		if i < 0 {
			i, stalls = len(stalls), append(stalls, stall{identity: identity, cause: cause})
		}
		stalls[i].streamlets = append(stalls[i].streamlets, streamletName(streamlet))
	}
	for _, s := range stalls {
		who := "Streamlet"
		if len(s.streamlets) > 1 {
			who = "Streamlets"
		}
		d.problems = append(d.problems, functions.Warn("PodsNotCreated", "%s %s: Kubernetes cannot create the pods: %s; remove that cause, and it tries again by itself",
			who, strings.Join(firstFew(s.streamlets), ", "), s.cause).Once(s.identity))
	}
	return nil
}

// creationFailure returns the Deployment's own words on why it cannot create a pod or a ReplicaSet, if any.
func creationFailure(deployment *appsv1.Deployment) string {
	for _, c := range deployment.Status.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue && c.Reason != "FailedDelete" ||
			c.Type == appsv1.DeploymentProgressing && c.Status == corev1.ConditionFalse && c.Reason == "ReplicaSetCreateError" {
			return c.Message
		}
	}
	return ""
}

// refusedObject matches the start of a refusal, which is cut off: the name in it is generated anew for
// each attempt, and no object has it.
var refusedObject = regexp.MustCompile(`^(Failed to create new replica set "[^"]*": )?([a-z.]+ "[^"]*" is forbidden: )?`)

// denialsWords matches what a webhook or a policy says. Unlike Kubernetes, those may quote a value in any encoding, where
// no search would find it.
var denialsWords = regexp.MustCompile(`(?s)( denied (?:the )?request): .*`)

// identityOf strips from a cause what varies between attempts: numbers, and generated pod and ReplicaSet names.
func identityOf(cause, deployment string) string {
	// A pod's name starts with as much of its Deployment's as leaves room for two random suffixes.
	const keptOfName = 40
	words := slices.DeleteFunc(strings.FieldsFunc(cause, func(r rune) bool { return !inWord(r) }), func(word string) bool {
		return strings.HasPrefix(word, cut(deployment, keptOfName)) || unicode.IsDigit(rune(word[0]))
	})
	return strings.Join(words, " ")
}
