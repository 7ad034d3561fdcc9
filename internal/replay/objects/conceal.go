package objects

import (
	"github.com/clusterfn/clusterfn/functions"
)

// appliedDigest is computed from all of a child's fields, so it could confirm a guess at a secret one.
const appliedDigest = `metadata.annotations.clusterfn\.dev/applied-digest`

const lastApplied = `metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration`

// Conceal readies an object to be shown or saved: no managedFields, and no value from a Secret.
// A Secret keeps its keys, with empty values.
func Conceal(tree *Tree, kind functions.Kind, concealed []functions.Field) {
	Remove(tree, "metadata.managedFields", appliedDigest, "metadata.resourceVersion")
	if kind.Group() == "" && kind.Name == functions.Secrets.Name {
		Remove(tree, "stringData", lastApplied)
		Rewrite(tree, "data.*", func(any) any { return "" })
	}
	for _, field := range concealed {
		if field.Kind == kind {
			Remove(tree, lastApplied)
			Rewrite(tree, field.Path, func(old any) any {
				if _, isText := old.(string); isText {
					return "concealed"
				}
				return nil
			})
		}
	}
}
