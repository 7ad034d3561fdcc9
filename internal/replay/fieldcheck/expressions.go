package fieldcheck

import (
	"regexp"
	"slices"

	"github.com/clusterfn/clusterfn/internal/language/expression"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

// placesOf returns one for each kind that an input may be of. That has no shape if nothing is known of the kind, or if the
// kind has no such place.
func (c *Checked) placesOf(inputs ...expression.Input) (places []place) {
	for _, input := range inputs {
		for _, kind := range c.outline.Variables[input.Variable] {
			known := c.kinds[kind.GroupKind()]
			places = append(places, place{known, input.Path, known.shape.At(input.Path)})
		}
	}
	return places
}

// checkAccess refuses a key that none of the values that it is used on can have. One is enough, since a loop may go
// over things of several sorts.
func (c *Checked) checkAccess(access expression.Access) {
	if len(access.Of) == 0 {
		c.refuse(access.At.Path(), access.Expression+": a list has no field "+access.Key+"; take an item, as with [0], exists or map")
		return
	}
	var lacking []place
	for _, at := range c.placesOf(access.Of...) {
		switch {
		case at.kind.shape == nil:
			return
		case at.shape == nil: // An earlier key is to blame, or is of another of the values.
		case at.field(access.Key).shape != nil, access.ByIn && !at.takes(schemas.Map), c.isNewer(at.field(access.Key)):
			return
		default:
			lacking = append(lacking, at)
		}
	}
	if lacking != nil {
		c.refuse(access.At.Path(), access.Expression+": "+noField(access.Key, lacking...), lacking...)
	}
}

var (
	// otherTemplate matches the start of another tool's placeholder, and the variable whose field it takes, if any.
	otherTemplate = regexp.MustCompile(`\{\{\s*(?:(\w+)\.)?`)
	// nameOrLabel matches the fields of a file in which no program reads such a placeholder.
	nameOrLabel = regexp.MustCompile(`^(patch|children\[\d+\])\.metadata\.(name$|labels)|^read\.\w+\.name`)
)

// checkBraces finds {{ … }} that was meant as ${…}. It is right in a text for another program, such as an alert's.
func (c *Checked) checkBraces() {
	remarked := false
	for _, template := range c.outline.Templates {
		for leaf := range template.Leaves() {
			found := otherTemplate.FindStringSubmatch(leaf.PlainText())
			switch {
			case found == nil:
			case slices.Contains(c.outline.Names, found[1]), nameOrLabel.MatchString(leaf.Path().String()):
				c.refuse(leaf.Path(), "{{ … }} is not computed here; write ${…}, as in ${object.metadata.name}. For the braces themselves, write ${'{{'}")
			case !remarked:
				remarked = true
				c.Remarks = append(c.Remarks, c.outline.Errorf(leaf.Path(), "{{ … }} is written as it stands. To compute a value, write ${…}.").Error())
			}
		}
	}
}
