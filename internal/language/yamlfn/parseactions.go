package yamlfn

import (
	"regexp"

	"github.com/google/cel-go/cel"

	"github.com/clusterfn/clusterfn/internal/language/expression"
)

var reasonWord = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,63}$`)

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
	switch l.patch = patch.template(); {
	case l.patch == nil:
	case l.patch.Source() != "" && l.patch.Gives(cel.MapType(cel.DynType, cel.DynType)):
	case len(l.patch.Keys()) == 0:
		patch.refuse("this must be a merge patch: a map with the fields to set, as in {metadata: {labels: {team: web}}}")
	default:
		l.fail(checkPatch(patch.path, func(keys ...string) bool { return l.patch.Field(keys...) != nil }))
		l.checkTextMaps(l.patch, l.subjectKind)
	}
}

func (l *loader) readChild(entry field) {
	entry.keys("an object's fields, such as apiVersion, kind and metadata")
	c := &child{place: place{path: entry.path, kind: l.readKind(entry)}}
	entry.at("metadata").required("{name: settings}").only("name", "namespace", "labels", "annotations", "finalizers").at("name").required("settings")
	if entry.at("status").value != nil {
		entry.at("status").refuse("a child's status is its controller's to write; remove it")
	}
	if entry.at("when").value != nil {
		entry.at("when").refuse("a child takes no condition, and would be made whatever this says; put it in the function's own when")
	}
	if fields, isMap := entry.value.(map[string]any); isMap {
		delete(fields, "resource")
		delete(fields, "namespaced")
	}
	c.body = entry.template()
	c.namespace, c.name = c.body.Field("metadata", "namespace"), c.body.Field("metadata", "name")
	l.checkPlace(c.place)
	l.checkTextMaps(c.body, c.kind)
	l.children = append(l.children, c)
}

// checkTextMaps catches a label such as `enabled: true`, which YAML reads as a boolean.
func (l *loader) checkTextMaps(object *expression.Template, kind *kindName) {
	for _, path := range kind.textMaps() {
		entries := object.Field(path...)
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
		_, err := timeOf(constants(), l.deleteAt)
		l.fail(err)
	case l.deleteAt.Source() != "" && !l.deleteAt.Gives(cel.TimestampType, cel.StringType, cel.NullType):
		at.refuse("this must be a time; add a duration to timestamp(object.metadata.creationTimestamp)")
	}
}
