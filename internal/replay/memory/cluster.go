// Package memory is a cluster in memory, for replays and for plans from files.
//
// It has an API server's versions, guards, finalizers, status subresources, CRD defaults and
// pruning, evictions and server-side apply. It does not validate, collect garbage or run controllers.
package memory

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
)

// Cluster implements kube.Client.
type Cluster struct {
	mutex   sync.Mutex
	now     func() time.Time
	version int
	tables  map[schema.GroupResource]*table
	crds    map[schema.GroupVersionResource]*definition
	births  Births
	// managed are the kinds whose objects have managedFields.
	managed []functions.Kind
	// reserved are the pods whose eviction has been charged to their budget already.
	reserved map[functions.Ref]bool
}

type table struct {
	rows map[string]*row
	// order is the sorted keys of rows, or nil until the first list. Clones share it, so it is never edited in place.
	order []string
}

// row never changes once it is stored, so clones share it.
type row struct {
	tree *objects.Tree
	json functions.Object
}

// New returns an empty cluster.
func New(now func() time.Time) *Cluster {
	return &Cluster{
		now: now, tables: map[schema.GroupResource]*table{}, crds: map[schema.GroupVersionResource]*definition{},
		births: Births{}, reserved: map[functions.Ref]bool{},
	}
}

// Clone returns an independent copy.
func (c *Cluster) Clone(now func() time.Time) *Cluster {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	clone := New(now)
	clone.version, clone.crds, clone.births = c.version, maps.Clone(c.crds), maps.Clone(c.births)
	clone.managed, clone.reserved = c.managed, maps.Clone(c.reserved)
	for resource, t := range c.tables {
		clone.tables[resource] = &table{rows: maps.Clone(t.rows), order: t.order}
	}
	return clone
}

// Births counts the objects that have had each name.
type Births map[string]int

// Next returns the UID of the next object of a name. It is the same in every run.
func (b Births) Next(ref functions.Ref) types.UID {
	b[ref.String()]++
	return types.UID(uuid.NewHash(sha256.New(), uuid.Nil, fmt.Appendf(nil, "%s#%d", ref, b[ref.String()]), 4).String())
}

func resourceOf(kind functions.Kind) schema.GroupResource {
	return schema.GroupResource{Group: kind.Group(), Resource: kind.Resource}
}

func position(ref functions.Ref) string {
	return kube.Meta{Namespace: ref.Namespace, Name: ref.Name}.Position()
}

func (c *Cluster) table(kind functions.Kind) *table {
	resource := resourceOf(kind)
	if c.tables[resource] == nil {
		c.tables[resource] = &table{rows: map[string]*row{}}
	}
	return c.tables[resource]
}

func (c *Cluster) row(ref functions.Ref) *row { return c.table(ref.Kind).rows[position(ref)] }

// Get implements kube.Client.
func (c *Cluster) Get(_ context.Context, ref functions.Ref) (functions.Object, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if stored := c.row(ref); stored != nil {
		return stored.json, nil
	}
	return nil, nil
}

// Seed stores an object as it is given, with its status, UID and timestamps. It replaces any of the same name.
func (c *Cluster) Seed(_ context.Context, ref functions.Ref, tree *objects.Tree) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var replaced *objects.Tree
	if old := c.row(ref); old != nil {
		replaced = old.tree
	}
	tree = Inherit(tree, replaced)
	tree.SetGeneration(0)
	c.admitFromFile(ref, tree)
	if tree.GetDeletionTimestamp() != nil && tree.GetGeneration() > 0 {
		tree.SetGeneration(2)
	}
	c.store(ref, tree)
	return nil
}

// Inherit returns a copy of tree. Unless it states another UID, it has the identity of the object it replaces.
func Inherit(tree, replaced *objects.Tree) *objects.Tree {
	tree = tree.DeepCopy()
	if replaced != nil && (tree.GetUID() == "" || tree.GetUID() == replaced.GetUID()) {
		tree.SetUID(replaced.GetUID())
		tree.SetCreationTimestamp(replaced.GetCreationTimestamp())
	}
	return tree
}

// Mirror stores an object exactly as another cluster has it, so that guards made from that one hold.
func (c *Cluster) Mirror(ref functions.Ref, tree *objects.Tree) functions.Object {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	version, _ := strconv.Atoi(tree.GetResourceVersion())
	c.version = max(c.version, version)
	return c.put(ref, tree)
}

// Load stores an object from a file. Unlike Seed, it keeps the generation, and it stores the tree itself and not a copy.
func (c *Cluster) Load(ref functions.Ref, tree *objects.Tree) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	generation := tree.GetGeneration()
	c.admitFromFile(ref, tree)
	tree.SetGeneration(cmp.Or(generation, tree.GetGeneration()))
	c.store(ref, tree)
}

// Purge removes an object, whatever its finalizers.
func (c *Cluster) Purge(_ context.Context, ref functions.Ref) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.remove(ref)
	return nil
}

// admitFromFile keeps the managedFields that the file has, if they matter for the kind.
func (c *Cluster) admitFromFile(ref functions.Ref, tree *objects.Tree) {
	c.initialize(ref, tree)
	if !c.manages(ref.Kind) {
		tree.SetManagedFields(nil)
	} else if len(tree.GetManagedFields()) == 0 {
		c.noteWriter(ref.Kind, nil, tree, UnknownManager, "")
	}
}

// initialize gives a new object its generation and defaults, and a UID and creation time unless it states them.
func (c *Cluster) initialize(ref functions.Ref, tree *objects.Tree) {
	if uid := c.births.Next(ref); tree.GetUID() == "" {
		tree.SetUID(uid)
	}
	if tree.GetCreationTimestamp().Time.IsZero() {
		tree.SetCreationTimestamp(metav1.NewTime(c.now()))
	}
	if ref.Kind.Group() != "" {
		tree.SetGeneration(1)
	}
	admitNew(ref, tree)
	c.normalize(ref.Kind, tree)
}

func (c *Cluster) store(ref functions.Ref, tree *objects.Tree) functions.Object {
	c.version++
	tree.SetResourceVersion(strconv.Itoa(c.version))
	return c.put(ref, tree)
}

func (c *Cluster) put(ref functions.Ref, tree *objects.Tree) functions.Object {
	t, stored := c.table(ref.Kind), &row{tree, objects.JSON(tree)}
	if t.rows[position(ref)] == nil {
		t.addToOrder(position(ref))
	}
	t.rows[position(ref)] = stored
	return stored.json
}

func (c *Cluster) remove(ref functions.Ref) {
	t := c.table(ref.Kind)
	delete(t.rows, position(ref))
	t.removeFromOrder(position(ref))
	c.version++
}
