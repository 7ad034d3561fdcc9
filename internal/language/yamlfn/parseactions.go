package yamlfn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

var (
	reasonWord = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,63}$`)
	fieldNames = regexp.MustCompile(`^\w+(\.\w+)*$`)
)

func (l *loader) readHold(entry field) hold {
	entry.only("if", "reason", "message")
	h := hold{condition: entry.at("if").required("${object.metadata.name == 'default'}").condition()}
	if h.reason = entry.at("reason").required("Protected").text(); !reasonWord.MatchString(h.reason) {
		entry.at("reason").refuse("a reason is one CamelCase word, such as Protected; put a sentence in message")
	}
	if h.message = entry.at("message").required("Say the cause and the cure").template(); h.message.Source() == "" {
		l.checkText(h.message)
	}
	return h
}

func (l *loader) readPatch(patch field) {
	l.patchWhen = patch.take("when").condition()
	switch l.patch = patch.template(); {
	case l.patch == nil:
	case l.patch.Source() != "" && l.patch.Gives(cel.MapType(cel.DynType, cel.DynType)):
	case len(l.patch.Keys()) == 0:
		patch.refuse("this must be a merge patch: a map with the fields to set, as in {metadata: {labels: {team: web}}}")
	default:
		l.fail(checkPatch(patch.path, func(keys ...string) bool { return l.patch.Field(keys...) != nil }))
		for _, entry := range l.entriesOfFor {
			l.checkTextMaps(l.patch, entry.subjectKind)
		}
	}
}

func (l *loader) readChild(entry field) {
	entry.keys("an object's fields, such as apiVersion, kind and metadata")
	c := &child{place: place{path: entry.path, kind: l.readKind(entry)}}
	entry.at("metadata").required("{name: settings}").only("name", "namespace", "labels", "annotations", "finalizers").at("name").required("settings")
	if entry.at("status").value != nil {
		entry.at("status").refuse("a child's status is its controller's to write; remove it")
	}
	if entry.at("foreach").value != nil { // Otherwise its variable would get the blame.
		entry.at("foreach").refuse("there is no such field; did you mean forEach?")
	}
	entry.take("resource")
	entry.take("namespaced")
	if id := entry.take("id"); id.value != nil {
		l.identified[childrenPrefix+id.text()] = c
	}
	keep := entry.take("keep")
	if c.once = keep.value != nil; c.once && keep.text() != "once" {
		keep.refuse("write once, or remove the field for a child that is repaired and pruned")
	}
	l.readExact(c, entry.take("exact"), entry)
	outer := l.compiler
	l.readForEach(c, entry.take("forEach"))
	c.when = entry.take("when").condition()
	if c.adopt = entry.take("adopt").condition(); c.once && c.adopt != nil {
		entry.at("adopt").refuse("a child that is made once takes nothing over; remove adopt or keep")
	}
	entry.at("metadata").settle("name", ofName)
	entry.at("metadata").settle("namespace", ofNamespace)
	if c.kind.Kind == functions.RoleBindings || c.kind.Kind == functions.ClusterRoleBindings {
		entry.settle("roleRef", ofOther)
	}
	c.body, l.compiler = entry.template(), outer
	c.namespace, c.name = c.body.Field("metadata", "namespace"), c.body.Field("metadata", "name")
	l.checkPlace(c.place)
	l.checkTextMaps(c.body, c.kind)
	l.children = append(l.children, c)
}

func (l *loader) readExact(c *child, paths, entry field) {
	for _, item := range paths.items() {
		path := item.text()
		top, _, _ := strings.Cut(path, ".")
		switch {
		case c.once:
			item.refuse("a child that is made once is not repaired; remove exact or keep")
		case !fieldNames.MatchString(path) || entry.at(top).value == nil || slices.Contains([]string{"apiVersion", "kind", "metadata"}, top):
			item.refuse("name a field that the child has, such as spec or spec.ports, and not its metadata")
		}
		c.exact = append(c.exact, path)
	}
	slices.Sort(c.exact)
	// The host keeps all children of a kind in one way.
	if !c.once && entry.path[0] == "children" && slices.ContainsFunc(l.children, func(earlier *child) bool {
		return earlier.kind == c.kind && !earlier.once && !slices.Equal(earlier.exact, c.exact)
	}) {
		paths.refuse("an earlier %s has another exact; give all children of a kind the same", c.kind.Name)
	}
}

// readForEach leaves the loader with a compiler that knows the loop's variable.
func (l *loader) readForEach(c *child, loop field) {
	if loop.value == nil || l.err != nil {
		return
	}
	entries, _ := loop.value.(map[string]any)
	if len(entries) != 1 {
		loop.refuse("give one name with its list or map, as in forEach: {team: \"${teams}\"}")
		return
	}
	c.item = loop.keys("")[0]
	over := loop.at(c.item).required("${teams}")
	l.checkUnused(over, "", c.item)
	switch c.forEach = over.template(); {
	case l.err != nil:
	case c.forEach.Items() == nil && !c.forEach.IsMap() && (c.forEach.Source() == "" || !c.forEach.Gives(cel.ListType(cel.DynType), cel.MapType(cel.DynType, cel.DynType))):
		over.refuse("this must be a list or a map, or one expression that gives one")
	default:
		l.compiler, l.err = l.compiler.With(c.item)
	}
}

// checkTextMaps catches a label such as `enabled: true`, which YAML reads as a boolean.
func (l *loader) checkTextMaps(object *expression.Template, kind *kindName) {
	for _, path := range kind.textMaps() {
		entries := cmp.Or(object.Field(path...).Field(expression.ReplaceMap), object.Field(path...))
		if entries.Items() != nil || entries.Constant() != nil {
			l.failf(entries.Path(), "this must be a map; write key: value, with no dash")
		}
		for _, key := range entries.Keys() {
			l.checkText(entries.Field(key))
		}
	}
}

func (l *loader) readDeletion(at field) {
	switch l.deleteAt = at.template(); {
	case l.deleteAt == nil:
	case !l.deleteAt.Computed():
		_, err := timeOf(l.constants(), l.deleteAt)
		l.fail(err)
	case l.deleteAt.Source() != "" && !l.deleteAt.Gives(cel.TimestampType, cel.StringType, cel.NullType):
		at.refuse("this must be a time; add a duration to timestamp(object.metadata.creationTimestamp)")
	}
}
