package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	validation "k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/fieldpath"
)

// StandInError is a refusal that a replay makes up in the place of an API server's. It quotes no object, so it is not concealed.
type StandInError struct{ error }

// StandIn returns one.
func StandIn(refusal error) error { return StandInError{refusal} }

func (e StandInError) Unwrap() error { return e.error }

const isConcealed = "is concealed, since it may quote a Secret"

// PathsOf returns those of the fields that are of a kind.
func PathsOf(fields []functions.Field, kind functions.Kind) (paths []string) {
	for _, field := range fields {
		if field.Kind == kind {
			paths = append(paths, field.Path)
		}
	}
	return paths
}

// Concealing returns a client for writes to an object that has concealed fields at these paths, if any.
//
// An API server, a webhook or a policy may quote any part of an object, old or new and in any encoding, and its message
// goes on to logs and Events. So searching that for the values cannot work. Only the words that are known to have none are kept.
func Concealing(client Client, paths []string) Client { return concealing{client, paths} }

type concealing struct {
	Client
	paths []string
}

func (c concealing) Write(ctx context.Context, request Request) (functions.Object, error) {
	request.NoWarnings = len(c.paths) > 0
	stored, err := c.Client.Write(ctx, request)
	refusal, refused := errors.AsType[*apierrors.StatusError](err)
	if _, madeUp := errors.AsType[StandInError](err); !refused || madeUp {
		return stored, err
	}
	status := *refusal.ErrStatus.DeepCopy()
	status.Message = quotedObject.ReplaceAllString(status.Message, "")
	if len(c.paths) > 0 {
		status.Message = c.safeMessage(status, request.Target)
		for i := range cmp.Or(status.Details, &metav1.StatusDetails{}).Causes {
			status.Details.Causes[i].Message = ""
		}
	}
	return stored, &apierrors.StatusError{ErrStatus: status}
}

const (
	quotedText = `"(?:[^"\\]|\\.)*"`
	// subject is how an API server names the object, as in secrets "db".
	subject = `(?:[\w.-]+(?: "[^"]*")? is forbidden: )?`
)

var (
	// quotedObject matches all of a patched object that could not be decoded. That buries the cause in any message.
	quotedObject = regexp.MustCompile(`(?:^ "" is invalid: )?patch: Invalid value: ` + quotedText + `: `)

	// safeStarts are the API server's own words, which name objects and accounts only. Callers tell refusals apart by them.
	// It is compiled on first use, to keep it out of a pod's start.
	safeStarts = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + strings.Join([]string{
			`[\w.-]+ "[^"]*" (?:not found|already exists)`,
			`Operation cannot be fulfilled on [\w.-]+ "[^"]*"`,
			`(?:Internal error occurred: )?failed calling webhook "[^"]*"`,
			`admission webhook (?:"[^"]*" )?denied the request`,
			`[\w.-]+ "[^"]*" is \w+: (?:: )?ValidatingAdmissionPolicy '[^']*' (?:with binding '[^']*' )?denied request`,
			subject + `User "[^"]*" cannot \w+ resource "[^"]*" in API group "[^"]*"(?: in the namespace "[^"]*"| at the cluster scope)?`,
			subject + `user "[^"]*" \(groups=[^)]*\) is attempting to grant RBAC permissions not currently held`,
			subject + `cannot set (?:an ownerRef on a resource you can't delete|blockOwnerDeletion if an ownerReference refers to a resource you can't set finalizers on)`,
			subject + `exceeded quota(?:: [\w.-]+(?:, requested: [\w./-]+=1, used: [\w./-]+=\d+, limited: [\w./-]+=\d+)?)?`,
			subject + `(?:failed quota|status unknown for quota): [\w.-]+`,
			subject + `violates PodSecurity "[\w:.]+"`,
			subject + `unable to create new content in namespace [\w-]+ because it is being terminated`,
			`[\w.-]+ "[^"]*" is forbidden: `,
		}, "|") + `)`)
	})

	// safeEnds are a decoder's complaints that have no value in them.
	safeEnds = regexp.MustCompile(`(?:illegal base64 data|quantities must match|` +
		`cannot unmarshal [a-z]+ into Go struct field [\w.]+ of type [\w.\[\]]+$|field not declared in schema$)`)
	// namedField is one in a decoder's complaint.
	namedField = regexp.MustCompile(`field "((?:[^"\\]|\\.)*)"( must be [a-z ]+$)?`)
	// fieldStep is one step of a field in a message: a name, or an index or a key in brackets.
	fieldStep = regexp.MustCompile(`\[[^\]]*\]|\.?[^.\[]+`)
)

func (c concealing) safeMessage(status metav1.Status, target functions.Ref) string {
	switch start := safeStarts().FindString(status.Message); {
	case start == status.Message:
		return start
	case strings.HasSuffix(start, ": "):
		return start + "the cause " + isConcealed
	case start != "":
		return start + "; the rest " + isConcealed
	}
	if _, complaints, found := strings.Cut(status.Message, "strict decoding error: "); found && !strings.Contains(complaints, "{") {
		var fields []string
		for _, match := range namedField.FindAllStringSubmatch(complaints, -1) {
			field := c.safeField(match[1])
			if match[2] == "" {
				fields = append(fields, fmt.Sprintf("unknown field %q", field))
			} else {
				fields = append(fields, fmt.Sprintf("field %q%s", field, match[2]))
			}
		}
		return "strict decoding error: " + strings.Join(fields, ", ")
	}
	if causes := c.safeCauses(status); causes != nil {
		return fmt.Sprintf("%s %q is invalid: %s", target.Kind.Name, target.Name, strings.Join(causes, ", "))
	}
	if complaint := safeEnds.FindString(status.Message); complaint != "" {
		return "it cannot be decoded: " + complaint
	}
	return fmt.Sprintf("it is refused with %d %s; the cause %s", status.Code, http.StatusText(int(status.Code)), isConcealed)
}

// safeCauses says which fields are invalid, and not why. Even the words about an open field may quote a concealed one, and an
// API server's name for a field is not always its path.
func (c concealing) safeCauses(status metav1.Status) (causes []string) {
	if status.Reason != metav1.StatusReasonInvalid || status.Details == nil {
		return nil
	}
	for _, cause := range status.Details.Causes {
		switch {
		case cause.Field == "patch": // A decoder has complained.
		case immutable.MatchString(cause.Message):
			causes = append(causes, c.safeField(cause.Field)+": it is immutable")
		default:
			causes = append(causes, c.safeField(cause.Field)+": "+validation.ErrorType(cause.Type).String()+" (concealed)")
		}
	}
	return slices.Compact(causes)
}

// safeField cuts a field's name where it enters a concealed one, or has a key in brackets, since a key may be secret too.
func (c concealing) safeField(name string) (safe string) {
	var path string
	for _, step := range fieldStep.FindAllString(name, -1) {
		path = fieldpath.Below(path, strings.Trim(step, ".[]"))
		if slices.ContainsFunc(c.paths, func(outer string) bool { return fieldpath.Within(path, outer) }) {
			return safe + step
		}
		if isKey := step[0] == '[' && strings.Trim(step, "[]0123456789") != ""; isKey {
			break
		}
		safe += step
	}
	return safe
}
