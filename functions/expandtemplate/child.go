package expandtemplate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
)

// expand asks for the complete child, or warns of what is missing. A child is never updated, so an incomplete one would stay so.
func (r *rule) expand(ctx context.Context, view functions.View, owner *object) (functions.Plan, error) {
	name := r.referenceIn(owner).name
	template, err := get(ctx, view.Shared(), r.template.Ref(owner.GetNamespace(), name))
	if err != nil {
		return functions.Plan{}, err
	}
	if template == nil {
		return functions.Hold("TemplateMissing", "There is no %s %q, which %s names. Create it, or correct the reference", r.template.Name, name, r.reference), nil
	}
	child, flaw := r.copyOf(template)
	if flaw != "" {
		return functions.Hold("TemplateRefused", "In %s %q, %s. Correct the template", r.template.Name, name, flaw), nil
	}
	parent, parentRef, err := r.parentOf(ctx, view, owner)
	if err != nil {
		return functions.Plan{}, err
	}
	for _, v := range r.values {
		if finding := r.fill(child, v, owner, parent); finding != nil {
			held := functions.Plan{Findings: []functions.Finding{*finding}}
			if v.ofParent {
				held = r.parent.watching(held, parentRef, owner, view.Now())
			}
			return held, nil
		}
	}
	if cluster := owner.GetLabels()[clusterName]; cluster != "" {
		mark(child, "labels", clusterName, cluster)
	}
	mark(child, "annotations", clonedFromName, name)
	mark(child, "annotations", clonedFromGroupKind, r.template.GroupKind().String())
	child.SetName(owner.GetName())
	summary := fmt.Sprintf("make a %s from the template %s", r.child.Name, name)
	return functions.Keep(functions.Want(r.child, child, summary).Announced("Expanded")), nil
}

// copyOf copies spec.template, leaving out what would let the template's author choose the child's
// kind, name, namespace, owners, finalizers or status.
func (r *rule) copyOf(template *object) (child *object, flaw string) {
	// Cluster API's v1beta2 types drop an empty spec.template, so an absent one also means all defaults.
	written := fieldPath{"spec", "template"}.in(template)
	body, isMapping := written.(map[string]any)
	switch {
	case written == nil && r.requireTemplate:
		return nil, "spec.template is missing"
	case written != nil && !isMapping:
		return nil, "spec.template is not a mapping"
	}
	embedded := referenceFrom(body)
	if body["kind"] != nil && embedded.Kind != r.child.Name || body["apiVersion"] != nil && embedded.Group != r.child.Group() {
		return nil, fmt.Sprintf("spec.template has a kind or apiVersion of its own, and the rule allows only %s", r.child.GroupKind())
	}
	child = &object{Object: map[string]any{}}
	maps.Copy(child.Object, body)
	delete(child.Object, "metadata")
	for _, section := range []string{"labels", "annotations"} {
		entries, _, err := unstructured.NestedNullCoercingStringMap(body, "metadata", section)
		if err != nil {
			return nil, "spec.template.metadata." + section + " must map keys to text"
		}
		for key, entry := range entries {
			mark(child, section, key, entry)
		}
	}
	return child, ""
}

// parentOf returns nil unless the owner has an owner of the rule's parent kind, and it exists.
// The Ref is empty if the owner names none.
func (r *rule) parentOf(ctx context.Context, view functions.View, owner *object) (*object, functions.Ref, error) {
	owners := owner.GetOwnerReferences()
	i := slices.IndexFunc(owners, func(ref metav1.OwnerReference) bool { return r.parent != nil && r.parent.Is(ref) })
	if i < 0 {
		return nil, functions.Ref{}, nil
	}
	parent, at, err := r.parent.get(ctx, view, owner.GetNamespace(), owners[i].Name)
	if parent == nil || parent.GetUID() != owners[i].UID {
		return nil, at, err
	}
	return parent, at, nil
}

// fill gives the child one value, or returns why it cannot.
func (r *rule) fill(child *object, v value, owner, parent *object) *functions.Finding {
	source, kind, found := owner, r.owner, ""
	if v.ofParent {
		source, kind = parent, r.parent.Kind
	}
	if source != nil {
		found = text(v.field.in(source))
	}
	if v.cutAt != "" {
		found, _, _ = strings.Cut(found, v.cutAt)
	}
	need := fmt.Sprintf("The %s needs the %s %s", r.child.Name, strings.TrimSuffix(v.section, "s"), v.key)
	switch {
	case found == "" && v.optional:
	case source == nil:
		return new(functions.Warn("ParentMissing", "%s from the %s that owns this %s, and none does yet. If that lasts, check metadata.ownerReferences", need, kind.Name, r.owner.Name))
	case found == "":
		return new(functions.Warn("ValueMissing", "%s from %s of %s %q, which has no value there. Set it", need, v.field, kind.Name, source.GetName()))
	case v.section == "labels" && len(validation.IsValidLabelValue(found)) > 0:
		return new(functions.Warn("ValueRefused", "%s from %s of %s %q, which cannot be a label's value. "+
			"Keep it to 63 letters, digits and inner '-', '_' or '.', or make it an annotation in the rule", need, v.field, kind.Name, source.GetName()))
	default:
		mark(child, v.section, v.key, found)
	}
	return nil
}

// mark sets a label or an annotation. It cannot fail, since only this code makes the child's metadata.
func mark(child *object, section, key, entry string) {
	_ = unstructured.SetNestedField(child.Object, entry, "metadata", section, key)
}
