package expandtemplate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
)

// maxExamined bounds the doctor's reads and its output, for each rule.
const maxExamined = 50

// findStuck gives the doctor the warnings of the owners that lack a child of their own.
func (all rules) findStuck(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	for _, r := range all {
		lacking, count, err := all.lackingChild(ctx, view, r)
		if err != nil {
			return nil, err
		}
		for _, owner := range lacking {
			plan, err := all.decideFor(ctx, view, r, owner)
			if err != nil {
				return nil, err
			}
			for _, finding := range plan.Findings {
				findings = append(findings, finding.On(r.owner, owner))
			}
		}
		if count > 0 {
			findings = append(findings, functions.Note("ChildrenToCome", "Owners without their %s: %d. clusterfn plan expand-template says what each needs", r.child.Name, count))
		}
	}
	return findings, nil
}

func (all rules) lackingChild(ctx context.Context, view functions.View, r *rule) (first []*object, count int, err error) {
	served := map[types.UID]bool{}
	if err := each(ctx, view, r.child, functions.Query{}, func(child *object) {
		if controller := metav1.GetControllerOf(child); controller != nil && child.GetDeletionTimestamp() == nil {
			served[controller.UID] = true
		}
	}); err != nil {
		return nil, 0, err
	}
	err = each(ctx, view, r.owner, functions.Query{}, func(owner *object) {
		if !served[owner.GetUID()] && all.concerns(r, owner) {
			if count++; count <= maxExamined {
				first = append(first, owner)
			}
		}
	})
	return first, count, err
}

type relatives []*relative

// withoutSource returns, each once, the kinds that have no source. The doctor's own check of CRDs skips those.
func (all rules) withoutSource() (kinds relatives) {
	for _, r := range all {
		for _, k := range r.relatives() {
			if !k.hasSource() && !slices.ContainsFunc(kinds, func(other *relative) bool { return slices.Equal(other.versions(), k.versions()) }) {
				kinds = append(kinds, k)
			}
		}
	}
	return kinds
}

func (kinds relatives) findUnserved(ctx context.Context, view functions.View) (findings []functions.Finding, _ error) {
	for _, k := range kinds {
		// Any name will do: the read fails with ErrKindNotServed only if the kind itself is missing.
		if _, _, err := k.get(ctx, view, metav1.NamespaceDefault, "any"); errors.Is(err, functions.ErrKindNotServed) {
			findings = append(findings, functions.Warn("KindNotServed", "%v. Install the software that defines it, or add its version to the rule's otherVersions", err))
		} else if err != nil {
			return findings, err
		}
	}
	return findings, nil
}

// checkWrite is the invariant: even in a race, every write creates a complete child under some rule.
func (all rules) checkWrite(_ context.Context, _ functions.View, write functions.Write) error {
	child, err := parse(write.After)
	if err != nil {
		return err
	}
	if write.Before != nil || child == nil {
		return fmt.Errorf("%s existed already", write.Target)
	}
	if !slices.ContainsFunc(all, func(r *rule) bool { return r.child == write.Target.Kind && r.complete(child) }) {
		return fmt.Errorf("%s is not a complete child under any rule", write.Target)
	}
	return nil
}

func (r *rule) complete(child *object) bool {
	controller := metav1.GetControllerOf(child)
	return controller != nil && r.owner.Is(*controller) && controller.Name == child.GetName() &&
		len(child.GetOwnerReferences()) == 1 && len(child.GetFinalizers()) == 0 &&
		child.GetAnnotations()[clonedFromGroupKind] == r.template.GroupKind().String() &&
		!slices.ContainsFunc(r.values, func(v value) bool { return !v.optional && fieldPath{"metadata", v.section, v.key}.in(child) == nil })
}
