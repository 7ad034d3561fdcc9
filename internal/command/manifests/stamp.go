package manifests

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
)

const stampLead = "# Rendered by clusterfn manifests"

var stampLine = regexp.MustCompile(`\A` + stampLead + `.*?(?: Checksum: ([0-9a-f]{8}))?\n`)

// origin is what a saved file's first line says about it.
type origin int

const (
	foreign origin = iota
	// unknown is a file of a release whose stamp had no checksum.
	unknown
	untouched
	edited
)

func (f File) saved(name string) []byte {
	if !f.Stamped {
		return f.Text
	}
	advice := "which replaces edits"
	if path.Base(name) == Top {
		advice = "which keeps your edits to this file"
	}
	return fmt.Appendf(nil, "%s, %s. Checksum: %s\n%s", stampLead, advice, checksum(f.Text), f.Text)
}

// checksum ignores blank lines at the ends, which editors add and remove.
func checksum(text []byte) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(bytes.TrimSpace(text)))
}

func originOf(saved []byte) origin {
	switch stamp := stampLine.FindSubmatch(saved); {
	case stamp == nil:
		return foreign
	case stamp[1] == nil:
		return unknown
	case string(stamp[1]) == checksum(saved[len(stamp[0]):]):
		return untouched
	default:
		return edited
	}
}
