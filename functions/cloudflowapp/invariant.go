package cloudflowapp

import (
	"context"
	"fmt"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// checkWrite is the invariant: even in a race, no write touches an object that is not Cloudflow's, takes a
// child from its owner, or deletes a topic's record.
func checkWrite(_ context.Context, _ functions.View, write functions.Write) error {
	before, err := functions.Decode[metadata](write.Before)
	if err != nil {
		return err
	}
	after, err := functions.Decode[metadata](write.After)
	if err != nil {
		return err
	}
	var allowed bool
	switch write.Target.Kind {
	case applications:
		allowed = before != nil && after != nil && before.Generation == after.Generation
	case functions.ConfigMaps:
		allowed = after != nil && (before == nil || before.Labels[managedByLabel] == manager || before.Annotations[applicationNote] != "")
	case functions.Roles, functions.RoleBindings:
		allowed = ownedOrAbsent(before) && ownedOrAbsent(after)
	case functions.Deployments, functions.Services:
		allowed = ownedOrAbsent(before) && ownedOrAbsent(after) &&
			(before == nil || after == nil || reflect.DeepEqual(metav1.GetControllerOf(before), metav1.GetControllerOf(after)))
	}
	if !allowed {
		return fmt.Errorf("%s is not the function's to change in that way", write.Target)
	}
	return nil
}

func ownedOrAbsent(object *metadata) bool {
	return object == nil || ownedByApplication(object)
}
