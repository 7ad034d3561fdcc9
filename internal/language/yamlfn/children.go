package yamlfn

import (
	"cmp"
	"encoding/json"
	"errors"
	"sync"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/control/scratch"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

const (
	// maxAnnounced is how many children of one forEach get an Event for a write. One for each would double the writes.
	maxAnnounced = 10
	// largeFamilyBytes of children may be held by each of a function's workers at once.
	largeFamilyBytes = 256 << 10
	maxFamilyBytes   = 16 << 20
)

// keepChildren returns the plan for the children. If one cannot be computed, or is to be left since absent is set, the plan
// has a Warning, under which the host prunes nothing.
func (e *evaluation) keepChildren(absent error) (functions.Plan, error) {
	if e.children == nil {
		return functions.Plan{}, nil
	}
	var wanted []functions.Child
	var bytes int
	taken, left := map[functions.Ref]bool{}, absent
	leave := func(err error) error {
		if !concernsOneChild(err) {
			return err
		}
		left = cmp.Or(left, err)
		return nil
	}
	for _, c := range e.children {
		first := len(wanted)
		err := e.each(c, func() (int, error) {
			if isWanted, err := e.isTrue(c.when); !isWanted {
				return 0, leave(err)
			}
			next, err := e.want(c, taken)
			if err != nil {
				return 0, leave(err)
			}
			if len(wanted) >= first+maxAnnounced {
				next.Reason = ""
			}
			wanted = append(wanted, next)
			bytes += len(next.Body)
			return len(next.Body), e.makeRoom(c, bytes-len(next.Body), bytes)
		})
		if err = leave(err); err != nil {
			return functions.Plan{}, err
		}
	}
	if left != nil && wanted == nil {
		return functions.Plan{}, left
	}
	return leaving(functions.Keep(wanted...), left), nil
}

// makeRoom is for children whose size has grown.
func (e *evaluation) makeRoom(c *child, before, after int) error {
	switch {
	case after > maxFamilyBytes:
		return failure(c.path, "the size of all children together %w of %d MiB", expression.ErrTooCostly, maxFamilyBytes>>20)
	case before <= largeFamilyBytes && after > largeFamilyBytes:
		return e.awaitTurnToWrite()
	}
	return nil
}

// awaitTurnToWrite lets one of a function's subjects at a time have many bytes of children, until they are written. The host
// holds several copies of each.
func (e *evaluation) awaitTurnToWrite() error {
	pads := scratch.Of(e.view)
	if pads.AfterPlan == nil {
		return nil
	}
	turn := scratch.At[writingTurn](pads.Process, e.File)
	turn.once.Do(func() { turn.gate = expression.NewGate() })
	err := e.scope.TakeTurnAndThen(turn.gate)
	if err == nil {
		pads.AfterPlan(func() { <-turn.gate })
	}
	return err
}

type writingTurn struct {
	once sync.Once
	gate expression.Gate
}

func concernsOneChild(err error) bool {
	return isUncomputable(err) && !errors.Is(err, expression.ErrTooCostly) && !errors.Is(err, errCrossesNamespaces) && !errors.Is(err, errNameTaken)
}

// leaving adds to a plan why a child is left, if one is.
func leaving(plan functions.Plan, cause error) functions.Plan {
	const effect = "What needs that is left as it is, and nothing is pruned or patched. The other children are kept"
	if absent, isMissing := errors.AsType[missing](cause); isMissing {
		plan.Wait = absent.wait()
		plan.Findings = []functions.Finding{functions.Warn("InputMissing", "%v. %s. Create it, or change the function", absent, effect)}
	} else if cause != nil {
		plan.Findings = []functions.Finding{functions.Warn(expressionFailed, "%v. %s. Correct the object, or the function", cause, effect)}
	}
	return plan
}

// each calls visit for each object that a child can stand for.
func (e *evaluation) each(c *child, visit func() (bytesKept int, _ error)) error {
	if c.forEach == nil {
		_, err := visit()
		return err
	}
	return e.scope.Each(c.item, c.forEach, visit)
}

var errNameTaken = errors.New("give each a name of its own")

// want adds the child's name to those that are taken.
func (e *evaluation) want(c *child, taken map[functions.Ref]bool) (functions.Child, error) {
	refs, err := e.locate(c.place, false)
	if err = cmp.Or(err, e.requireOpen(c.name, c.namespace)); err != nil {
		return functions.Child{}, err
	}
	wanted := functions.Child{Target: refs[0], Summary: "write " + refs[0].String(), Reason: "ChildWritten"}
	switch {
	case wanted.Target == e.key:
		return wanted, failure(c.path, "this child is the object itself; %w", errNameTaken)
	case taken[wanted.Target]:
		return wanted, failure(c.path, "an earlier child is %s too; %w", wanted.Target, errNameTaken)
	case c.once:
		wanted.Lifetime = functions.Once
	case c.adopt != nil:
		if wanted.Adopts, err = conditionOf(e.scope, c.adopt); err != nil {
			return wanted, err
		}
	}
	taken[wanted.Target] = true
	if wanted.Body, err = e.bodyOf(c); err == nil && c == e.record {
		wanted.Summary, wanted.Reason = e.changes.summary(), ""
	}
	return wanted, err
}

func (e *evaluation) bodyOf(c *child) ([]byte, error) {
	value, err := c.body.JSON(e.scope)
	if err != nil {
		return nil, err
	}
	object, _ := value.(map[string]any)
	if err := checkTextValues(c.path, object, c.kind); err != nil {
		return nil, err
	}
	// Rewriting an entry to itself removes it if it is null. The host would read a null label as an empty one.
	for _, keys := range c.kind.textMaps() {
		fieldpath.Rewrite(object, fieldpath.Join(keys...)+".*", func(entry any) any { return entry })
	}
	e.markChild(c, object)
	return json.Marshal(object)
}
