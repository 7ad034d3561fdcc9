package yamlfn

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

func (f *function) decide(ctx context.Context, view functions.View, _ functions.Ref) (functions.Plan, error) {
	raw, err := view.Subject(ctx)
	if raw == nil {
		return f.passOver("gone"), err
	}
	subject, err := decodeObject(f.subjects, raw)
	if err != nil {
		return functions.Plan{}, err
	}
	e := f.evaluate(ctx, view, subject)
	defer e.scope.Close()
	e.subjectLists = f.listKeysFor(raw)
	plan, err := e.plan()
	if absent, waits := errors.AsType[missing](err); waits {
		return functions.Plan{Wait: &functions.Wait{For: absent.object + " to exist"}}, nil
	}
	if failed, holds := errors.AsType[*expression.FieldError](err); holds {
		plan, err = holdFor(failed), nil
	}
	plan.Premises = e.premises
	return plan, err
}

// passOver is the plan for an object that is not selected: any children that it has are pruned.
func (f *function) passOver(reason string) functions.Plan {
	if f.children == nil {
		return functions.Skip(reason, "")
	}
	return functions.Keep().Otherwise(reason)
}

// The reasons for which an object is held though the file does not ask for that.
const (
	expressionFailed = "ExpressionFailed"
	tooCostly        = "ExpressionTooCostly"
	neverSettles     = "PatchNeverSettles"
)

// IsFailure reports whether a finding's reason says that the function's expressions gave no usable result.
func IsFailure(reason string) bool {
	return reason == expressionFailed || reason == tooCostly || reason == neverSettles
}

func holdFor(failed *expression.FieldError) functions.Plan {
	switch {
	case errors.Is(failed, errCrossesNamespaces):
		return functions.Hold("CrossNamespace", "%v. Nothing is changed. Correct the object, or list that namespace in the function's crossNamespaces", failed)
	case errors.Is(failed, expression.ErrTooCostly):
		return functions.Hold(tooCostly, "%v. Nothing is changed. Read fewer objects, or loop over less", failed)
	case errors.Is(failed, errNeverSettles):
		return functions.Hold(neverSettles, "%v. Nothing is changed. Make the patch give the same values once it is applied", failed)
	case strings.Contains(failed.Error(), "no such key"):
		return functions.Hold(expressionFailed, "%v. Nothing is changed. Give the object that field, or write .?field.orValue(…) in the function", failed)
	}
	return functions.Hold(expressionFailed, "%v. Nothing is changed. Correct the object, or the function", failed)
}

func (e *evaluation) plan() (plan functions.Plan, _ error) {
	if instead, passed, err := e.screen(); !passed {
		return instead, err
	}
	// An object that is read by name must exist, even if no expression has needed it yet.
	for _, r := range e.reads {
		if r.selector == nil && !r.optional {
			if _, err := e.scope.Get(r.variable); err != nil {
				return plan, err
			}
		}
	}
	deletion, err := e.deletion()
	if err != nil {
		return plan, err
	}
	if deletion != nil && !deletion[0].NotBefore.After(e.view.Now()) {
		return functions.Do(deletion...).Otherwise("being deleted"), nil
	}
	if plan, err = e.keepChildren(); err != nil {
		return functions.Plan{}, err
	}
	// The patch comes last, since trying it out changes the variables.
	if plan.Changes, err = e.patchChanges(); err != nil {
		return functions.Plan{}, err
	}
	plan.Changes = append(plan.Changes, deletion...)
	return plan.Otherwise("in order"), nil
}

// screen reports whether the object is selected and not held. If not, it returns what to do instead.
func (e *evaluation) screen() (instead functions.Plan, passed bool, _ error) {
	if !e.selector.Matches(labels.Set(e.subject.GetLabels())) {
		return e.passOver("not matched by for.selector"), false, nil
	}
	if e.when != nil {
		if selected, err := conditionOf(e.scope, e.when); !selected {
			return e.passOver("when is false"), false, err
		}
	}
	for _, h := range e.holds {
		if held, err := conditionOf(e.scope, h.condition); err != nil {
			return instead, false, err
		} else if held {
			message, err := h.message.Text(e.scope, conceal)
			return functions.Hold(h.reason, "%.1000s", strings.TrimSpace(message)), false, err
		}
	}
	return instead, true, nil
}

func conceal(result string, secret bool) (string, error) {
	if secret {
		return "(concealed)", nil
	}
	return result, nil
}

// deletion returns the deletion of the subject, if the file gives it a time.
func (e *evaluation) deletion() ([]functions.Change, error) {
	if e.deleteAt == nil {
		return nil, nil
	}
	at, err := timeOf(e.scope, e.deleteAt)
	if at == nil {
		return nil, e.discreetly(e.deleteAt, err)
	}
	if err := e.requireOpen(e.deleteAt); err != nil {
		return nil, err
	}
	due := at.UTC().Format(time.RFC3339)
	change := functions.Delete(e.subjects, e.subject, "delete it, since its time was up at "+due).At(*at)
	return []functions.Change{change.Audited("Deleted", "Deleted by %s, since its time was up at %s", e.name, due)}, nil
}

func (e *evaluation) keepChildren() (functions.Plan, error) {
	if e.children == nil {
		return functions.Plan{}, nil
	}
	var wanted []functions.Child
	for _, c := range e.children {
		next, err := e.want(c)
		switch {
		case err != nil:
			return functions.Plan{}, err
		case next.Target == e.key:
			return functions.Plan{}, failure(c.path, "this child is the object itself")
		case slices.ContainsFunc(wanted, func(earlier functions.Child) bool { return earlier.Target == next.Target }):
			return functions.Plan{}, failure(c.path, "an earlier child is %s too", next.Target)
		}
		wanted = append(wanted, next)
	}
	return functions.Keep(wanted...), nil
}

func (e *evaluation) want(c *child) (functions.Child, error) {
	refs, err := e.locate(c.place, false)
	if err != nil {
		return functions.Child{}, err
	}
	if err := e.requireOpen(c.name, c.namespace); err != nil {
		return functions.Child{}, err
	}
	value, err := c.body.JSON(e.scope)
	if err != nil {
		return functions.Child{}, err
	}
	object, _ := value.(map[string]any)
	if err := checkTextValues(c.path, object, c.kind); err != nil {
		return functions.Child{}, err
	}
	// Rewriting an entry to itself removes it if it is null. The host would read a null label as an empty one.
	for _, keys := range c.kind.textMaps() {
		fieldpath.Rewrite(object, fieldpath.Join(keys...)+".*", func(entry any) any { return entry })
	}
	e.markChild(c, object)
	body, err := json.Marshal(object)
	return functions.Child{Target: refs[0], Body: body, Summary: "write " + refs[0].String(), Reason: "ChildWritten"}, err
}
