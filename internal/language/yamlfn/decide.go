package yamlfn

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/state"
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
	e.subjectLists, e.deciding = f.listKeysFor(raw), true
	if f.onlyNew && f.selector.Matches(labels.Set(subject.GetLabels())) {
		if installed, err := f.installedAt(ctx, view); err != nil || subject.GetCreationTimestamp().Time.Before(installed) {
			return functions.Skip("older than the function", ""), err // It keeps any children that it has.
		}
	}
	plan, err := e.plan()
	err = cmp.Or(e.requireOpenTurn(), err)
	if absent, waits := errors.AsType[missing](err); waits {
		return e.untilTurn(functions.Plan{Wait: absent.wait()}), nil
	}
	if failed, holds := errors.AsType[*expression.FieldError](err); holds {
		plan, err = holdFor(failed), nil
	}
	plan.Premises = e.premises
	return e.untilTurn(plan), err
}

// untilTurn has a plan made again when an answer of within or after changes.
func (e *evaluation) untilTurn(plan functions.Plan) functions.Plan {
	if turn := e.scope.Turn; !turn.IsZero() {
		plan.Wait = cmp.Or(plan.Wait, &functions.Wait{For: turn.UTC().Format(time.RFC3339)})
		plan.Wait.Until = turn
	}
	return plan
}

// installedAt is when the function's account was made, or its ConfigMap if that is older. Edits and restarts keep both.
// With neither, it is now.
func (f *function) installedAt(ctx context.Context, view functions.View) (time.Time, error) {
	at := view.Now()
	for _, ref := range []functions.Ref{functions.ServiceAccounts.Ref(f.home, f.name), state.Store{Namespace: f.home, Function: f.name}.Ref()} {
		made, err := functions.Get[metav1.PartialObjectMetadata](ctx, view.Shared(), ref)
		if err != nil {
			return at, err
		}
		if made != nil && made.CreationTimestamp.Time.Before(at) {
			at = made.CreationTimestamp.Time
		}
	}
	return at, nil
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
	absent, err := e.readRequired()
	if err != nil {
		return plan, err
	}
	var deletion []functions.Change
	if absent == nil {
		if deletion, err = e.deletion(); err != nil {
			return plan, err
		}
	}
	if deletion != nil && !deletion[0].NotBefore.After(e.view.Now()) {
		return functions.Do(deletion...).Otherwise("being deleted"), nil
	}
	if plan, err = e.keepChildren(absent); err != nil || plan.Findings != nil {
		return plan, err
	}
	// The patch comes last, since trying it out changes the variables.
	if !e.awaitsRecord() {
		if plan.Changes, err = e.patchChanges(); err != nil {
			return functions.Plan{}, err
		}
	}
	plan.Changes = append(plan.Changes, deletion...)
	plan = plan.Otherwise(InOrder.Reason)
	if e.patch != nil && !e.patchComputed {
		plan.Idle.Detail = "the patch does not apply to it now"
	}
	return plan, nil
}

// InOrder says of a subject that it has all that the patch writes.
var InOrder = functions.Idle{Reason: "in order"}

// readRequired reads each object that must exist, even if no expression has needed it yet. One that is missing stops
// everything, unless a child is computed from it: that is returned as absent, and the other children go on.
func (e *evaluation) readRequired() (absent, _ error) {
	for _, r := range e.reads {
		if r.selector != nil || r.optional {
			continue
		}
		_, err := e.scope.Get(r.variable)
		switch _, isMissing := errors.AsType[missing](err); {
		case isMissing && slices.ContainsFunc(e.children, r.feeds):
			absent = cmp.Or(absent, err)
		case isUncomputable(err):
			return nil, cmp.Or(absent, err)
		case err != nil:
			return nil, err
		}
	}
	return absent, nil
}

// screen reports whether the object is selected and not held. If not, it returns what to do instead.
func (e *evaluation) screen() (instead functions.Plan, passed bool, _ error) {
	if !e.selector.Matches(labels.Set(e.subject.GetLabels())) {
		return e.passOver("not matched by for.selector"), false, nil
	}
	if selected, err := e.isTrue(e.when); !selected {
		return e.passOver("when is false"), false, err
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

// isTrue takes a condition that is left out to be true.
func (e *evaluation) isTrue(condition *expression.Template) (bool, error) {
	if condition == nil {
		return true, nil
	}
	return conditionOf(e.scope, condition)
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
