package yamlfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

func TestStreamReadsWhatKubectlReads(t *testing.T) {
	for text, want := range map[string][]string{
		`{"a":"\ud83d\ude80\/"}`:                   {`1 {"a":"\ud83d\ude80\/"}`},
		"{\"a\":1}{\"a\":2}\n\n {\n\"a\":3}\n{}\n": {`1 {"a":1}`, `1 {"a":2}`, "3 {\n\"a\":3}", "5 {}"},
		"# c\n{\"a\":1}\n{\"a\":2}\n# c\n":         {`2 {"a":1}`, `3 {"a":2}`},
		"{\"a\":1}\n\nb: 2\n":                      {`1 {"a":1}`, `3 {"b":2}`},
		"{\"a\":1} # c\n---\n{b: 2}\n--- {c: 3}\n": {`1 {"a":1}`, `3 {"b":2}`, `4 {"c":3}`},
		"a: 1\na: 2\n---\n# c\n---\nnull\n":        {`1 {"a":2}`},
		"# caf\xe9\na: &x [1]\nb: *x\n":            {`2 {"a":[1],"b":[1]}`},
		"a: 1\n...\nb: 2\n":                        {`1 {"a":1} more follows`},
		"kind: A\nkind: B\n":                       {`1 {"kind":"B"} several objects`},
	} {
		documents, err := new(yamlfile.Stream).Read("f", []byte(text))
		var got []string
		for _, document := range documents {
			line := fmt.Sprintf("%d %s", document.Line, document.JSON)
			if document.Loss != nil {
				line += " " + strings.Join(strings.Fields(document.Loss.Error())[:2], " ")
			}
			got = append(got, line)
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

func TestStreamErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\n# c\nb:\n\tc: 1\n":           "f: yaml: line 5: found character that cannot start any token; indent with spaces",
		"a: 1\n---\nb: *nowhere\n":               "f:3: yaml: an alias has no anchor",
		"{\"a\":1}\n{\"a\":2}\n{\"a\":\n3,}\n":   "f:4: not valid JSON: invalid character '}'",
		"a: 1\n---\n{\"a\": [\n":                 "f:3: neither JSON (unexpected EOF) nor YAML",
		"{\"a\":1}\n{\"a\":2}\n# c\n{\"a\":3}\n": "between JSON values, put only white space or ---",
		"\x1f\x8b\x08\x00":                       "f: not text; unpack it",
	} {
		if _, err := new(yamlfile.Stream).Read("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
}

func TestErrorsQuoteNoValue(t *testing.T) {
	for _, value := range []string{"*hunter2", "{{ hunter2 }}", "!!int hunter2", "{~: hunter2}"} {
		text := []byte("password: " + value + "\n")
		_, splitErr := yamlfile.Split("f", text)
		_, streamErr := new(yamlfile.Stream).Read("f", text)
		for _, err := range []error{splitErr, streamErr} {
			if err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: %v", value, err)
			}
		}
	}
}

// aliases returns a document whose aliases add a little over that many MiB.
func aliases(mebibytes int) string {
	return "a: &a " + strings.Repeat("x", 1<<18) + "\nb: [" + strings.Repeat("*a,", 4*mebibytes) + "]\n"
}

func TestAliasesAreLimited(t *testing.T) {
	nested := "a0: &a0 []\n"
	for i := range 100 {
		nested += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name, test := range map[string]struct {
		text    string
		refused bool
	}{
		"below the limit":      {aliases(15), false},
		"at the limit":         {aliases(16), true},
		"over two documents":   {aliases(9) + "---\n" + aliases(9), true},
		"doubling in each row": {nested, true},
		"only in text":         {"a: " + strings.Repeat("x&a *a ", 1<<15) + "\n", false},
	} {
		_, splitErr := yamlfile.Split("f", []byte(test.text))
		_, streamErr := new(yamlfile.Stream).Read("f", []byte(test.text))
		for _, err := range []error{splitErr, streamErr} {
			if (err != nil) != test.refused || err != nil && !strings.Contains(err.Error(), "limit of 16 MiB") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestAStreamHasOneLimitOnAliases(t *testing.T) {
	var stream yamlfile.Stream
	if _, err := stream.Read("first", []byte(aliases(9))); err != nil {
		t.Fatal(err)
	}
	_, err := stream.Read("second", []byte("{\"a\": \"\\ud83d\\ude80\"}\n"+aliases(9)))
	if err == nil || !strings.HasPrefix(err.Error(), "second:2: YAML aliases add more") {
		t.Errorf("got %v", err)
	}
}
