package approval

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/internal/command/conceal"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/text/timeless"
)

// This file compares a plan's saved edits with true ones. A stand-in in a saved edit fits any value, so the two agree
// however the rules for concealing have changed in between. The entry's sources answer for that value.

var (
	// wholeValue matches the stand-in for all of a field, which may be a map or a list.
	wholeValue = regexp.MustCompile(`: "` + conceal.StandIn.String() + `"$`)
	anyValue   = regexp.MustCompile(`"?` + conceal.StandIn.String() + `"?`)
)

// pattern matches the true edits that a saved one stands for, and captures their times.
func pattern(saved string) *regexp.Regexp {
	start := wholeValue.ReplaceAllLiteralString(saved, "")
	pieces := anyValue.Split(start, -1)
	for i, piece := range pieces {
		texts := timeless.Timestamp.Split(piece, -1)
		for j, text := range texts {
			texts[j] = regexp.QuoteMeta(text)
		}
		pieces[i] = strings.Join(texts, "("+timeless.Timestamp.String()+")")
	}
	end := "$"
	if start != saved {
		end = `[:.\[]`
	}
	return regexp.MustCompile(`(?s)^` + strings.Join(pieces, ".*") + end) // All else is quoted.
}

// fitting returns the true edits that a saved one stands for.
func fitting(saved string, all sets.Set[string]) []string {
	if !conceal.StandIn.MatchString(saved) && !timeless.Timestamp.MatchString(saved) {
		return slices.DeleteFunc([]string{saved}, func(edit string) bool { return !all.Has(edit) })
	}
	fits := pattern(saved)
	return slices.DeleteFunc(all.UnsortedList(), func(edit string) bool { return !fits.MatchString(edit) })
}

// timeFree masks the times in edits, and drops the pairs that then change nothing.
func timeFree(edits []string) sets.Set[string] {
	masked := sets.New[string]()
	for _, edit := range edits {
		masked.Insert(timeless.Text(edit))
	}
	for _, edit := range masked.UnsortedList() {
		if field, lost := strings.CutPrefix(edit, "- "); lost && masked.Has("+ "+field) {
			masked.Delete(edit, "+ "+field)
		}
	}
	return masked
}

// sameFields reports whether the saved edits and the true ones are the same, apart from times.
func sameFields(saved, fresh []string) bool {
	all, covered := timeFree(fresh), sets.New[string]()
	for edit := range timeFree(saved) {
		found := fitting(edit, all)
		// A concealed value may be a time, or a map that only gains or loses fields.
		if len(found) == 0 && !conceal.StandIn.MatchString(edit) {
			return false
		}
		covered.Insert(found...)
	}
	return covered.Equal(all)
}

// sameTimes reports whether each time that the true edits write is the saved one, or comes from the clock.
func sameTimes(saved, fresh []string, moved drift, now span) bool {
	written, old := sets.New[string](), sets.New[string]()
	for _, edit := range fresh {
		if times := timeless.Times(edit); strings.HasPrefix(edit, "-") {
			old.Insert(times...)
		} else if times != nil {
			written.Insert(edit)
		}
	}
	for _, edit := range saved {
		for _, found := range fitting(edit, written) {
			if movedWithClock(edit, found, moved) {
				written.Delete(found)
			}
		}
	}
	// A plan that was made in the same second as the last write shows no edit for the clock's time.
	return !slices.ContainsFunc(written.UnsortedList(), func(edit string) bool {
		reviewed := slices.ContainsFunc(saved, func(other string) bool { return len(fitting(other, sets.New(edit))) > 0 })
		return reviewed || slices.ContainsFunc(timeless.Times(edit), func(at string) bool { return !old.Has(at) && !now.has(at) })
	})
}

func movedWithClock(saved, fresh string, moved drift) bool {
	if strings.Contains(saved, marks.DeleteAfterAnnotation) {
		moved.least = -slack // A notice ends at the deadline or after its length, whichever is later.
	}
	return moved.explains(timeless.Times(saved), pattern(saved).FindStringSubmatch(fresh)[1:])
}

// madeAlready reports whether an object, which has these fields, has had the saved edits.
func madeAlready(saved, fields []string, moved drift) bool {
	has, masked := sets.New[string](), sets.New[string]()
	for _, field := range fields {
		has.Insert("+ " + field)
		masked.Insert("+ " + timeless.Text(field))
	}
	for edit := range timeFree(saved) {
		gains := strings.HasPrefix(edit, "+")
		found := len(fitting("+"+strings.TrimLeft(edit, "+-"), masked)) > 0
		if found != gains && (gains || !conceal.StandIn.MatchString(edit)) {
			return false
		}
	}
	return !slices.ContainsFunc(saved, func(edit string) bool {
		return strings.HasPrefix(edit, "+") && timeless.Times(edit) != nil &&
			!slices.ContainsFunc(fitting(edit, has), func(found string) bool { return movedWithClock(edit, found, moved) })
	})
}
