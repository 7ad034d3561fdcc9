package children

import (
	"cmp"
	"maps"

	"github.com/clusterfn/clusterfn/functions"
)

// fixedFields are those that an API server refuses to change in the kinds that hold nothing but what their function
// states, and so can be made again with no loss.
type fixedFields struct {
	Type       string            `json:"type"`
	Immutable  bool              `json:"immutable"`
	Data       map[string]string `json:"data"`
	BinaryData map[string]string `json:"binaryData"`
	RoleRef    struct {
		Kind string `json:"kind"`
		Name string `json:"name"`
	} `json:"roleRef"`
}

// immutableDifference names the field that no apply could bring to what is wanted, if there is one.
func immutableDifference(kind functions.Kind, wantedJSON, storedJSON functions.Object) string {
	isBinding := kind == functions.RoleBindings || kind == functions.ClusterRoleBindings
	if !isBinding && kind != functions.Secrets && kind != functions.ConfigMaps {
		return ""
	}
	wanted, _ := functions.Decode[fixedFields](wantedJSON)
	stored, _ := functions.Decode[fixedFields](storedJSON)
	switch {
	case wanted == nil || stored == nil: // The API server will say what is wrong with it.
		return ""
	case isBinding && wanted.RoleRef != stored.RoleRef && wanted.RoleRef.Name != "":
		return "role"
	case cmp.Or(wanted.Type, "Opaque") != cmp.Or(stored.Type, "Opaque"):
		return "type"
	case stored.Immutable && (!wanted.Immutable || !maps.Equal(wanted.Data, stored.Data) || !maps.Equal(wanted.BinaryData, stored.BinaryData)):
		return "content"
	}
	return ""
}

// replace plans the deletion of a child. The next decision finds it missing, and creates it.
func (f *Family) replace(steps *Steps, create functions.Change, live *metadata, field string) {
	kind := create.Target.Kind
	// A binding goes even if its successor is refused, since it grants what the function no longer does.
	if kind == functions.Secrets || kind == functions.ConfigMaps {
		steps.Replacements[create.Target] = create.Body
	}
	f.plan(steps, functions.Delete(kind, live, "replace "+kind.Name+" "+live.Name+", since its "+field+" cannot be changed").Announced("Replaced"))
}
