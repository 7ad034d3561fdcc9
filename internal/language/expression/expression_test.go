package expression_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

const password = "hunter2hunter2"

var friday = time.Date(2026, time.March, 27, 19, 0, 0, 0, time.UTC)

var variables = map[string]string{
	"object": `{"metadata": {"name": "web", "labels": {"c": "3", "a": "1", "b": "2", "d": "4"}}, "replicas": 3, "text": "${1+1}: {a}", "none": null,
"pod": {"containers": [{"envFrom": [{"configMapRef": {"name": "all"}}], "env": [{"valueFrom": {"configMapKeyRef": {"name": "some", "key": "c", "optional": true}}}]}],
  "volumes": [{"secret": {"secretName": "keys"}}, {"projected": {"sources": [{"configMap": {"name": "some", "items": [{"key": "a"}, {"key": "b"}]}}]}}]}}`,
	"secret": `{"metadata": {"name": "keys"}, "type": "Opaque", "data": {"password": "` + password + `"}}`,
	"big":    `"` + strings.Repeat("x", 500_000) + `"`,
}

func flowOf(name string) *expression.Flow {
	if name == "secrets" {
		return expression.Objects(name)
	}
	return expression.Object(name)
}

// isSecret is true for a Secret's data, and for all of one.
func isSecret(input expression.Input) bool {
	inData := fieldpath.Within(input.Path, "data") || input.Path == "" && input.Extent > expression.Outline
	return strings.HasPrefix(input.Variable, "secret") && inData
}

func compile(value any) (*expression.Template, error) {
	compiler, err := expression.NewCompiler([]string{"object", "secret", "secrets", "big"})
	if err != nil {
		return nil, err
	}
	template, err := compiler.Compile(expression.Path{"field"}, value)
	if err != nil {
		return nil, err
	}
	return template, (&expression.Tracer{Variable: flowOf}).Trace(template)
}

func newScope(ctx context.Context, gate expression.Gate) *expression.Scope {
	scope := expression.NewScope(ctx, gate, func(name string) (expression.Value, error) {
		decoded, err := functions.Decode[any]([]byte(variables[name]))
		if err != nil {
			return expression.Value{}, err
		}
		return expression.Data(*decoded), nil
	})
	scope.Secret, scope.Now = isSecret, friday
	return scope
}

func evaluate(ctx context.Context, value any) (string, error) {
	template, err := compile(value)
	if err != nil {
		return "", err
	}
	scope := newScope(ctx, expression.NewGate())
	defer scope.Close()
	result, err := template.JSON(scope)
	encoded, _ := json.Marshal(result)
	return string(encoded), err
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{ //nolint:gosec // No credential is among these.
		"${object.replicas + 1}":        `4`,
		"${object.replicas + 1}\n":      `4`,
		"${object.replicas} pods":       `"3 pods"`,
		"${object.text}":                `"${1+1}: {a}"`,
		"$${HOME} ${'}'} ${{'a': [1]}}": `"${HOME} } {\"a\":[1]}"`,
		"${[true ? 'a' : null, true ? null : 'b', true ? optional.none() : 'c']}": `["a",null]`,
		"${optional.of(1).optMap(x, x + 1).orValue(0)}":                           `2`,
		"${[?object.?absent, 1]}":                                                 `[1]`,
		"${{'a': object.?absent, 'b': null}}":                                     `{"b":null}`,
		"${object.metadata.labels.map(k, k)}":                                     `["a","b","c","d"]`,
		"${base64.decode('aGk=')}":                                                `"aGk="`,
		"${base64.decode('aGk=')}!":                                               `"hi!"`,
		"${[3, 1, 2].max()} ${'A'.lowerAscii()}":                                  `"3 a"`,
		"${sha256('abc').substring(0, 8)}":                                        `"ba7816bf"`,

		"${[duration('1w2d12h'), duration('-1.5d'), duration('90m')]}":                                                   `["228h0m0s","-36h0m0s","1h30m0s"]`,
		"${quantity('1Gi').add(quantity('512Mi'))}":                                                                      `"1536Mi"`,
		"${quantity('100m').isLessThan(quantity('1'))}":                                                                  `true`,
		"${url('https://a.example:8443/b?c=d').getPort()} ${url('https://a.example/b')}":                                 `"8443 https://a.example/b"`,
		"${cidr('10.0.0.0/8').containsIP('10.1.2.3')} ${ip('::1')} ${cidr('10.1.2.3/8').masked()}":                       `"true ::1 10.0.0.0/8"`,
		"${semver('1.10.0').isGreaterThan(semver('v1.9', true))} ${semver('1.2.3')}":                                     `"true 1.2.3"`,
		"${'web-1'.matches('^' + object.metadata.name)}":                                                                 `true`,
		"${['a1b22'.find('[0-9]+'), 'a1b22'.findAll('[0-9]+'), 'a1b22'.findAll('[0-9]+', 1)]}":                           `["1",["1","22"],["1"]]`,
		"${'a:1'.replaceMatches('(.):(.)', '$2$1')}":                                                                     `"1a"`,
		"${object.metadata.labels.merge({'a': 'x', 'e': 'y'}).omit(['b']).pick(['a', 'b', 'e'])}":                        `{"a":"x","e":"y"}`,
		"${['a=1,!z', {'a': '2'}, {'matchLabels': {'b': '2'}}, {}, null].map(s, selects(s, object.metadata.labels))}":    `[true,false,true,true,false]`,
		"${fromYAML('a: [1, x]').a[0] + fromJSON('[2]')[0]}":                                                             `3`,
		"${[toJSON('a'), toYAML({'b': ['on'], 'a': 1})]}":                                                                `["\"a\"","a: 1\nb:\n- \"on\"\n"]`,
		"${[configMapsOf(object.pod), secretsOf(object.pod)]}":                                                           `[["all","some"],["keys"]]`,
		"${dataUsedBy(object.pod, [{'kind': 'ConfigMap', 'metadata': {'name': 'some'}, 'data': {'a': '1', 'z': '2'}}])}": `{"ConfigMap/all":null,"ConfigMap/some/a":"1","ConfigMap/some/b":null,"ConfigMap/some/c":false,"Secret/keys":null}`,

		"${sha256({'a': 1, 'b': 2}) == sha256({'b': 2, 'a': 1})}":    `true`,
		"${timestamp('2026-01-01T01:00:00+01:00') + duration('1h')}": `"2026-01-01T01:00:00Z"`,
	} {
		for range 5 { // Go orders a map differently each time.
			if got, err := evaluate(t.Context(), text); got != want || err != nil {
				t.Fatalf("%s gives %s, %v; want %s", text, got, err, want)
			}
		}
	}
}

// Berlin's clocks go forward on the Sunday after.
func TestAClockNotesWhenItsAnswerTurns(t *testing.T) {
	for source, want := range map[string]string{
		"within('Mon-Fri 07:30-20:30 Europe/Berlin')":                                          "true until Fri 19:30",
		"within('mon-thu 07:30-20:30 Europe/Berlin')":                                          "false until Mon 05:30",
		"within('Sat-Mon,Wed 22:00-06:00 UTC, Fri 18:00-24:00 UTC')":                           "true until Sat 00:00",
		"within('00:00-24:00')":                                                                "true until Mon 00:00", // The zero time.
		"after(timestamp('2026-03-27T19:00:00Z'))":                                             "true until Mon 00:00",
		"after(timestamp('2026-03-29T01:00:00Z')) || after(timestamp('2026-03-28T02:00:00Z'))": "false until Sat 02:00",
	} {
		template, err := compile("${" + source + "}")
		if err != nil {
			t.Fatal(err)
		}
		scope := newScope(t.Context(), expression.NewGate())
		answer, err := template.JSON(scope)
		if got := fmt.Sprint(answer, " until ", scope.Turn.Format("Mon 15:04")); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", source, got, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{ //nolint:gosec // No credential is among these.
		"${objet.x}":                                 "the name objet is unknown; use big, object, secret, secrets",
		"${now()}":                                   "there is no function now; an expression cannot read the time",
		"${object.text.startWith('a')}":              "there is no function startWith; did you mean startsWith?",
		"${[1].exist(x, x > 0)}":                     "there is no function exist; did you mean exists?",
		"${object.metadata.labels.my-label}":         "write labels['my-label']",
		"${object.metadata.labels.example.com/team}": "write labels['example.com/team']",
		"${has(object.metadata.labels.my-label)}":    "write 'my-label' in labels",
		"${{ object.text }}":                         "an expression has one pair of braces; write ${object.text}",
		"${object.x":                                 "never closed",
		"${}":                                        "is empty",
		"${1 +}":                                     "correct the expression",
		"${duration('7y')}":                          `"7y" is no duration`,
		"${'a'.matches('(')}":                        "correct the pattern",
		"${within('weekdays')}":                      "is no window",
		"${within('Mon-Fry 07:30-20:30 UTC')}":       `"Mon-Fry" is no day`,
		"${within('07:30-20:30 Berlin')}":            `"Berlin" is no time zone`,
		"${duration('99999w')}":                      "is no duration",
		"${quantity('1e999999999').add(1)}":          "an exponent of two digits",
		"${url('https://' + big)}":                   "may have 2 KiB",
		"${'a'.matches(big)}":                        "a pattern may have 256 bytes",
		"${object.text.merge({})}":                   "merge cannot be applied to string and map",
		"${selects('', {})}":                         "this is no selector",
		"${fromYAML('a: 1\\n---\\nb: 2')}":           "several documents",
		"${secretsOf(object)}":                       "not a pod's spec",
		"${object.absent}":                           "field: ${object.absent} fails: no such key: absent",
		"${object.replicas + 'a'}":                   "+ cannot be applied to int and string",
		"a ${object.none}":                           "there is no value to make text of",
		"${1.0 / 0.0}":                               "not a finite number",
		"${" + strings.Repeat("(", 200) + "}":        "recursion limit",

		"${1" + strings.Repeat("+1", 3000) + "}":                       "longer than the limit",
		"${optional.of(1)" + strings.Repeat(".optMap(x, x)", 30) + "}": "more than 6 of optMap",
	} {
		if _, err := evaluate(t.Context(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v; want %s", text, err, want)
		}
	}
}

// Each of these would take minutes or gigabytes if it ran to its end.
func TestNoExpressionPassesTheLimits(t *testing.T) {
	const thousand = "lists.range(1000)"
	shared := "[1]" + strings.Repeat(".map(x, [x, x, x, x, x, x, x, x])", 15)
	for _, source := range []string{
		thousand + ".all(a, " + thousand + ".all(b, " + thousand + ".all(c, true)))",
		thousand + ".exists(a, " + thousand + ".exists(b, " + thousand + ".exists(c, false))) || true",
		"lists.range(9000000000)",
		"['x']" + strings.Repeat(".map(x, x + x + x + x)", 20),
		"[[1]]" + strings.Repeat(".map(x, x + x + x + x)", 20),
		shared, shared + " == " + shared, "sha256(" + shared + ")", shared + ".flatten(20)", "'%s'.format([" + shared + "])",
		"big.replace('', big)", "big.split('').join(big)", "big.indexOf(big.substring(250000) + 'y')",
		"lists.range(100000).distinct()", "sets.contains(lists.range(100000), lists.range(100000))",
		thousand + ".map(i, big + string(i))", thousand + ".map(i, big)", thousand + ".all(i, !big.matches('(x|y){100}z'))",
		thousand + ".all(i, " + thousand + ".all(j, {big: 1}[big] == 1))",
		"lists.range(200000).map(i, {'a': i})",
		"big.findAll('x*y|x')", "big.replaceMatches('x', big)", thousand + ".all(i, !'a'.matches('(a|b){900}' + string(i)))",
		"toJSON(" + shared + ")", "toYAML(" + shared + ")", "fromJSON('[' + big.replace('x', '{},') + '1]')", "fromYAML(big.replace('x', '- a\\n'))",
		thousand + ".map(i, {big: 1}.merge({'a': big}))", thousand + ".all(i, !selects(big, {}) || true)",
	} {
		if _, err := evaluate(t.Context(), "${"+source+"}"); !errors.Is(err, expression.ErrTooCostly) {
			t.Errorf("%.80s: got %v", source, err)
		}
	}
}

func TestOneScopeAtATimeHoldsMuchMemory(t *testing.T) {
	template, err := compile("${size(big + big + big)}")
	if err != nil {
		t.Fatal(err)
	}
	gate := expression.NewGate()
	first := newScope(t.Context(), gate)
	if _, err := template.JSON(first); err != nil {
		t.Fatal(err)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := template.JSON(newScope(ended, gate)); !errors.Is(err, context.Canceled) {
		t.Errorf("a second scope did not wait at the gate: %v", err)
	}
	first.Close()
	if _, err := template.JSON(newScope(t.Context(), gate)); err != nil {
		t.Errorf("after the first has closed: %v", err)
	}
}

func TestSecrecy(t *testing.T) {
	for want, sources := range map[bool][]string{
		false: {
			"{'a': secret.data, 'b': 1}.b", "'x' in secret.metadata.annotations", "[secrets].flatten().map(s, s.type)",
			"secret.type", "secret.metadata.name", "secret['metadata']", "secret.?metadata.labels", "secret != null", "size(secrets)",
			"secrets.map(s, s.metadata.name)", "secrets[0].type", "[1].map(secret, secret)",
			"secret.metadata.labels.merge({'a': 'b'}).omit(['c'])", "{'a': secret.data}.merge({'b': 1}).b", "selects('a', secret.metadata.labels)",
		},
		true: {
			"secret", "secrets[0]", "object.x ? secret : null", "secrets + [secret]", "secrets.filter(s, s.type == 'Opaque')", "{secret.data.password: 1}.map(k, k)",
			"size([secret.data.password == 'guess' ? optional.of(1) : optional.none()].unwrapOpt())", "'x' in [secret.data.password]", "[[secret]].flatten(2)[0].type",
			"{'a': 1}.transformMapEntry(k, v, {secret.data.password: v})", "{'a': 1}[secret.data.password]", "[1, 2].slice(0, size(secret.data.password))",
			"secret.data", "sha256(secret)", "size(secret.data.password)", "secret[object.text]", "{'a': secret}.a.data", "[secret][0].data",
			"secret.data.password == 'guess' ? 1 : 2", "secrets.map(s, s.data)", "secrets.filter(s, s.data.password == 'guess').map(s, s.type)",
			"size(secrets.filter(s, s.data.password == 'guess'))", "secrets.exists(s, has(s.data.password))", "secret.map(k, secret[k])",
			"[1].map(secret, .secret.data)", "dyn(secret).data", "optional.of(secret).optMap(s, s.data)", "secrets.transformList(i, s, s.data)",
			"secrets[size(secret.data.password)].type", "secrets.sortBy(s, s.data.password)[0].type",
			"{}.merge(secret.data)", "secret.pick(['data'])", "secret.omit(['type'])", "{'a': 1}.pick([secret.data.password])", "toYAML(secret)",
			"fromJSON(secret.data.password).a", "dataUsedBy(object.pod, secrets)", "within(secret.data.password)", "'a'.find(secret.data.password)",
			"[secret.data.password].map(strings, strings.trim())", "[[secret]].map(lists, lists.first())", "[1].map(base64, base64.decode(secret.data.password))",
		},
	} {
		for _, source := range sources {
			if template, err := compile("${" + source + "}"); err != nil || slices.ContainsFunc(template.Inputs(), isSecret) != want {
				t.Errorf("%s: got %+v, %v; want %t", source, template.Inputs(), err, want)
			}
		}
	}
}

func TestATextsFilterIsToldOfEachSecretPart(t *testing.T) {
	template, err := compile("${secret} ${[secret]} ${secret.data.password} ${secret.type}")
	if err != nil {
		t.Fatal(err)
	}
	text, err := template.Text(newScope(t.Context(), expression.NewGate()), func(result string, secret bool) (string, error) {
		if secret {
			return "-", nil
		}
		return result, nil
	})
	if text != "- - - Opaque" || err != nil {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestNoFailureRepeatsASecret(t *testing.T) {
	for _, use := range []string{"object[%s]", "timestamp(%s)", "duration(%s)", "int(%s)", "{1: 2}[%s]", "('%%' + %s).format([1])", "timestamp(0).getHours(%s)",
		"quantity(%s)", "url(%s)", "ip(%s)", "semver(%s)", "fromJSON(%s)", "fromYAML('[' + %s)", "'a'.matches('(' + %s)", "selects('=' + %s, {})", "within(%s)"} {
		source := "${" + fmt.Sprintf(use, "secret.data.password") + "}"
		if _, err := evaluate(t.Context(), source); err == nil || strings.Contains(err.Error(), password[:4]) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	f.Add("${object.metadata.labels.map(k, k + 'x').join(',')} and $${this}")
	f.Add("${[secret.data.password.split('')].flatten().sort()[?20].orValue(b'a')}")
	f.Add("${'%s %d'.format([object.text, 1]).replace('a', 'b', 1).substring(1, 3)}")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := evaluate(t.Context(), text)
		if second, again := evaluate(t.Context(), text); first != second || (err == nil) != (again == nil) {
			t.Fatalf("%s, %v; then %s, %v", first, err, second, again)
		}
		if template, _ := compile(text); strings.Contains(fmt.Sprint(err), password) || strings.Contains(first, password) && !slices.ContainsFunc(template.Inputs(), isSecret) {
			t.Fatalf("the password is in the open: %s, %v", first, err)
		}
	})
}
