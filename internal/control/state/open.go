package state

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"regexp"
	"time"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// openPrefix starts the key by which a process says that it has work open. Each has a key of its own, so that one
// which runs out of work cannot speak for one that has not.
const openPrefix = "open."

// openKey also matches the keys by which releases up to 36a2b4f said so.
var openKey = regexp.MustCompile(`^(open\.|busy\.|handedOver$|openSweep$)`)

// Stamp says which revision has stored something, and when.
type Stamp struct {
	Revision string    `json:"revision,omitempty"`
	At       time.Time `json:"at"`
	// Sources tells one set of the sources' pods from any other.
	Sources string `json:"sources,omitempty"`
}

func (s Stamp) encode() string {
	text, _ := json.Marshal(s) // It holds only text and a time that is now.
	return string(text)
}

func readStamp(text string) (stamp Stamp) {
	_ = json.Unmarshal([]byte(text), &stamp) // Any other text counts as the zero Stamp.
	return stamp
}

// Start is what a starting process must know.
type Start struct {
	// Open has the work that other processes have open, by its key.
	Open     map[string]Stamp
	Deployed Stamp
}

// ReadStart leaves out the work of the given process.
func (s Store) ReadStart(ctx context.Context, process string) (Start, error) {
	object, err := s.get(ctx)
	start := Start{Open: map[string]Stamp{}, Deployed: readStamp(In(object).Deployed)}
	stored, _ := functions.Decode[configMap[map[string]string]](object) // The cluster has stored it.
	for key, value := range cmp.Or(stored, &configMap[map[string]string]{}).Data {
		if openKey.MatchString(key) && key != openPrefix+process {
			start.Open[key] = readStamp(value)
		}
	}
	return start, err
}

// NoteOpen stores that a process has work open. An apply would leave a field manager behind for each process.
func (s Store) NoteOpen(ctx context.Context, process string, stamp Stamp) error {
	key := map[string]*string{openPrefix + process: new(stamp.encode())}
	err := s.patch(ctx, key)
	if kube.Code(err) != http.StatusNotFound {
		return err
	}
	return cmp.Or(s.Apply(ctx, "clusterfn-open", State{}), s.patch(ctx, key))
}

// NoteDone undoes NoteOpen.
func (s Store) NoteDone(ctx context.Context, process string) error {
	return s.Remove(ctx, openPrefix+process)
}

// NoteDeployed stores [State.Deployed].
func (s Store) NoteDeployed(ctx context.Context, stamp Stamp) error {
	return s.Apply(ctx, "clusterfn-deployed", State{Deployed: stamp.encode()})
}
