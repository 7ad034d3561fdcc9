package expression

import (
	"iter"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// A step is about the work of visiting one value. The sizes are roughly what Go allocates.
const (
	bytesPerStep   = 64
	matchesPerStep = 8
	timeZoneSteps  = 500

	itemBytes = 32
	listBytes = 96
	mapBytes  = 400
	// formattedBytes is the most that format makes of one number.
	formattedBytes = 450
)

// weight is the size of a value with all that is in it. A part that occurs twice counts twice.
type weight struct{ values, bytes int }

func (w weight) steps() int { return w.values + w.bytes/bytesPerStep }

// weigh pays as it goes, since a value that shares its parts can be far larger than its memory.
func (s *Scope) weigh(values ...ref.Val) (total weight) {
	var add func(value ref.Val)
	add = func(value ref.Val) {
		bytes := len(textOf(value))
		switch value := value.(type) {
		case types.Bytes:
			bytes = len(value)
		case *types.Optional:
			if value.HasValue() {
				add(value.GetValue())
			}
		case traits.Mapper:
			for key := range items(value) {
				add(key)
				add(value.Get(key))
			}
		case traits.Lister:
			for item := range items(value) {
				add(item)
			}
		}
		total.values, total.bytes = total.values+1, total.bytes+bytes
		s.work(1 + bytes/bytesPerStep)
	}
	for _, value := range values {
		add(value)
	}
	return total
}

// payFor charges the most that a call can cost, before it is made. It reports whether the result takes new memory.
func (s *Scope) payFor(function string, args []ref.Val) (makesValue bool) {
	s.work(1)
	switch function {
	case stepFunction, rangeFunction, overloads.TypeConvertDyn, overloads.TypeConvertType,
		"optional.of", "optional.ofNonZeroValue", "optional.none", "hasValue", "value", "first", "last":
	case overloads.Size:
		s.work(len(textOf(args[0])) / bytesPerStep)
	case "pick", "selects": // These pay for what they visit, which may be far less than they are given.
	case keyFunction:
		s.weigh(args[0])
	case operators.Equals, operators.NotEquals:
		if args[0].Type() == args[1].Type() {
			s.weigh(args...)
		}
	case operators.In:
		if s.weigh(args[0]); args[1].Type() != types.MapType {
			s.weigh(args[1])
		}
	case "cel.@mapInsert": // A loop adds a key and a value, or a map's entries, to its result.
		s.hold(s.weigh(args[1]).values * 2 * itemBytes)
	case operators.Add:
		return s.payForSum(args[0], args[1])
	default:
		s.payForGrowth(function, args, s.weigh(args...))
		return true
	}
	return false
}

func (s *Scope) payForSum(left, right ref.Val) (makesValue bool) {
	if _, loopResult := left.(traits.MutableLister); loopResult {
		s.work(length(right))
		return false
	}
	if left.Type() == types.ListType {
		s.work(length(left) + length(right))
		s.room((length(left) + length(right)) * itemBytes)
	} else {
		s.roomForText(s.weigh(left, right).bytes)
	}
	return true
}

// payForGrowth covers the functions that can cost more than their arguments weigh.
func (s *Scope) payForGrowth(function string, args []ref.Val, all weight) {
	arg := func(i int) ref.Val {
		if i < len(args) {
			return args[i]
		}
		return types.NullValue
	}
	switch function {
	case "replace":
		s.roomForText(all.bytes + strings.Count(textOf(arg(0)), textOf(arg(1)))*len(textOf(arg(2))))
	case "join":
		s.roomForText(all.bytes + length(arg(0))*len(textOf(arg(1))))
	case "format":
		s.roomForText(2*all.bytes + all.values*formattedBytes)
	case "split":
		s.room(strings.Count(textOf(arg(0)), textOf(arg(1))) * itemBytes)
	case "flatten":
		s.room(all.values * itemBytes)
		s.work(all.values * min(max(whole(arg(1)), 0), all.values)) // Each level copies what is below it.
	case "lists.range":
		s.work(max(whole(arg(0)), 0))
		s.room(max(whole(arg(0)), 0) * itemBytes)
	case "indexOf", "lastIndexOf":
		s.work(len(textOf(arg(0))) * len(textOf(arg(1))) / bytesPerStep)
	case "distinct", "sets.contains", "sets.equivalent", "sets.intersects":
		s.work(all.steps() * max(length(arg(0)), length(arg(1))) / 2)
	case "sort", "@sortByAssociatedKeys":
		s.work(sortingWork(all, length(arg(0))))
	case "getQuery", "getEscapedPath":
		s.work(maxParsedBytes / matchesPerStep)
		s.hold(maxParsedBytes * itemBytes / 2)
	default:
		if arg(0).Type() == types.TimestampType && arg(1).Type() == types.StringType {
			s.work(timeZoneSteps) // It reads the zone from a file.
		}
	}
}

// maxParsedBytes limits the text of a URL or a version, since each later call on that is paid for as if it were small.
const maxParsedBytes = 2 << 10

// hugeQuantity matches one whose arithmetic would have to spell out a vast number.
var hugeQuantity = regexp.MustCompile(`[eE][-+]?\d{3}|(?s:.){65}`)

// checkParsed refuses a text that would become a value which is dearer to use than it weighs.
func checkParsed(function string, args []ref.Val) error {
	switch function {
	case "quantity", "isQuantity":
		if hugeQuantity.MatchString(textOf(args[0])) {
			return safeError("a quantity may have 64 characters, and an exponent of two digits")
		}
	case "url", "semver":
		if len(textOf(args[0])) > maxParsedBytes {
			return safeError("a URL or a version may have 2 KiB")
		}
	}
	return nil
}

func sortingWork(all weight, count int) int { return all.steps() * bits.Len(uint(count)) }

// keep charges for a call's result.
func (s *Scope) keep(result ref.Val) ref.Val {
	switch result := result.(type) {
	case types.String:
		s.holdText(len(result))
	case types.Bytes:
		s.holdText(len(result))
	case traits.Lister:
		s.work(length(result))
		s.hold(listBytes + length(result)*itemBytes)
		// A sum of lists only points to its parts, so that each later use would cost more than it pays.
		return types.NewRefValList(types.DefaultTypeAdapter, slices.Collect(items(result)))
	}
	return result
}

// items yields a list's items, or a map's keys.
func items(container traits.Iterable) iter.Seq[ref.Val] {
	return func(yield func(ref.Val) bool) {
		for next := container.Iterator(); next.HasNext() == types.True; {
			if !yield(next.Next()) {
				return
			}
		}
	}
}

// textOf, whole and length return zero for a value of another type, which the call itself then refuses.
func textOf(value ref.Val) string {
	text, _ := value.(types.String)
	return string(text)
}

func whole(value ref.Val) int {
	number, _ := value.(types.Int)
	return int(number)
}

func length(value ref.Val) int {
	if list, isList := value.(traits.Lister); isList {
		return whole(list.Size())
	}
	return 0
}
