// Command listkeys writes the table of the lists that kubectl patch merges, from the tags of Kubernetes' Go types.
package main

import (
	"log"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

var stableVersion = regexp.MustCompile(`^v\d+$`)

// table has a line for each list: the kind, the path and the keys.
type table struct {
	lines []string
	kind  functions.Kind
	// within are the types that the walk is in. A CRD's schema contains itself.
	within []reflect.Type
}

func main() {
	t := &table{}
	for _, module := range schemas.Modules() {
		for gvk, goType := range module.AllKnownTypes() {
			t.kind = functions.Kind{APIVersion: gvk.GroupVersion().String(), Name: gvk.Kind}
			if _, isObject := goType.FieldByName("ObjectMeta"); isObject && stableVersion.MatchString(gvk.Version) && schemas.BuiltIn(t.kind) != nil {
				t.add(goType, "")
			}
		}
	}
	slices.Sort(t.lines)
	if err := os.WriteFile(os.Args[1], []byte(strings.Join(slices.Compact(t.lines), "\n")+"\n"), 0o600); err != nil {
		log.Fatal(err)
	}
}

func (t *table) add(goType reflect.Type, path string) {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	// An object's own metadata is the same in every kind, custom ones too, so the table leaves it out.
	if goType.Kind() != reflect.Struct || path == "metadata" || slices.Contains(t.within, goType) {
		return
	}
	t.within = append(t.within, goType)
	for field := range goType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "":
			t.add(field.Type, path)
		case field.Type.Kind() != reflect.Slice:
			t.add(field.Type, fieldpath.Below(path, name))
		case strings.Contains(field.Tag.Get("patchStrategy"), "merge"):
			t.addList(field, fieldpath.Below(path, name))
		}
	}
	t.within = t.within[:len(t.within)-1]
}

func (t *table) addList(field reflect.StructField, path string) {
	keys := strings.Fields(field.Tag.Get("patchMergeKey"))
	// The schema may have further keys, such as a port's protocol.
	if further := schemas.BuiltIn(t.kind).At(path).Keys(); len(keys) == 1 && slices.Contains(further, keys[0]) {
		keys = further
	}
	t.lines = append(t.lines, strings.Join(slices.Concat([]string{t.kind.GroupKind().String(), path}, keys), " "))
	t.add(field.Type.Elem(), fieldpath.Below(path, fieldpath.Any))
}
