package conceal

import (
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/marks"
	"github.com/clusterfn/clusterfn/internal/language/yamlfn"
	"github.com/clusterfn/clusterfn/internal/replay/memory"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// doubtful returns the values that a function in YAML may have written without marking them, as releases up to 36a2b4f
// did, and that today's file does not account for. An earlier file may have taken them from a Secret.
func (c *Concealer) doubtful(kind functions.Kind, stored, planned *objects.Tree) map[leaf]bool {
	if stored == nil || !yamlfn.IsYAML(c.Function.Function) {
		return nil
	}
	isChild := marks.UnsignedChild(stored)
	if !isChild && c.Function.Chore(kind) == nil {
		return nil
	}
	readsSecrets := c.Function.DeployedReadsSecrets || slices.Contains(c.Function.ReadKinds(), functions.Secrets)
	written, known := c.writtenByUs(stored)
	if !known && (isChild || readsSecrets) {
		written = []string{""}
	}
	if written == nil {
		return nil
	}
	plain, stays := kube.PathsOf(c.Function.Plain, kind), leavesOf(planned)
	// A value that stays only because the function never got to its object, as under a hold, may be an earlier file's.
	unsigned := planned != nil && marks.UnsignedChild(planned)
	inOrder := c.Idle[kind.Ref(stored.GetNamespace(), stored.GetName())] == yamlfn.InOrder
	overwritten := c.Function.Reserved.Overwritten[kind.GroupKind()]
	doubtful, keptPaths := map[leaf]bool{}, map[string]bool{}
	for l := range stays {
		keptPaths[l.path] = true
	}
	for l := range leavesOf(stored) {
		_, isFlag := l.value.(bool)
		if isFlag || !within(l.path, written) || kind == functions.Secrets && !fieldpath.Within(l.path, "metadata") {
			continue
		}
		switch {
		case isChild: // A repair removes what is no longer wanted.
			doubtful[l] = unsigned || !stays[l] || !within(l.path, plain)
		case readsSecrets:
			unconfirmed := !inOrder && (known || slices.Contains(overwritten, l.path))
			doubtful[l] = unconfirmed || !stays[l] || !slices.Contains(plain, l.path)
		default: // A file that no longer reads a Secret may be removing what it took from one.
			doubtful[l] = !keptPaths[l.path] || !within(l.path, plain)
		}
	}
	return doubtful
}

// writtenByUs returns the paths of the fields that a function has written, and whether the object tells its writers.
func (c *Concealer) writtenByUs(stored *objects.Tree) (paths []string, known bool) {
	ours := []string{c.Function.Name, c.Function.Name + "-patch", stored.GetLabels()[marks.FunctionLabel], deployed.FieldManager, kube.DefaultFieldManager}
	for _, entry := range stored.GetManagedFields() {
		known = known || entry.Manager != memory.UnknownManager
		if slices.Contains(ours, entry.Manager) {
			paths = slices.AppendSeq(paths, fieldpath.Managed(entry))
		}
	}
	return paths, known
}

func within(path string, outers []string) bool {
	return slices.ContainsFunc(outers, func(outer string) bool { return fieldpath.Within(path, outer) })
}

func leavesOf(tree *objects.Tree) map[leaf]bool {
	leaves := map[leaf]bool{}
	if tree != nil {
		fieldpath.RewriteLeaves(tree.Object, func(path string, value any) any {
			leaves[leaf{path, value}] = true
			return value
		})
	}
	return leaves
}
