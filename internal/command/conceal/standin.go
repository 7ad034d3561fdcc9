package conceal

import (
	"crypto/sha256"
	"regexp"
	"strconv"
	"strings"
)

const standInPrefix = "concealed-"

// StandIn matches one in a text.
var StandIn = regexp.MustCompile(standInPrefix + `\d+`)

// numbering counts distinct values from 1. It keeps their hashes, to bound its memory.
type numbering map[[sha256.Size]byte]int

func (n *numbering) of(value string) int {
	if *n == nil {
		*n = numbering{}
	}
	hash := sha256.Sum256([]byte(value))
	if (*n)[hash] == 0 {
		(*n)[hash] = len(*n) + 1
	}
	return (*n)[hash]
}

// issued reports whether a text is the stand-in for a value that was met.
func (n numbering) issued(text string) bool {
	number, err := strconv.Atoi(strings.TrimPrefix(text, standInPrefix))
	return err == nil && number <= len(n) && text == namedStandIn(number)
}

func namedStandIn(number int) string { return standInPrefix + strconv.Itoa(number) }

var blankDigits = strings.NewReplacer("0", "\t", "1", " ")

// blankStandIn writes a number in binary, as spaces and tabs. A function that parses a Secret's value
// as a configuration file then finds an empty one, where any other text would be a syntax error.
func blankStandIn(number int) string { return blankDigits.Replace(strconv.FormatInt(int64(number), 2)) }
