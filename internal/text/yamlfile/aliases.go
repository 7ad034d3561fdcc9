package yamlfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	yamlnodes "go.yaml.in/yaml/v3"

	"github.com/clusterfn/clusterfn/internal/text/textfile"
)

const (
	// maxAliasBytes limits what aliases add to an input. The YAML library limits only how many values they add,
	// however long each is.
	maxAliasBytes = 16 * textfile.MiB
	// valueBytes is charged for each value besides its text, so that empty ones are not free.
	valueBytes = 16
)

var (
	anchorName = regexp.MustCompile(`&[\w-]+`)
	aliasName  = regexp.MustCompile(`\*[\w-]+`)
)

// mayHaveAliases reports whether some name follows both an & and a *. It spares nearly every file a second parse.
func mayHaveAliases(body []byte) bool {
	anchors := map[string]bool{}
	for _, anchor := range anchorName.FindAll(body, -1) {
		anchors[string(anchor[1:])] = true
	}
	return len(anchors) > 0 && slices.ContainsFunc(aliasName.FindAll(body, -1), func(alias []byte) bool { return anchors[string(alias[1:])] })
}

// aliasBudget is how many bytes aliases have added so far.
type aliasBudget int

// spend measures the aliases of the first document in body, without expanding them. It leaves a syntax error to
// the decoder that comes next.
func (b *aliasBudget) spend(body []byte) error {
	var root yamlnodes.Node
	if yamlnodes.NewDecoder(bytes.NewReader(body)).Decode(&root) == nil {
		b.measure(&root, map[*yamlnodes.Node]int{})
	}
	if *b > maxAliasBytes {
		return fmt.Errorf("YAML aliases add more than the limit of %d MiB to the input; use fewer, or alias shorter values", maxAliasBytes/textfile.MiB)
	}
	return nil
}

// measure returns a node's size when expanded. Sizes stop just past the limit, so that they cannot overflow.
func (b *aliasBudget) measure(node *yamlnodes.Node, anchored map[*yamlnodes.Node]int) int {
	if node.Kind == yamlnodes.AliasNode {
		*b = min(*b+aliasBudget(anchored[node.Alias]), maxAliasBytes+1)
		return anchored[node.Alias]
	}
	size := valueBytes + len(node.Value)
	for _, child := range node.Content {
		size = min(size+b.measure(child, anchored), maxAliasBytes+1)
	}
	if node.Anchor != "" {
		anchored[node] = size
	}
	return size
}
