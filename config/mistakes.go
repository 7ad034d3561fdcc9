package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/internal/text/envvalue"
)

// maxTypos is how many letters of the prefix may be wrong, missing or extra.
const maxTypos = 2

// serviceLink matches the variables that the kubelet adds for each Service. There may be thousands.
var serviceLink = regexp.MustCompile(`_(SERVICE_HOST|PORT)(_|$)`)

// Mistake is a variable that most likely does not do what its writer meant.
type Mistake struct {
	Variable string
	// Ignored is set if the name is wrong. Otherwise the value is, and is used as it stands.
	Ignored bool
	// Advice gives the cure. It never shows the value.
	Advice string
}

// Mistakes lists misspelt names, and values with quotes or a comment. Call it after every Decode.
func (s Settings) Mistakes() (mistakes []Mistake) {
	stagingLock.Lock()
	defer stagingLock.Unlock()
	names := slices.AppendSeq(slices.Clone(s.others), maps.Keys(s.values))
	slices.Sort(names)
	for _, name := range names {
		switch {
		case s.used[name]:
			if err := envvalue.Check(s.values[name]); err != nil {
				mistakes = append(mistakes, Mistake{Variable: name, Advice: err.Error()})
			}
		case s.meant[name] != "":
			mistakes = append(mistakes, Mistake{Variable: name, Ignored: true, Advice: "rename it to " + s.meant[name]})
		case hasPrefix(name):
			mistakes = append(mistakes, Mistake{Variable: name, Ignored: true, Advice: "correct or remove it"})
		}
	}
	return mistakes
}

// hasPrefix reports whether a name starts with the prefix, give or take one letter.
func hasPrefix(name string) bool {
	name = strings.ToUpper(name)
	first, _, _ := strings.Cut(name, "_")
	return strings.HasPrefix(name, prefix) || within(1, first, prefix)
}

// respellings returns the settings that a name would be if its prefix were missing, or misspelt.
func respellings(name string) []string {
	name = strings.ToUpper(name)
	names := []string{prefix + "_" + name}
	for end := len(prefix) - maxTypos; end <= min(len(prefix)+maxTypos, len(name)); end++ {
		if within(maxTypos, name[:end], prefix) {
			names = append(names, prefix+"_"+strings.TrimLeft(name[end:], "_-."))
		}
	}
	return names
}

// within reports whether at most that many letters must be changed, added or removed to turn a into b.
func within(typos int, a, b string) bool {
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= typos
	case a[0] == b[0]:
		return within(typos, a[1:], b[1:])
	}
	return typos > 0 && (within(typos-1, a[1:], b[1:]) || within(typos-1, a[1:], b) || within(typos-1, a, b[1:]))
}
