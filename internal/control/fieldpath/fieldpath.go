// Package fieldpath finds places in an object by a path of dot-separated keys, in which * is every entry and \. a dot.
package fieldpath

import (
	"maps"
	"slices"
	"strings"
)

// Any is the key that stands for every entry of a map, and every item of a list.
const Any = "*"

// Join returns the path of these keys.
func Join(keys ...string) string {
	escaped := make([]string, len(keys))
	for i, key := range keys {
		escaped[i] = strings.ReplaceAll(key, ".", `\.`)
	}
	return strings.Join(escaped, ".")
}

// Below returns the path of a key below another path.
func Below(path, key string) string {
	if path == "" {
		return Join(key)
	}
	return path + "." + Join(key)
}

// Split returns a path's keys. The empty path has none.
func Split(path string) []string {
	if path == "" {
		return nil
	}
	keys := strings.Split(strings.ReplaceAll(path, `\.`, "\x00"), ".")
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(key, "\x00", ".")
	}
	return keys
}

// Rewrite replaces each value at a path. A nil replacement removes a key.
func Rewrite(object map[string]any, path string, replace func(old any) any) {
	rewrite(object, Split(path), replace)
}

func rewrite(value any, path []string, replace func(any) any) any {
	if len(path) == 0 {
		return replace(value)
	}
	switch container := value.(type) {
	case map[string]any:
		keys := path[:1]
		if path[0] == Any {
			keys = slices.Sorted(maps.Keys(container)) // So that replace sees the values in a fixed order.
		}
		for _, key := range keys {
			if child, exists := container[key]; exists {
				if container[key] = rewrite(child, path[1:], replace); container[key] == nil {
					delete(container, key)
				}
			}
		}
	case []any:
		for i, child := range container {
			if path[0] == Any {
				container[i] = rewrite(child, path[1:], replace)
			}
		}
	}
	return value
}
