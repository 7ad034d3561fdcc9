package yamlfile

// maxDepth limits how far maps and lists may lie within each other. The largest CRDs need about half of it.
const maxDepth = 128

// checkDepth looks at the document as JSON, since aliases add to the depth.
func (d Document) checkDepth() error {
	depth, inText := 0, false
	for i := 0; i < len(d.JSON); i++ {
		switch c := d.JSON[i]; {
		case c == '\\':
			i++
		case c == '"':
			inText = !inText
		case inText:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
		if depth > maxDepth {
			return d.Errorf("maps and lists are nested deeper than the limit of %d; flatten them, or keep that content as text", maxDepth)
		}
	}
	return nil
}
