package yamlfn

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/clusterfn/clusterfn/config"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/text/nearest"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

const (
	paramsPrefix = "params."
	// paramSetting starts the name of a param's setting. So none of the host's, now or later, can have that name.
	paramSetting = "CLUSTERFN_PARAM_"
	// ownNamespace, as a default or an item of one, is the namespace in which the function is installed.
	ownNamespace = "${ownNamespace}"
)

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// Param is a named value that a setting can replace.
type Param struct {
	Name, Setting, About string
	// Default is written as the setting takes it.
	Default string
}

type param struct {
	Param
	// value is decoded JSON.
	value any
	// standing is empty unless the role or the watches follow from the param.
	standing standing
}

// Params returns the file's.
func (f *File) Params() (all []Param) {
	for _, p := range f.params {
		all = append(all, p.Param)
	}
	return all
}

func (l *loader) readParams(params field) {
	for _, name := range params.names() {
		entry := params.at(name)
		if _, isMap := entry.value.(map[string]any); !isMap {
			entry.refuse("give a param its default and a line about it, as in {default: 3, about: How many copies}")
		}
		stated := entry.only("default", "about").at("default").required("3")
		stated.value = stated.withOwnNamespace()
		p := &param{Param: Param{Name: name, Setting: paramSetting + strings.ToUpper(wordStart.ReplaceAllString(name, "${1}_$2"))}, value: stated.value}
		p.About, p.Default = entry.at("about").text(), settingText(stated.value)
		if items, isList := stated.value.([]any); isList && slices.ContainsFunc(items, isNotText) {
			stated.refuse("a param's list has only text; put each item in quotes, or use a map")
		}
		if slices.ContainsFunc(l.params, func(earlier *param) bool { return earlier.Setting == p.Setting }) {
			entry.refuse("another param has the setting %s too; rename one", p.Setting)
		}
		if text, isGiven := l.given[p.Setting]; isGiven && l.err == nil {
			p.value, l.err = settingValue(text, p.value)
		}
		l.params = append(l.params, p)
	}
}

func (f field) withOwnNamespace() any {
	switch value := f.value.(type) {
	case []any:
		for i, item := range value {
			value[i] = field{f.loader, f.path.Then(i), item}.withOwnNamespace()
		}
	case string:
		if value == ownNamespace {
			f.usesInstalledIn = true
			return f.installedIn
		} else if strings.Contains(value, "${") {
			f.refuse("the only expression in a default is %s, as all of a text; compute other values in let", ownNamespace)
		}
	}
	return f.value
}

func isNotText(value any) bool {
	_, isText := value.(string)
	return !isText
}

func settingText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case []any:
		texts := make([]string, len(value))
		for i, item := range value {
			texts[i] = fmt.Sprint(item)
		}
		return strings.Join(texts, ",")
	}
	return string(encoded(value))
}

// settingValue reads a setting as the type that its default has.
func settingValue(text string, like any) (any, error) {
	switch like.(type) {
	case string:
		return text, nil
	case bool:
		value, err := strconv.ParseBool(text)
		return value, curing(err, "use true or false")
	case int64:
		value, err := strconv.ParseInt(text, 10, 64)
		return value, curing(err, "use a whole number")
	case float64:
		value, err := strconv.ParseFloat(text, 64)
		if math.IsNaN(value) || math.IsInf(value, 0) {
			err = strconv.ErrRange
		}
		return value, curing(err, "use a number")
	case []any:
		if strings.HasPrefix(text, "[") {
			return nil, errors.New("write the items with commas between them, and no brackets")
		}
		var texts config.List
		items, err := []any{}, texts.Decode(text)
		for _, item := range texts {
			items = append(items, item)
		}
		return items, err
	}
	const cure = "use a map such as {cpu: 2, memory: 4Gi}"
	documents, err := yamlfile.Split("", []byte(text))
	if err != nil || len(documents) != 1 {
		return nil, errors.New(cure)
	}
	entries, err := functions.Decode[map[string]any](documents[0].JSON)
	if err != nil {
		return nil, errors.New(cure)
	}
	return *entries, nil
}

func curing(err error, cure string) error {
	if err != nil {
		return errors.New(cure)
	}
	return nil
}

func (f *File) paramOf(variable string) *param {
	if i := slices.IndexFunc(f.params, func(p *param) bool { return paramsPrefix+p.Name == variable }); i >= 0 {
		return f.params[i]
	}
	return nil
}

func (f *File) paramValue(variable string) (expression.Value, error) {
	if p := f.paramOf(variable); p != nil {
		return expression.Data(p.value), nil
	}
	return expression.Value{}, fmt.Errorf("there is no variable %s", variable)
}

// withParams returns the file as the settings' params make it. It is compiled again for any, since they can stand where the
// role follows from them.
func (f *File) withParams(from config.Settings, installedIn string) (_ *File, err error) {
	if f.usesInstalledIn && f.installedIn != installedIn {
		if f, err = parse(f.path, f.text, nil, installedIn); err != nil {
			return nil, err
		}
	}
	// Settings are declared by the fields of a struct, which is how charts and recordings learn of them.
	var fields []reflect.StructField
	var known []string
	for _, p := range f.params {
		tag := "roles:" + strconv.Quote(string(p.standing))
		if !strings.Contains(p.Default, "\n") {
			tag += " default:" + strconv.Quote(p.Default)
		}
		known = append(known, p.Setting)
		fields = append(fields, reflect.StructField{Name: strings.TrimPrefix(p.Setting, "CLUSTERFN_"), Type: reflect.TypeFor[string](), Tag: reflect.StructTag(tag)})
	}
	spec := reflect.New(reflect.StructOf(fields))
	if err := from.Decode(spec.Interface()); err != nil {
		return nil, err
	}
	for _, mistake := range from.Mistakes() {
		setting := mistake.Variable
		if !mistake.Ignored || !strings.HasPrefix(setting, paramSetting) {
			continue
		}
		if known == nil {
			return nil, fmt.Errorf("%s: the function has no params; remove the setting", setting)
		}
		return nil, fmt.Errorf("%s: the function has no such param; %s", setting, nearest.Cure(setting, known))
	}
	given := map[string]string{}
	for i, p := range f.params {
		if text := spec.Elem().Field(i).String(); from.Has(p.Setting) && text != p.Default {
			if _, err := settingValue(text, p.value); err != nil {
				return nil, fmt.Errorf("%s=%.80q: %w", p.Setting, text, err)
			}
			given[p.Setting] = text
		}
	}
	if maps.Equal(given, f.given) {
		return f, nil
	}
	file, err := parse(f.path, f.text, given, f.installedIn)
	if err != nil {
		return nil, fmt.Errorf("with %s: %w", strings.Join(slices.Sorted(maps.Keys(given)), " and "), err)
	}
	return file, nil
}
