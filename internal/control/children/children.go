// Package children works out the changes that give a key the children that its plan asks for.
// It only reads: its caller sends the changes.
package children

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/keys"
	"github.com/clusterfn/clusterfn/internal/control/marks"
)

type metadata = metav1.PartialObjectMetadata

// Keeper is one installation of a function, as far as its children are concerned.
type Keeper struct {
	// Function is the function's name, and so the field manager. Installation is namespace/function.
	Function, Installation string
	Chores                 []functions.Chore
	// ConfinedTo, if set, are the only namespaces whose subjects can have strays.
	ConfinedTo []string
	// PrunesOutside says that subjects outside their chore's namespaces should have no children.
	PrunesOutside bool
	// HoldsData reports whether a kind's objects get notice before they are deleted.
	HoldsData func(functions.Kind) bool
	// Concealed are the fields that the function may fill from a Secret.
	Concealed []functions.Field
	// Sole says that the function is known to have no other installation.
	Sole bool
	// MadeUnsigned reports whether this installation has run a release that did not sign its children.
	MadeUnsigned func(context.Context) (bool, error)
}

// Family is one key, with what is needed to find its children.
type Family struct {
	Keeper
	Chore *functions.Chore
	Key   functions.Ref
	// Subject is nil if the key's object does not exist.
	Subject *metadata
	View    functions.View
	// Seen holds the objects of the child kinds as the decision first read them, and nil for a name
	// that it found free. Guarding by those versions keeps a slow decision from undoing a newer one.
	Seen map[functions.Ref]functions.Object
	// Index is set for a subject on a sweep's page. indexedKinds are those for which it has been used.
	Index        *Index
	indexedKinds []functions.Kind
}

// Steps is what it takes to bring a family's children about.
type Steps struct {
	// Changes are all independent.
	Changes []functions.Change
	// Repairs has an entry for each change that is an apply.
	Repairs map[functions.Ref]Repair
	// Replacements has, for each delete that makes way for a child, the object that follows it.
	Replacements map[functions.Ref][]byte
	Obstacles    []functions.Obstacle
	// Findings explain the obstacles that another function or installation has made.
	Findings []functions.Finding
	// Written are the children that are created or repaired.
	Written sets.Set[functions.Ref]
	// Lasting says that one of those would not simply be pruned if its subject no longer wanted it.
	Lasting bool
	// AssumesFreeName says that a child is created with no look at its name. The create fails if that is taken.
	AssumesFreeName bool
}

// Reconcile compares the wanted children with those that exist. It plans no deletion unless prune is set.
func (f *Family) Reconcile(ctx context.Context, wanted []functions.Child, prune bool) (*Steps, error) {
	wanted, names := slices.Clone(wanted), map[functions.Ref]bool{}
	for i := range wanted {
		child := &wanted[i]
		child.Target = child.Target.Kind.Ref(cmp.Or(child.Target.Namespace, keys.Home(f.Key)), child.Target.Name)
		if flaw := f.flawOf(*child, names); flaw != "" {
			return nil, fmt.Errorf("the child %s %s, which is a bug in the function", child.Target, flaw)
		}
		names[child.Target] = true
	}
	steps := &Steps{Repairs: map[functions.Ref]Repair{}, Replacements: map[functions.Ref][]byte{}, Written: sets.New[functions.Ref]()}
	if prune {
		if err := f.prune(ctx, steps, names); err != nil {
			return nil, err
		}
	}
	if !f.subjectLives() {
		return steps, nil // The garbage collector would delete a new child at once.
	}
	f.findMany(ctx, wanted)
	for _, child := range wanted {
		if err := f.keep(ctx, steps, child); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

func (f *Family) subjectLives() bool { return f.Subject != nil && f.Subject.DeletionTimestamp == nil }

// KindOf returns the chore's declaration of a child kind, or nil. A key whose kind has no chore any more declares none.
func KindOf(chore *functions.Chore, kind functions.Kind) *functions.ChildKind {
	if chore == nil {
		return nil
	}
	if i := slices.IndexFunc(chore.Children, func(c functions.ChildKind) bool { return c.Kind == kind }); i >= 0 {
		return &chore.Children[i]
	}
	return nil
}

func (f *Family) flawOf(child functions.Child, earlier map[functions.Ref]bool) string {
	switch target, kind := child.Target, KindOf(f.Chore, child.Target.Kind); {
	case kind == nil:
		return "is of a kind that the chore's Children do not declare"
	case target.Name == "" || target.Kind.Namespaced && target.Namespace == "":
		return "lacks a name or a namespace"
	case len(kind.Names) > 0 && !slices.Contains(kind.Names, target.Name):
		return "has none of its kind's Names"
	case target == f.Key:
		return "is the subject itself"
	case earlier[target]:
		return "is wanted twice"
	case !kind.Elsewhere && keys.Home(f.Key) != "" && target.Namespace != keys.Home(f.Key):
		return "is outside its subject's namespace, and its kind does not set Elsewhere"
	case child.Owner != nil && !kind.CreateOnly:
		return "has another owner than the subject, and its kind is not CreateOnly"
	case child.Lifetime == functions.Shared && (kind.CreateOnly || !f.canReference(target)):
		return "is shared, so it must be in its subject's namespace and not CreateOnly"
	case kind.CreateOnly && child.Lifetime == functions.Owned && !f.canReference(target):
		return "is CreateOnly and outside its subject's namespace, so nothing would delete it unless it is NeverPruned"
	}
	return ""
}

// keep plans the creation or repair of one child, or notes what stands in its way.
func (f *Family) keep(ctx context.Context, steps *Steps, child functions.Child) (err error) {
	object, seen := f.Seen[child.Target]
	if !seen {
		object, err = f.lookUp(ctx, steps, child.Target)
		if err != nil {
			return err
		}
	}
	live, err := functions.Decode[metadata](object)
	if err != nil {
		return fmt.Errorf("%s: %w", child.Target, err)
	}
	kind := KindOf(f.Chore, child.Target.Kind)
	change := functions.Change{Verb: functions.VerbCreate, Target: child.Target, Summary: child.Summary, Reason: child.Reason}
	adopted := live != nil && mayAdopt(child, live, object)
	if adopted {
		change.Summary, change.Reason = "take over "+child.Target.String()+", which something else has made", "Adopted"
	}
	switch {
	case live != nil && child.Lifetime == functions.Once:
		f.release(steps, *kind, child, live)
		return nil
	case live != nil && (live.DeletionTimestamp != nil || !adopted && !f.mayRepair(child, live)):
		steps.Obstacles = append(steps.Obstacles, functions.Obstacle{Child: child.Target, Occupant: live, Going: f.isGoing(child, live)})
		if f.isAnothers(live) && live.DeletionTimestamp == nil {
			steps.Findings = append(steps.Findings, f.explainAnothers(child.Target, live))
		}
		return nil
	case child.Body == nil, live != nil && kind.CreateOnly:
		return nil
	}
	owned, err := readOwnership(live, f.Function, child.Target.Kind, kind.Exclusive)
	if err != nil {
		return fmt.Errorf("%s: cannot read its managedFields: %w", child.Target, err)
	}
	wanted, err := f.complete(child, kind, live, owned)
	if err != nil {
		return fmt.Errorf("%s: %w", child.Target, err)
	}
	concealed := f.concealedIn(child, wanted)
	signature := f.signature(child.Target)
	asWanted := live != nil && inOrder(wanted, object, live, owned)
	if asWanted && marks.ReadSignature(live) == signature && slices.Equal(marks.ReadConcealed(live), concealed) {
		return nil
	}
	marks.SetConcealed(wanted, concealed)
	if !kind.CreateOnly && child.Lifetime != functions.Once {
		signature.Sign(wanted)
	}
	if change.Body, err = json.Marshal(wanted.Object); err != nil {
		return fmt.Errorf("%s: %w", child.Target, err)
	}
	if live != nil {
		if field := immutableDifference(child.Target.Kind, change.Body, object); field != "" {
			f.replace(steps, change, live, field)
			return nil
		}
		change.Verb, change.UID, change.ResourceVersion = functions.VerbApply, live.UID, live.ResourceVersion
		repair, err := owned.repairOf(object, wanted)
		if err != nil {
			return fmt.Errorf("%s: cannot take its fields over: %w", child.Target, err)
		}
		repair.OnlySigns = asWanted
		steps.Repairs[child.Target] = repair
	}
	steps.Written.Insert(child.Target)
	steps.Lasting = steps.Lasting || adopted || kind.CreateOnly || child.Lifetime != functions.Owned || f.HoldsData(child.Target.Kind)
	f.plan(steps, change)
	return nil
}

// release marks a child to stay that an earlier version of the function has kept, and that is now made only once.
func (f *Family) release(steps *Steps, kind functions.ChildKind, child functions.Child, live *metadata) {
	if kind.CreateOnly || marks.NeverPruned(live) || live.DeletionTimestamp != nil || !f.mayRepair(child, live) {
		return
	}
	f.plan(steps, functions.Patch(kind.Kind, live, "let "+child.Target.String()+" stay for good", func(edited *metadata) {
		metav1.SetMetaDataAnnotation(&edited.ObjectMeta, marks.PruneAnnotation, marks.PruneNever)
		edited.OwnerReferences = slices.DeleteFunc(edited.OwnerReferences, f.isSubject)
	}))
}

// plan adds a change, unless the API server has refused it in this pass.
func (f *Family) plan(steps *Steps, change functions.Change) {
	if f.View.Outcome(change.Verb, change.Target).Refusal != nil {
		steps.Obstacles = append(steps.Obstacles, functions.Obstacle{Child: change.Target, Refused: change.Verb})
	} else {
		steps.Changes = append(steps.Changes, change.Independently())
	}
}

// Explain is the Afterwards of a plan that has none.
func (f *Family) Explain(obstacles []functions.Obstacle) (all functions.Plan, _ error) {
	for _, obstacle := range obstacles {
		if occupant := obstacle.Occupant; occupant != nil && (occupant.GetDeletionTimestamp() != nil || !f.isAnothers(occupant)) {
			plan := functions.InTheWay(obstacle.Child, obstacle.Occupant, f.Key, f.Subject.CreationTimestamp.Time, f.View.Now())
			all.Findings, all.Wait = append(all.Findings, plan.Findings...), cmp.Or(all.Wait, plan.Wait)
		}
	}
	return all, nil
}
