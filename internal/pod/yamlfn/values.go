package yamlfn

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/internal/pod/expression"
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
		err = failure(template.Path, "the result is neither true nor false")
	}
	return holds, err
}

// timeOf returns nil if the template gives no time.
func timeOf(scope *expression.Scope, template *expression.Template) (*time.Time, error) {
	value, err := template.JSON(scope)
	if err != nil || value == nil {
		return nil, err
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if at, err := time.Parse(layout, fmt.Sprint(value)); err == nil {
			return &at, nil
		}
	}
	return nil, failure(template.Path, "%.80q is not a time such as 2030-01-31T08:00:00Z", fmt.Sprint(value))
}

// selectorOf takes a selector's text, a map of labels, or a map with matchLabels and matchExpressions.
func selectorOf(scope *expression.Scope, template *expression.Template) (selector labels.Selector, err error) {
	if template.IsMap() || template.Source() != "" {
		value, err := template.JSON(scope)
		if err != nil {
			return nil, err
		}
		if selector, err = selectorOfMap(value); err != nil {
			return nil, failure(template.Path, "%.300s", err.Error())
		}
		return selector, nil
	}
	text, err := template.Text(scope, func(result string, _ bool) (string, error) {
		if !labelText.MatchString(result) {
			return "", fmt.Errorf("%.80q cannot be a part of a label", result)
		}
		return result, nil
	})
	if err != nil {
		return nil, err
	}
	if text == "" {
		return nil, failure(template.Path, "write a selector as kubectl's -l takes it, such as team=web,tier!=test; {} selects every object")
	}
	if selector, err = labels.Parse(text); err != nil {
		return nil, failure(template.Path, "%.300s; write a selector as kubectl's -l takes it, such as team=web,tier!=test", err.Error())
	}
	return selector, nil
}

func selectorOfMap(value any) (labels.Selector, error) {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return nil, errors.New("one expression for a whole selector must give a map of labels; for one label, write key=${…}")
	}
	if fields["matchLabels"] == nil && fields["matchExpressions"] == nil {
		fields = map[string]any{"matchLabels": fields}
	}
	var selector metav1.LabelSelector
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(fields, &selector, true); err != nil {
		return nil, fmt.Errorf("%w; give each label's value as text, in quotes", err)
	}
	return metav1.LabelSelectorAsSelector(&selector)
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
