package yamlfn

import (
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

// This file reads the fields that say how carefully a function goes about its work.

func (l *loader) readMode(mode field) {
	if mode.value == nil {
		return
	}
	var stated loaded.Mode
	if err := stated.Decode(mode.text()); err != nil {
		mode.refuse("%w", err)
	}
	l.mode = string(stated)
}

func (l *loader) readMaxRemovals(limit field) {
	if limit.value == nil {
		return
	}
	l.maxRemovals = new(functions.RemovalLimit)
	if err := l.maxRemovals.Decode(fmt.Sprint(limit.value)); err != nil {
		limit.refuse("%w", err)
	}
}

// readHoldsData must come after the fields that name kinds.
func (l *loader) readHoldsData(kinds field) {
	items := kinds.items()
	var removable []string
	for _, kind := range l.kinds {
		isChild := slices.ContainsFunc(l.children, func(c *child) bool { return c.kind == kind })
		isSubject := slices.ContainsFunc(l.entriesOfFor, func(entry subjects) bool { return entry.subjectKind == kind })
		if !isChild && (!isSubject || l.deleteAt == nil) {
			continue
		}
		removable = append(removable, kind.Name)
		if slices.ContainsFunc(items, func(item field) bool { return item.text() == kind.Name }) {
			l.holdsData = append(l.holdsData, kind)
		}
	}
	for _, item := range items {
		if !slices.Contains(removable, item.text()) {
			item.refuse("the function removes no %.80q; name one of its children's kinds, or with delete that of for", item.text())
		}
	}
}
