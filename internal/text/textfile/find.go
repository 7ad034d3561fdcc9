package textfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find replaces each folder in paths with the files below it whose names end in one of the lower-case suffixes,
// and returns the other files as skipped. It does not look into .git. Any other path is kept, whatever its name.
func Find(paths []string, suffixes ...string) (found, skipped []string, _ error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			found = append(found, path)
			continue
		}
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == ".git":
				return fs.SkipDir
			case entry.IsDir():
			case slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(strings.ToLower(name), suffix) }):
				found = append(found, filepath.Join(path, name))
			default:
				skipped = append(skipped, filepath.Join(path, name))
			}
			return nil
		})
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return found, skipped, nil
}
