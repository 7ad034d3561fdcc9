package objects

import (
	"context"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// Fetch reads an object as a Tree. It returns nil if there is no such object.
func Fetch(ctx context.Context, client kube.Client, ref functions.Ref) (*Tree, error) {
	object, err := client.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	return Parse(object)
}

// ParseAs is Parse for an object that may have come from a list, without its apiVersion and kind.
func ParseAs(kind functions.Kind, object functions.Object) (*Tree, error) {
	tree, err := Parse(object)
	if tree != nil {
		tree.SetAPIVersion(kind.APIVersion)
		tree.SetKind(kind.Name)
	}
	return tree, err
}

// SetStatus patches the status subresource, unless the stored object already has that status. A create or an
// update drops the status of a kind that has the subresource.
func SetStatus(ctx context.Context, client kube.Client, ref functions.Ref, stored functions.Object, status any) error {
	tree, err := Parse(stored)
	if err != nil || status == nil || Lacks(tree.Object["status"], status, "") == "" {
		return err
	}
	body := JSON(&Tree{Object: map[string]any{"status": status}})
	_, err = client.Write(ctx, kube.Request{Verb: functions.VerbPatchStatus, Target: ref, Body: body})
	return err
}
