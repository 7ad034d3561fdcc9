package manual_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

var checkout = os.DirFS("../../..")

// filesEndingIn returns the text of the checkout's files with a suffix, by their paths.
func filesEndingIn(t *testing.T, suffix string) map[string]string {
	t.Helper()
	files := map[string]string{}
	testbed.Must(t, fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".tools", "bin", "dist"}, name) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, suffix) {
			return err
		}
		text, err := fs.ReadFile(checkout, name)
		files[name] = string(text)
		return err
	}))
	return files
}

var (
	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	link        = regexp.MustCompile(`\]\(([^)#\s]*)(?:#([^)\s]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^(#+) (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	// pageInCode is a page that a message or a comment names.
	pageInCode = regexp.MustCompile(`\bdocs/[\w/-]+\.md\b`)
)

func headings(page string) [][]string {
	return heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1)
}

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(headings(page), func(found []string) bool {
		return anchor == strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[2]), ""), " ", "-")
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := filesEndingIn(t, ".md")
	for name, page := range pages {
		for _, found := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target, anchor := name, found[2]
			if strings.Contains(found[1], "://") {
				continue
			}
			if found[1] != "" {
				target = path.Join(path.Dir(name), found[1])
			}
			if _, err := fs.Stat(checkout, target); err != nil || anchor != "" && !hasAnchor(pages[target], anchor) {
				t.Errorf("%s has a broken link: %s", name, found[0])
			}
		}
	}
	for name, code := range filesEndingIn(t, ".go") {
		for _, page := range pageInCode.FindAllString(code, -1) {
			if pages[page] == "" {
				t.Errorf("%s names %s, which does not exist", name, page)
			}
		}
	}
}

func TestEachFunctionsPageHasTheSameOutline(t *testing.T) {
	want := []string{"Try it", "Install", "Use", "How it behaves", "Taking over", "Undoing and removing", "Limits"}
	checked := 0
	for name, page := range filesEndingIn(t, ".md") {
		if path.Dir(name) != "docs/functions" {
			continue
		}
		var sections []string
		for _, found := range headings(page) {
			if found[1] == "##" {
				sections = append(sections, found[2])
			}
		}
		if diff := cmp.Diff(want, sections); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		checked++
	}
	if checked == 0 {
		t.Error("there is no function's page")
	}
}

func TestTheGoThatThePageShowsIsARunnableExample(t *testing.T) {
	shown := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(filesEndingIn(t, ".md")["docs/write/go-functions.md"])
	if shown == nil || !strings.Contains(filesEndingIn(t, "_test.go")["functions/example_settings_test.go"], shown[1]) {
		t.Errorf("the example differs from the page's code: %q", shown)
	}
}
