package yamlfn

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

const (
	// maxRounds is how many times in a row a patch may change its object.
	maxRounds = 8
	// maxSummarized is how many fields a change's summary names.
	maxSummarized = 3
)

var errNeverSettles = errors.New("each time that it is applied it would change the object again")

// identity are the fields that say which object it is, or that only the API server writes.
var identity = [][]string{
	{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}, {"metadata", "uid"}, {"metadata", "resourceVersion"},
	{"metadata", "generation"}, {"metadata", "creationTimestamp"}, {"metadata", "deletionTimestamp"}, {"metadata", "managedFields"},
}

func checkPatch(path expression.Path, has func(keys ...string) bool) error {
	for _, keys := range identity {
		if has(keys...) {
			return failure(path.Below(keys...), "a patch cannot change this field; remove it")
		}
	}
	return nil
}

// patchChanges returns the writes that the patch needs now.
func (e *evaluation) patchChanges() (changes []functions.Change, _ error) {
	if e.patch == nil {
		return nil, nil
	}
	patch, err := e.pendingPatch()
	if err != nil || len(patch) == 0 {
		return nil, err
	}
	if err := e.checkStatus(); err != nil {
		return nil, err
	}
	rest := maps.Clone(patch)
	delete(rest, "status")
	if len(rest) > 0 {
		changes = append(changes, e.patchChange(functions.VerbPatch, rest))
	}
	// The first write makes the second's guard stale, so the status waits until the rest has been tried.
	if status, found := patch["status"]; found && (len(rest) == 0 || e.view.Outcome(functions.VerbPatch, e.key).Tried) {
		changes = append(changes, e.patchChange(functions.VerbPatchStatus, map[string]any{"status": status}))
	}
	if e.patch.Computed() && !e.settles(patch) {
		return nil, &expression.FieldError{Path: e.patch.Path(), Cause: errNeverSettles}
	}
	return changes, nil
}

func (e *evaluation) patchChange(verb functions.Verb, patch map[string]any) functions.Change {
	fields := touched(e.patch, patch)
	summary := strings.Join(fields[:min(len(fields), maxSummarized)], ", ")
	if len(fields) > maxSummarized {
		summary += fmt.Sprintf(", and %d more", len(fields)-maxSummarized)
	}
	if verb == functions.VerbPatch {
		e.markPatch(patch)
	}
	return functions.Change{
		Verb: verb, Target: e.key, Body: encoded(patch), Summary: summary, Reason: "Patched",
		UID: e.subject.GetUID(), ResourceVersion: e.subject.GetResourceVersion(),
	}
}

// touched says what a patch does. It has only keys that the file spells out, since a computed one may be secret.
func touched(template *expression.Template, patch any) (fields []string) {
	changed, isMap := patch.(map[string]any)
	switch path := template.Path()[1:]; {
	case isMap && len(changed) > 0 && template.IsMap() && template.Field(expression.ReplaceMap) == nil:
		for _, key := range template.Keys() {
			if value, found := changed[key]; found {
				fields = append(fields, touched(template.Field(key), value)...)
			} else if _, folded := changed["data"]; folded && key == "stringData" {
				fields = append(fields, "set "+path.Then(key).String())
			}
		}
		return fields
	case len(path) == 0:
		return []string{"patch it"}
	case patch == nil:
		return []string{"remove " + path.String()}
	default:
		return []string{"set " + path.String()}
	}
}

// pendingPatch returns the part of the patch that would change the subject.
func (e *evaluation) pendingPatch() (map[string]any, error) {
	if applies, err := e.isTrue(e.patchWhen); !applies {
		return nil, err
	}
	e.patchComputed = true
	value, err := e.patch.JSON(e.scope)
	if err != nil {
		return nil, err
	}
	patch, isMap := value.(map[string]any)
	if !isMap && value != nil {
		return nil, failure(e.patch.Path(), "the result is not a map")
	}
	if err := e.mergeLists(e.patch, patch, e.subject.Object, ""); err != nil {
		return nil, err
	}
	if err := checkTextValues(e.patch.Path(), patch, e.subjectKind); err != nil {
		return nil, err
	}
	if plain, _ := patch["stringData"].(map[string]any); plain != nil && e.subjectKind.isSecret() {
		// The API server stores it as data, so only there can it be compared.
		for key, text := range plain {
			if text != nil {
				text = base64.StdEncoding.EncodeToString(fmt.Append(nil, text))
			}
			mapAt(patch, "data")[key] = text
		}
		delete(patch, "stringData")
	}
	patch = difference(e.patch, patch, e.subject.Object)
	has := func(keys ...string) bool { _, found, _ := unstructured.NestedFieldNoCopy(patch, keys...); return found }
	if has("status") && e.patch.Field("status") == nil {
		return nil, failure(e.patch.Path(), "the right to patch status needs that key written out in the file")
	}
	return patch, checkPatch(e.patch.Path(), has)
}

// difference drops from a merge patch what the object has already.
func difference(template *expression.Template, patch, object map[string]any) map[string]any {
	changed := map[string]any{}
	for key, wanted := range patch {
		fields, isMap := wanted.(map[string]any)
		stored, storedIsMap := object[key].(map[string]any)
		switch {
		case !isMap:
			if !sameValue(wanted, object[key]) {
				changed[key] = wanted
			}
		case len(fields) == 0 && !storedIsMap && template.Field(key).IsMap() && template.Field(key).Keys() == nil:
			changed[key] = wanted // A {} in the file means something, as in emptyDir: {}. One that was computed sets no field.
		default:
			if inside := difference(template.Field(key), fields, stored); len(inside) > 0 {
				changed[key] = inside
			}
		}
	}
	return changed
}

// encoded is for values that an expression has given or that were decoded, all of which can be JSON.
func encoded(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}

// settles tries the patch on a copy until it changes nothing more. A patch that counts or appends would otherwise
// write without end. Any error is left to the decision that meets it in earnest.
func (e *evaluation) settles(patch map[string]any) bool {
	computed := slices.Collect(maps.Keys(e.lets))
	for range maxRounds {
		patched, err := jsonpatch.MergePatch(encoded(e.subject.Object), encoded(patch))
		if err != nil {
			return true
		}
		if e.subject, err = e.hold(subjectVariable, patched); err != nil {
			return true
		}
		e.subject.SetResourceVersion(e.subject.GetResourceVersion() + "1")
		e.scope.Set(subjectVariable, expression.Data(e.subject.Object), computed...)
		if _, passed, _ := e.screen(); !passed {
			return true
		}
		if patch, err = e.pendingPatch(); err != nil || len(patch) == 0 {
			return true
		}
	}
	return false
}
