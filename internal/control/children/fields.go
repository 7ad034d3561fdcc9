package children

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

// ownership is a child's managedFields, as far as they concern its function.
type ownership struct {
	manager string
	kind    functions.Kind
	// ours are the fields that the function's manager has created or applied.
	ours *fieldpath.Set
	// intruding are the fields that other managers hold in the kind's exclusive places, and all those of the function's earlier name.
	intruding *fieldpath.Set
	// takenOver is false for a child that was made before the host kept children.
	takenOver bool
	// entries are the managedFields as they are, and without the intruding fields.
	entries, cleared []metav1.ManagedFieldsEntry
}

func readOwnership(live *metadata, manager string, kind functions.Kind, exclusive []string) (*ownership, error) {
	o := &ownership{manager: manager, kind: kind, ours: fieldpath.NewSet(), intruding: fieldpath.NewSet()}
	if live == nil {
		return o, nil
	}
	o.entries, o.takenOver = live.ManagedFields, metav1.HasAnnotation(live.ObjectMeta, marks.DigestAnnotation)
	earlier := predecessor(live, manager)
	for _, entry := range o.entries {
		if entry.FieldsV1 == nil || entry.Subresource == "status" {
			o.cleared = append(o.cleared, entry)
			continue
		}
		fields := fieldpath.NewSet()
		if err := fields.FromJSON(entry.FieldsV1.GetRawReader()); err != nil {
			return nil, err
		}
		if entry.Manager == manager {
			o.ours = o.ours.Union(fields)
		} else if earlier != "" && entry.Manager == earlier {
			o.intruding = o.intruding.Union(fields)
			continue
		} else if within := below(fields, exclusive); !within.Empty() {
			o.intruding = o.intruding.Union(within)
			rest := fields.Difference(within)
			if rest.Empty() {
				continue
			}
			entry.FieldsV1 = encode(rest)
		}
		o.cleared = append(o.cleared, entry)
	}
	return o, nil
}

// below returns the fields that are at or below one of the dot-separated places.
func below(fields *fieldpath.Set, places []string) *fieldpath.Set {
	found := fieldpath.NewSet()
	for _, place := range places {
		var prefix fieldpath.Path
		for name := range strings.SplitSeq(place, ".") {
			prefix = append(prefix, fieldpath.FieldNameElement(name))
		}
		for field := range fields.All() {
			if len(field) >= len(prefix) && field[:len(prefix)].Equals(prefix) {
				found.Insert(field.Copy())
			}
		}
	}
	return found
}

func encode(fields *fieldpath.Set) *metav1.FieldsV1 {
	text, _ := fields.ToJSON() // The set was decoded from JSON.
	encoded := &metav1.FieldsV1{}
	encoded.SetRawBytes(text)
	return encoded
}

// among returns those of an object's labels or annotations that the function's manager owns.
func (o *ownership) among(section string, all map[string]string) map[string]string {
	owned := maps.Clone(all)
	maps.DeleteFunc(owned, func(key, _ string) bool { return !o.has(section, key) })
	return owned
}

// has reports whether the function's manager owns a label or an annotation.
func (o *ownership) has(section, key string) bool {
	return o.ours.Has(fieldpath.MakePathOrDie("metadata", section, key))
}

// repairOf prepares an apply. An apply removes only fields that its manager has applied before. So these
// must pass to that manager first: what it created, what intrudes and, once, what the function wrote
// under the default manager before the host kept its children. Later writes under that name are other functions'.
func (o *ownership) repairOf(live functions.Object, wanted *unstructured.Unstructured) (Repair, error) {
	repair := Repair{manager: o.manager, before: contentOf(live)}
	if o.takenOver && o.intruding.Empty() && statesAll(wanted.Object, o.ours) {
		return repair, nil // The apply has nothing to remove.
	}
	const intruders = "intruders" // It exists only until the upgrade below.
	handed := &metadata{ObjectMeta: metav1.ObjectMeta{ManagedFields: slices.Clone(o.cleared)}}
	if !o.intruding.Empty() {
		handed.ManagedFields = append(handed.ManagedFields, metav1.ManagedFieldsEntry{
			Manager: intruders, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: o.kind.APIVersion, FieldsType: "FieldsV1", FieldsV1: encode(o.intruding),
		})
	}
	givers := []string{o.manager, intruders}
	if !o.takenOver {
		givers = append(givers, kube.DefaultFieldManager)
	}
	for _, earlier := range givers {
		if err := csaupgrade.UpgradeManagedFields(handed, sets.New(earlier), o.manager); err != nil {
			return Repair{}, err
		}
	}
	if reflect.DeepEqual(handed.ManagedFields, o.entries) {
		return repair, nil
	}
	var patch struct {
		Metadata struct {
			Annotations   map[string]*string          `json:"annotations,omitempty"`
			ManagedFields []metav1.ManagedFieldsEntry `json:"managedFields"`
		} `json:"metadata"`
	}
	patch.Metadata.ManagedFields = handed.ManagedFields
	if !o.intruding.Empty() {
		// Once we own the intruding fields, nothing shows that they are wrong. Removing the digest keeps
		// the child out of order, so that a crash between the two requests cannot lose the apply.
		patch.Metadata.Annotations = map[string]*string{marks.DigestAnnotation: nil}
	}
	var err error
	repair.handover, err = json.Marshal(patch)
	return repair, err
}

// statesAll reports whether a map or a list has each of some fields.
func statesAll(wanted any, fields *fieldpath.Set) bool {
	all := true
	fields.Members.Iterate(func(element fieldpath.PathElement) { all = all && entryOf(wanted, element) != nil })
	fields.Children.Iterate(func(element fieldpath.PathElement) {
		inside, _ := fields.Children.Get(element)
		all = all && statesAll(entryOf(wanted, element), inside)
	})
	return all
}

func entryOf(container any, element fieldpath.PathElement) any {
	if fields, isMap := container.(map[string]any); isMap && element.FieldName != nil {
		return fields[*element.FieldName]
	}
	items, _ := container.([]any)
	if i := slices.IndexFunc(items, func(item any) bool { return states(item, element) }); i >= 0 {
		return items[i]
	}
	return nil
}
