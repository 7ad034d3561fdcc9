package functions

import (
	"fmt"
	"strconv"
	"strings"
)

// RemovalLimit is how many objects a function may remove in any ten minutes, unless a person approves more.
type RemovalLimit int

const (
	// Unlimited switches the brake off.
	Unlimited RemovalLimit = -1
	// maxRemovalLimit is the highest number, since each removal that counts is stored in one ConfigMap.
	maxRemovalLimit RemovalLimit = 1000
)

func (l RemovalLimit) String() string {
	if l == Unlimited {
		return "unlimited"
	}
	return strconv.Itoa(int(l))
}

// Decode reads a number, or the word unlimited. It implements envconfig.Decoder.
func (l *RemovalLimit) Decode(text string) error {
	number, err := strconv.Atoi(text)
	switch {
	case strings.EqualFold(text, Unlimited.String()):
		*l = Unlimited
	case err != nil || number < 0 || number > int(maxRemovalLimit):
		return fmt.Errorf("use a number from 0 to %d, or the word unlimited", maxRemovalLimit)
	default:
		*l = RemovalLimit(number)
	}
	return nil
}
