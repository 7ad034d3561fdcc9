package expression

import (
	"crypto/sha256"
	"fmt"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// function is one that CEL's libraries lack, or whose cost they do not bound.
type function struct {
	// member says that the first argument stands before a dot.
	member bool
	takes  []*cel.Type
	gives  *cel.Type
	run    operation
	// parse, if set, checks the last argument when the file is loaded, if that is written out.
	parse func(text string) error
}

var (
	anyMap   = cel.MapType(cel.DynType, cel.DynType)
	anyList  = cel.ListType(cel.DynType)
	textList = cel.ListType(cel.StringType)
)

func takes(arguments ...*cel.Type) []*cel.Type { return arguments }

var ownFunctions = map[string]function{
	"sha256": {takes: takes(cel.DynType), gives: cel.StringType, run: (*Scope).sha256},

	"within": {takes: takes(cel.StringType), gives: cel.BoolType, run: (*Scope).within, parse: checkWindow},
	"after":  {takes: takes(cel.TimestampType), gives: cel.BoolType, run: (*Scope).after},

	"find":           {member: true, takes: takes(cel.StringType, cel.StringType), gives: cel.StringType, run: (*Scope).find, parse: checkPattern},
	"findAll":        {member: true, takes: takes(cel.StringType, cel.StringType), gives: textList, run: (*Scope).findAll, parse: checkPattern},
	"replaceMatches": {member: true, takes: takes(cel.StringType, cel.StringType, cel.StringType), gives: cel.StringType, run: (*Scope).replaceMatches},

	"merge":   {member: true, takes: takes(anyMap, anyMap), gives: anyMap, run: (*Scope).merge},
	"pick":    {member: true, takes: takes(anyMap, anyList), gives: anyMap, run: (*Scope).pick},
	"omit":    {member: true, takes: takes(anyMap, anyList), gives: anyMap, run: (*Scope).omit},
	"selects": {takes: takes(cel.DynType, anyMap), gives: cel.BoolType, run: (*Scope).selects},

	"toJSON":   {takes: takes(cel.DynType), gives: cel.StringType, run: (*Scope).toJSON},
	"toYAML":   {takes: takes(cel.DynType), gives: cel.StringType, run: (*Scope).toYAML},
	"fromJSON": {takes: takes(cel.StringType), gives: cel.DynType, run: (*Scope).fromJSON},
	"fromYAML": {takes: takes(cel.StringType), gives: cel.DynType, run: (*Scope).fromYAML},

	"configMapsOf": {takes: takes(anyMap), gives: textList, run: namesUsed("ConfigMap")},
	"secretsOf":    {takes: takes(anyMap), gives: textList, run: namesUsed("Secret")},
	"dataUsedBy":   {takes: takes(anyMap, anyList), gives: anyMap, run: (*Scope).dataUsedBy},
}

// CEL declares these two itself.
var (
	matchesFunction  = function{takes: takes(cel.StringType, cel.StringType), run: (*Scope).matches, parse: checkPattern}
	durationFunction = function{parse: func(text string) error { _, err := parseDuration(text); return err }}
)

func declareOwnFunctions(env *cel.Env) (_ *cel.Env, err error) {
	for name, f := range ownFunctions {
		overloads := []cel.FunctionOpt{cel.Overload(name, f.takes, f.gives)}
		if f.member {
			overloads[0] = cel.MemberOverload(name, f.takes, f.gives)
		}
		if name == "findAll" { // Kubernetes' takes a limit too.
			overloads = append(overloads, cel.MemberOverload("findAll_limit", takes(cel.StringType, cel.StringType, cel.IntType), f.gives))
		}
		if env, err = cel.Function(name, overloads...)(env); err != nil {
			return nil, err
		}
	}
	return env, nil
}

// typed runs the function if its arguments have the declared types. Those from objects are not known before.
func (f function) typed(s *Scope, args []ref.Val) ref.Val {
	for i, wanted := range f.takes {
		if wanted != cel.DynType && args[i].Type().TypeName() != wanted.TypeName() {
			return types.NoSuchOverloadErr()
		}
	}
	return f.run(s, args)
}

func (f function) checkLiteral(args []interpreter.InterpretableV2) error {
	if constant, isConstant := args[len(args)-1].(interpreter.InterpretableConst); isConstant && f.parse != nil && constant.Value().Type() == types.StringType {
		return f.parse(textOf(constant.Value()))
	}
	return nil
}

func (s *Scope) sha256(args []ref.Val) ref.Val {
	hashed, isBytes := args[0].(types.Bytes)
	if !isBytes {
		text, err := s.text(args[0])
		if err != nil {
			return types.WrapErr(err)
		}
		hashed = []byte(text)
	}
	return types.String(fmt.Sprintf("%x", sha256.Sum256(hashed)))
}
