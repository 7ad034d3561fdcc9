package expression

import (
	"path"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// use is a pod's use of a ConfigMap or a Secret. With no keys, it uses all.
type use struct {
	kind, name string
	keys       []string
	optional   bool
}

// usePlaces are the places at which a pod's spec has its containers given such an object, and the field with its name.
var usePlaces = []struct{ kind, path, nameField string }{
	{"ConfigMap", "volumes.*.configMap", "name"},
	{"ConfigMap", "volumes.*.projected.sources.*.configMap", "name"},
	{"ConfigMap", "containers.*.envFrom.*.configMapRef", "name"},
	{"ConfigMap", "containers.*.env.*.valueFrom.configMapKeyRef", "name"},
	{"ConfigMap", "initContainers.*.envFrom.*.configMapRef", "name"},
	{"ConfigMap", "initContainers.*.env.*.valueFrom.configMapKeyRef", "name"},
	{"Secret", "volumes.*.secret", "secretName"},
	{"Secret", "volumes.*.projected.sources.*.secret", "name"},
	{"Secret", "containers.*.envFrom.*.secretRef", "name"},
	{"Secret", "containers.*.env.*.valueFrom.secretKeyRef", "name"},
	{"Secret", "initContainers.*.envFrom.*.secretRef", "name"},
	{"Secret", "initContainers.*.env.*.valueFrom.secretKeyRef", "name"},
}

func (s *Scope) usesOf(podSpec ref.Val) (uses []use, _ error) {
	decoded, err := s.decoded(podSpec)
	spec, _ := decoded.(map[string]any)
	if err != nil {
		return nil, err
	} else if spec["containers"] == nil {
		return nil, safeError("this is not a pod's spec, such as object.spec.template.spec")
	}
	for _, place := range usePlaces {
		for _, found := range fieldpath.Values(spec, place.path) {
			fields, _ := found.(map[string]any)
			name, _ := fields[place.nameField].(string)
			next := use{kind: place.kind, name: name, optional: fields["optional"] == true}
			for _, key := range slices.Concat(fieldpath.Values(fields, "key"), fieldpath.Values(fields, "items.*.key")) {
				text, _ := key.(string)
				next.keys = append(next.keys, text)
			}
			if name != "" {
				uses = append(uses, next)
			}
		}
	}
	return uses, nil
}

func namesUsed(kind string) operation {
	return func(s *Scope, args []ref.Val) ref.Val {
		uses, err := s.usesOf(args[0])
		if err != nil {
			return types.WrapErr(err)
		}
		var names []string
		for _, u := range uses {
			if u.kind == kind {
				names = append(names, u.name)
			}
		}
		slices.Sort(names)
		return types.NewStringList(types.DefaultTypeAdapter, slices.Compact(names))
	}
}

// dataUsedBy gives what a pod's containers get from some objects: under Kind/name all of one's data, or under Kind/name/key
// one value. That is null while the object, or a key that the pod cannot start without, is missing.
func (s *Scope) dataUsedBy(args []ref.Val) ref.Val {
	uses, err := s.usesOf(args[0])
	if err != nil {
		return types.WrapErr(err)
	}
	objects, _ := args[1].(traits.Lister)
	dataOf := map[string]ref.Val{}
	for object := range items(objects) {
		name := path.Join(textOf(fieldOf(object, "kind")), textOf(fieldOf(fieldOf(object, "metadata"), "name")))
		parts := slices.DeleteFunc([]ref.Val{fieldOf(object, "data"), fieldOf(object, "binaryData")}, func(part ref.Val) bool { return part.Type() != types.MapType })
		dataOf[name] = s.merge(parts)
	}
	used := map[ref.Val]ref.Val{}
	for _, u := range uses {
		name := path.Join(u.kind, u.name)
		data, exists := dataOf[name]
		if !exists {
			data = types.NullValue
		}
		if u.keys == nil {
			used[types.String(name)] = data
		}
		for _, key := range u.keys {
			value := fieldOf(data, key)
			if value == types.NullValue && exists && u.optional {
				value = types.False
			}
			used[types.String(name+"/"+key)] = value
		}
	}
	s.hold(mapBytes + len(used)*2*itemBytes)
	return types.NewRefValMap(types.DefaultTypeAdapter, used)
}

// fieldOf returns null for a field that is missing, and for anything but a map.
func fieldOf(value ref.Val, key string) ref.Val {
	if fields, isMap := value.(traits.Mapper); isMap {
		if field, found := fields.Find(types.String(key)); found {
			return field
		}
	}
	return types.NullValue
}
