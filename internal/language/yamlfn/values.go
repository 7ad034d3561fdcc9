package yamlfn

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/text/nearest"
)

// labelText is what a label's key or value can have. None of it is an operator of a selector.
var labelText = regexp.MustCompile(`^[A-Za-z0-9._/-]*$`)

// failure says that a field's value cannot be used. Its words must have nothing from a Secret's data.
func failure(path expression.Path, format string, args ...any) error {
	return &expression.FieldError{Path: path, Cause: fmt.Errorf(format, args...)}
}

func conditionOf(scope *expression.Scope, template *expression.Template) (bool, error) {
	value, err := template.JSON(scope)
	holds, isBool := value.(bool)
	if err == nil && !isBool {
		err = failure(template.Path(), "the result is neither true nor false")
	}
	return holds, err
}

const epochYear = 1970

// timeOf returns nil if the template gives no time.
func timeOf(scope *expression.Scope, template *expression.Template) (*time.Time, error) {
	value, err := template.JSON(scope)
	if err != nil || value == nil {
		return nil, err
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		at, err := time.Parse(layout, fmt.Sprint(value))
		if err != nil {
			continue
		}
		// Programs write an unset time as the year 1 or 1970, and a time to live may have been added to that.
		if at.Year() < epochYear || at.Year() == epochYear && len(template.Inputs()) > 0 {
			return nil, failure(template.Path(), "%.80q comes from a time that was never set; give null for that, or the object's creationTimestamp to delete it at once", value)
		}
		return &at, nil
	}
	return nil, failure(template.Path(), "%.80q is not a time such as 2030-01-31T08:00:00Z", fmt.Sprint(value))
}

// selectorOf takes a selector's text, a map of labels, or a map with matchLabels and matchExpressions.
func selectorOf(scope *expression.Scope, template *expression.Template) (selector labels.Selector, err error) {
	if template.IsMap() || template.Source() != "" {
		value, err := template.JSON(scope)
		if err != nil {
			return nil, err
		}
		if selector, err = selectorOfMap(value); err != nil {
			return nil, failure(template.Path(), "%.300s", err.Error())
		}
		return selector, nil
	}
	text, err := template.Text(scope, asLabelText)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return nil, failure(template.Path(), "write a selector as kubectl's -l takes it, such as team=web,tier!=test; {} selects every object")
	}
	if selector, err = labels.Parse(text); err != nil {
		return nil, failure(template.Path(), "%.300s; write a selector as kubectl's -l takes it, such as team=web,tier!=test", err.Error())
	}
	return selector, nil
}

func asLabelText(result string, _ bool) (string, error) {
	if !labelText.MatchString(result) {
		return "", fmt.Errorf("%.80q cannot be a part of a label", result)
	}
	return result, nil
}

func selectorOfMap(value any) (labels.Selector, error) {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return nil, errors.New("one expression for a whole selector must give a map of labels; for one label, write key=${…}")
	}
	_, hasLabels := fields["matchLabels"]
	_, hasExpressions := fields["matchExpressions"]
	if !hasLabels && !hasExpressions {
		fields = map[string]any{"matchLabels": fields}
	}
	if err := checkSelectorShape(fields); err != nil {
		return nil, err
	}
	var selector metav1.LabelSelector
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(fields, &selector, true); err != nil {
		return nil, fmt.Errorf("%w; give each label's value as text, in quotes", err)
	}
	return metav1.LabelSelectorAsSelector(&selector)
}

// checkSelectorShape finds the mistakes of indentation, which the conversion would read as a selector of something else.
func checkSelectorShape(fields map[string]any) error {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		switch {
		case key != "matchLabels" && key != "matchExpressions":
			return fmt.Errorf("%s is beside matchLabels or matchExpressions; indent it below one of them", key)
		case fields[key] == nil:
			return fmt.Errorf("%s has nothing in it; indent its entries below it, or remove it", key)
		}
	}
	entries, _ := fields["matchLabels"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		_, isText := entries[key].(string)
		if meant, near := nearest.Name(key, []string{"matchLabels", "matchExpressions"}); near && !isText {
			return fmt.Errorf("%s is no label; did you mean %s, at the top of the selector?", key, meant)
		}
		if entries[key] == nil {
			return fmt.Errorf("the label %s has no value; give it one, or write selector: %[1]s for any value", key)
		}
	}
	return nil
}

func checkNamespace(path expression.Path, namespace string) error {
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return failure(path, "%.80q cannot be the name of a namespace; use lower-case letters, digits and dashes", namespace)
	}
	return nil
}

func checkObjectName(path expression.Path, name string) error {
	if name == "" || len(name) > validation.DNS1123SubdomainMaxLength || len(content.IsPathSegmentName(name)) > 0 {
		return failure(path, "%.80q cannot be the name of an object; use 1 to 253 characters, with no / or %%", name)
	}
	return nil
}

// checkTextValues refuses a label, an annotation or an entry of data that is not text. A nil removes one.
func checkTextValues(path expression.Path, object map[string]any, kind *kindName) error {
	for _, keys := range kind.textMaps() {
		value, _, _ := unstructured.NestedFieldNoCopy(object, keys...)
		entries, isMap := value.(map[string]any)
		notText := func(entry any) bool { _, isText := entry.(string); return !isText && entry != nil }
		if !isMap && value != nil || slices.ContainsFunc(slices.Collect(maps.Values(entries)), notText) {
			return failure(path.Below(keys...), "this must be a map whose values are text; write ${string(…)} for a number or a boolean")
		}
	}
	return nil
}
