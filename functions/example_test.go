package functions_test

import (
	"context"
	"fmt"
	"iter"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// A patch is the difference that an edit makes, under the resourceVersion that was read.
func ExamplePatch() {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n1", ResourceVersion: "7"}}
	cordon := func(node *corev1.Node) { node.Spec.Unschedulable = true }

	change := functions.Patch(functions.Nodes, node, "cordon", cordon)
	fmt.Println(change.Target, change.ResourceVersion, string(change.Body))

	// The host drops a patch that changes nothing, so a decision need not check first.
	cordon(node)
	fmt.Println(functions.Patch(functions.Nodes, node, "cordon", cordon).Empty())
	// Output:
	// Node/n1 7 {"spec":{"unschedulable":true}}
	// true
}

// A decision states the children that should exist. The host prunes any other that it made for the key.
func ExampleKeep() {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "settings"}, Data: map[string]string{"tier": "gold"}}
	disk := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "data"}}

	plan := functions.Keep(
		functions.Want(functions.ConfigMaps, settings, "set the tier"),
		functions.Want(functions.PersistentVolumeClaims, disk, "claim a disk").With(functions.NeverPruned),
		functions.Leave(functions.Secrets.Ref("shop", "login")), // Its source is missing for now.
	)
	for _, child := range plan.Children.Wanted {
		fmt.Printf("%s written=%t lifetime=%q\n", child.Target, child.Body != nil, child.Lifetime)
	}
	// Output:
	// ConfigMap/shop/settings written=true lifetime=""
	// PersistentVolumeClaim/shop/data written=true lifetime="never-pruned"
	// Secret/shop/login written=false lifetime=""
}

// The pod is evicted because of what the Node says, so the host reads the Node again before it evicts.
func ExamplePlan_RestingOn() {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "n1", ResourceVersion: "7"}, Spec: corev1.NodeSpec{Unschedulable: true}}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "cart", UID: "1"}}

	plan := functions.Do(functions.Evict(pod, "its node is cordoned")).RestingOn(functions.Nodes, node)
	fmt.Println(plan.Changes[0].Verb, plan.Changes[0].Target, "rests on", plan.Premises)
	// Output: evict Pod/shop/cart rests on [{Node/n1 7}]
}

// A hold writes nothing and prunes nothing. Its finding becomes one Warning Event.
func ExampleHold() {
	plan := functions.Hold("SourceMissing", "There is no %s. Create it", functions.Secrets.Ref("infra", "regcred"))
	fmt.Println(plan.Findings[0].Reason+":", plan.Findings[0].Message)
	// Output: SourceMissing: There is no Secret/infra/regcred. Create it
}

// An event about a child goes to its owner. In Resource mode the event has the child, so no read is needed.
func ExampleToOwner() {
	watch := functions.Watch{Kind: functions.Jobs, WithObject: true, Route: functions.ToOwner(functions.CronJobs)}

	keys, err := watch.Route(context.Background(), nil, functions.Hint{
		Ref:    functions.Jobs.Ref("shop", "backup-1"),
		Object: functions.Object(`{"metadata": {"ownerReferences": [{"apiVersion": "batch/v1", "kind": "CronJob", "name": "backup"}]}}`),
	})
	fmt.Println(keys, err)
	// Output: [CronJob/shop/backup] <nil>
}

// An event about a ServiceAccount goes to the pods in its namespace that run under it.
func ExampleToReferrers() {
	route := functions.ToReferrers(functions.Query{Kind: functions.Pods}, func(pod *corev1.Pod, account functions.Ref) bool {
		return pod.Spec.ServiceAccountName == account.Name
	})

	view := listing{objects: []string{
		`{"metadata": {"namespace": "shop", "name": "cart"}, "spec": {"serviceAccountName": "runner"}}`,
		`{"metadata": {"namespace": "shop", "name": "mail"}, "spec": {"serviceAccountName": "default"}}`,
	}}
	fmt.Println(route(context.Background(), view, functions.Hint{Ref: functions.ServiceAccounts.Ref("shop", "runner")}))
	// Output: [Pod/shop/cart] <nil>
}

// listing stands in for the host's view, and answers every list alike.
type listing struct {
	functions.View
	objects []string
}

func (l listing) List(context.Context, functions.Query) iter.Seq2[functions.Object, error] {
	return func(yield func(functions.Object, error) bool) {
		for _, object := range l.objects {
			if !yield(functions.Object(object), nil) {
				return
			}
		}
	}
}
