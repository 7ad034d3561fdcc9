// Package textfile reads size-limited text files, in UTF-8 or UTF-16 and with any line endings.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MiB is the unit in which size limits are stated.
const MiB = 1 << 20

// Read returns the file's text as UTF-8 with LF line ends and no byte order mark.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFrom(path, file, limit)
}

// ReadFrom is Read for a stream. The name appears in errors.
func ReadFrom(name string, source io.Reader, limit int64) ([]byte, error) {
	saved, err := io.ReadAll(io.LimitReader(source, limit+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if int64(len(saved)) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB; split it into smaller files", name, limit/MiB)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), nil
}
