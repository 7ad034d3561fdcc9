package rollout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/language/expression"
)

// Barriers are a rollout's gates, compiled.
type Barriers struct {
	Objects []ObjectGate
	Queries []PrometheusGate
}

// ObjectGate is open while its object meets a requirement.
type ObjectGate struct {
	Ref functions.Ref
	// Require is the requirement as it was written.
	Require  string
	compiled *expression.Template
}

// The parts of a reference go into a path, and into a command that a message gives.
var (
	apiVersionForm = regexp.MustCompile(`^([a-z0-9][-a-z0-9.]*/)?v[a-z0-9]+$`)
	kindForm       = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	nameForm       = regexp.MustCompile(`^[A-Za-z0-9][-\w.:]*$`)
)

func compileGates(gates []Gate) (b Barriers, _ error) {
	for i, gate := range gates {
		var err error
		switch {
		case gate.Prometheus != nil && gate.Object == nil && gate.Require == "":
			err = gate.Prometheus.check()
			b.Queries = append(b.Queries, *gate.Prometheus)
		case gate.Prometheus == nil && gate.Object != nil && strings.TrimSpace(gate.Require) != "":
			var compiled ObjectGate
			compiled, err = compileObjectGate(*gate.Object, gate.Require)
			b.Objects = append(b.Objects, compiled)
		default:
			err = errors.New("give it either object and require, or prometheus")
		}
		if err != nil {
			return b, fmt.Errorf("spec.gates[%d]: %w", i, err)
		}
	}
	return b, nil
}

func (p PrometheusGate) check() error {
	parsed, err := url.Parse(p.URL)
	switch {
	// The URL is not quoted, since it may have a password.
	case err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return errors.New("prometheus.url must be such as http://prometheus.monitoring:9090")
	case parsed.User != nil || parsed.RawQuery != "":
		return errors.New("prometheus.url must have no password and no query, since all who read the rollout see it")
	case strings.TrimSpace(p.BlockOn) == "":
		return errors.New("prometheus.blockOn is empty")
	default:
		return nil
	}
}

func compileObjectGate(object GateObject, require string) (ObjectGate, error) {
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: object.Kind})
	kind := functions.Kind{APIVersion: object.APIVersion, Name: object.Kind, Resource: cmp.Or(object.Resource, plural.Resource), Namespaced: object.Namespace != ""}
	gate := ObjectGate{Ref: kind.Ref(object.Namespace, object.Name), Require: strings.TrimSpace(require)}
	switch {
	case !apiVersionForm.MatchString(kind.APIVersion) || !kindForm.MatchString(kind.Name) || !nameForm.MatchString(kind.Resource):
		return gate, errors.New("object needs an apiVersion and a kind, such as apps/v1 and Deployment")
	case !nameForm.MatchString(object.Name) || kind.Namespaced && !nameForm.MatchString(object.Namespace):
		return gate, errors.New("object.name and object.namespace may have only letters, digits, dots, colons, dashes and underscores")
	case kind.Group() == "" && strings.EqualFold(kind.Resource, functions.Secrets.Resource):
		return gate, errors.New("object cannot be a Secret, since the rollout's status would tell of its values")
	}
	compiler, err := expression.NewCompiler([]string{"object"})
	if err != nil {
		return gate, err
	}
	source := gate.Require
	if !strings.HasPrefix(source, "${") { // Those who write functions in YAML are used to the braces.
		source = "${" + source + "}"
	}
	gate.compiled, err = compiler.Compile(expression.Path{"require"}, source)
	if err == nil && (gate.compiled.Source() == "" || !gate.compiled.Gives(cel.BoolType)) {
		err = errors.New("require must be one expression that is true or false, such as object.status.phase == 'Ready'")
	}
	return gate, err
}

// Holds evaluates the requirement.
func (g ObjectGate) Holds(ctx context.Context, object functions.Object) (bool, error) {
	decoded, err := functions.Decode[map[string]any](object)
	if err != nil {
		return false, err
	}
	scope := expression.NewScope(ctx, expression.NewGate(), func(string) (expression.Value, error) { return expression.Data(*decoded), nil })
	defer scope.Close()
	result, err := g.compiled.JSON(scope)
	holds, isBool := result.(bool)
	if err == nil && !isBool {
		err = errors.New("require is neither true nor false")
	}
	return holds, err
}
