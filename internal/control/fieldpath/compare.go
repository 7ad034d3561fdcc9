package fieldpath

import (
	"maps"
	"slices"
)

// Overlap reports whether one path may lead to, or into, what the other does. The empty path is the whole object.
func Overlap(a, b string) bool { return Within(a, b) || Within(b, a) }

// Within reports whether a path may lead to, or into, what outer does.
func Within(path, outer string) bool {
	for outer != "" {
		if path == "" {
			return false
		}
		var key, outerKey string
		key, path = cutKey(path)
		outerKey, outer = cutKey(outer)
		if key != outerKey && key != Any && outerKey != Any {
			return false
		}
	}
	return true
}

// cutKey returns a path's first key, still escaped, and the rest.
func cutKey(path string) (key, rest string) {
	for i := range len(path) {
		if path[i] == '.' && (i == 0 || path[i-1] != '\\') {
			return path[:i], path[i+1:]
		}
	}
	return path, ""
}

// Values returns what an object has at a path.
func Values(object map[string]any, path string) (found []any) {
	var search func(value any, keys []string)
	search = func(value any, keys []string) {
		fields, _ := value.(map[string]any)
		items, _ := value.([]any)
		switch {
		case value == nil:
		case len(keys) == 0:
			found = append(found, value)
		case keys[0] != Any:
			search(fields[keys[0]], keys[1:])
		default:
			for _, key := range slices.Sorted(maps.Keys(fields)) {
				search(fields[key], keys[1:])
			}
			for _, item := range items {
				search(item, keys[1:])
			}
		}
	}
	search(object, Split(path))
	return found
}

// RewriteLeaves replaces each value that is neither a map nor a list, in a fixed order. A nil replacement removes a key.
func RewriteLeaves(object map[string]any, replace func(path string, old any) any) {
	var visit func(path string, value any) any
	visit = func(path string, value any) any {
		switch container := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(container)) {
				container[key] = visit(Below(path, key), container[key])
				if container[key] == nil {
					delete(container, key)
				}
			}
		case []any:
			for i, item := range container {
				container[i] = visit(Below(path, Any), item)
			}
		default:
			return replace(path, value)
		}
		return value
	}
	visit("", object)
}
