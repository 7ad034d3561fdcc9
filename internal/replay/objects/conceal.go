package objects

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/clusterfn/clusterfn/internal/pod/marks"

	"github.com/clusterfn/clusterfn/functions"
)

const lastApplied = `metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration`

// Concealer prepares objects to be shown or saved. It drops managedFields, and replaces each value
// of a Secret, and of the function's concealed fields, with a stand-in.
//
// Equal values get equal stand-ins and different values different ones, so a difference stays
// visible. A stand-in only says in which order its value was met, so it cannot confirm a guess.
type Concealer struct {
	// Fields are those that the function declares as concealed.
	Fields []functions.Field
	// ForReplay makes the stand-ins in a Secret fit for a function to read. See blankStandIn.
	ForReplay bool

	// The two are numbered apart. A field's value is often well known, and would give away a Secret's that equals it.
	secrets, fields numbering
}

// numbering counts distinct values from 1. It keeps their hashes, to bound its memory.
type numbering map[[sha256.Size]byte]int

func (n *numbering) of(value string) int {
	if *n == nil {
		*n = numbering{}
	}
	hash := sha256.Sum256([]byte(value))
	if (*n)[hash] == 0 {
		(*n)[hash] = len(*n) + 1
	}
	return (*n)[hash]
}

// Conceal edits a tree in place.
func (c *Concealer) Conceal(tree *Tree, kind functions.Kind) {
	Remove(tree, "metadata.managedFields", "metadata.resourceVersion")
	// The digest is computed from all of a child's fields, so it could confirm a guess at a secret one.
	if annotations := tree.GetAnnotations(); annotations[marks.DigestAnnotation] != "" {
		if delete(annotations, marks.DigestAnnotation); len(annotations) == 0 {
			annotations = nil
		}
		tree.SetAnnotations(annotations)
	}
	if kind.Group() == "" && kind.Name == functions.Secrets.Name {
		c.concealSecret(tree)
	}
	for _, field := range c.Fields {
		if field.Kind == kind {
			Remove(tree, lastApplied)
			Rewrite(tree, field.Path, func(old any) any {
				if text, isText := old.(string); isText {
					return namedStandIn(c.fields.of(text))
				}
				if old == nil || c.ForReplay {
					return nil // A function could not read a text in the place of a map or a number.
				}
				encoded, _ := json.Marshal(old) // It was decoded from JSON.
				return namedStandIn(c.fields.of(string(encoded)))
			})
		}
	}
}

func (c *Concealer) concealSecret(tree *Tree) {
	// An API server would merge stringData into data, and a plan has not been through one.
	data, _ := tree.Object["data"].(map[string]any)
	stringData, _ := tree.Object["stringData"].(map[string]any)
	if data == nil {
		data = map[string]any{}
	}
	for key, value := range stringData {
		text, _ := value.(string)
		data[key] = base64.StdEncoding.EncodeToString([]byte(text))
	}
	if Remove(tree, "data", "stringData", lastApplied); len(data) > 0 {
		tree.Object["data"] = data
	}
	Rewrite(tree, "data.*", func(old any) any {
		encoded, _ := old.(string)
		number := c.secrets.of(encoded)
		if c.ForReplay {
			return base64.StdEncoding.EncodeToString([]byte(blankStandIn(number)))
		}
		return namedStandIn(number)
	})
}

func namedStandIn(number int) string { return "concealed-" + strconv.Itoa(number) }

var blankDigits = strings.NewReplacer("0", "\t", "1", " ")

// blankStandIn writes a number in binary, as spaces and tabs. A function that parses a Secret's value
// as a configuration file then finds an empty one, where any other text would be a syntax error.
func blankStandIn(number int) string { return blankDigits.Replace(strconv.FormatInt(int64(number), 2)) }
