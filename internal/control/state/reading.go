package state

import (
	"context"
	"sync"
	"time"
)

// Freshness is how long a read of the ConfigMap is used again.
const Freshness = time.Second

// Reading spares reads of the ConfigMap within one pass, or one page of a sweep. The zero value has read nothing.
type Reading struct {
	mutex sync.Mutex
	at    time.Time
	last  Snapshot
}

// Snapshot is a State with its ledger decoded.
type Snapshot struct {
	State
	Ledger Ledger
}

// Get returns the state as it was at most a second ago.
func (r *Reading) Get(ctx context.Context, store Store, now time.Time) (Snapshot, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.at.IsZero() || now.Sub(r.at) > Freshness {
		stored, err := store.Read(ctx)
		if err != nil {
			return Snapshot{}, err
		}
		r.at, r.last = now, Snapshot{stored, stored.Ledger()}
	}
	return r.last, nil
}

// Learn replaces the ledger with one that is newer.
func (r *Reading) Learn(ledger Ledger) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.last.Ledger = ledger
}
