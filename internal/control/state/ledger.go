package state

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

const (
	// Window is the time over which removals are counted.
	Window = 10 * time.Minute
	// MaxApproved keeps an approval well within the 1 MiB of a ConfigMap.
	MaxApproved = 20000
	// approvalLife outlasts the longest time between two pings.
	approvalLife  = 25 * time.Hour
	ledgerManager = "clusterfn-removals"
)

// contention is for a ConfigMap that other replicas write as well.
var contention = wait.Backoff{Steps: 8, Duration: time.Millisecond, Factor: 2, Jitter: 1}

var errJustCreated = errors.New("the function's ConfigMap had to be created first")

// ObjectID stands for one object, and for no later one of its name. It is shorter than a UID.
type ObjectID string

// IDOf returns the ID of the object that has a UID.
func IDOf(uid types.UID) ObjectID { return ObjectID(fmt.Sprintf("%.8x", sha256.Sum256([]byte(uid)))) }

// Ledger is what the brake knows.
type Ledger struct {
	// BrakedAt is when the limit was passed. It is zero while removals may go on.
	BrakedAt time.Time `json:"brakedAt,omitzero"`
	// Counted has the time at which each recent removal was allowed. One that is tried again counts once.
	Counted  map[ObjectID]time.Time `json:"counted,omitempty"`
	Approval Approval               `json:"approval,omitzero"`
	// NoticesUntil is set while an object may carry a notice. Otherwise a sweep need not look for any.
	NoticesUntil time.Time `json:"noticesUntil,omitzero"`
}

// Approval is a person's word that some objects may go.
type Approval struct {
	By string    `json:"by,omitempty"`
	At time.Time `json:"at"`
	// Objects are sorted. They are dropped once none of them is due.
	Objects []ObjectID `json:"objects,omitempty"`
}

// Ledger takes text that a person has broken for an engaged brake, which an approval mends.
func (s State) Ledger() (ledger Ledger) {
	if s.Removals != "" && json.Unmarshal([]byte(s.Removals), &ledger) != nil {
		return Ledger{BrakedAt: time.Unix(0, 0).UTC()}
	}
	return ledger
}

// Braked reports whether removals are stopped.
func (l Ledger) Braked() bool { return !l.BrakedAt.IsZero() }

// Describe says whether the brake is on, and who last approved removals.
func (l Ledger) Describe(limit functions.RemovalLimit) string {
	text := fmt.Sprintf("off, at a limit of %s removals in ten minutes", limit)
	switch {
	case limit == functions.Unlimited:
		text = "off, with no limit"
	case l.Braked():
		text = fmt.Sprintf("Braked since %s, since more than %s removals were due in ten minutes", l.BrakedAt.Format(time.RFC3339), limit)
	}
	if !l.Approval.At.IsZero() {
		text += fmt.Sprintf("; last approval by %s at %s", cmp.Or(l.Approval.By, "an unknown user"), l.Approval.At.Format(time.RFC3339))
	}
	return text
}

// Approves reports whether a person has let an object go.
func (l Ledger) Approves(id ObjectID, now time.Time) bool {
	_, listed := slices.BinarySearch(l.Approval.Objects, id)
	return listed && now.Sub(l.Approval.At) < approvalLife
}

// Fits reports whether these removals and the recent ones are together within a limit. Approved ones do not count.
func (l Ledger) Fits(due []ObjectID, limit functions.RemovalLimit, now time.Time) bool {
	counted := l.recent(now)
	added := false
	for _, id := range due {
		if !l.Approves(id, now) {
			counted[id], added = now, true
		}
	}
	return !added || limit == functions.Unlimited || len(counted) <= int(limit)
}

func (l Ledger) recent(now time.Time) map[ObjectID]time.Time {
	recent := map[ObjectID]time.Time{}
	maps.Copy(recent, l.Counted)
	maps.DeleteFunc(recent, func(_ ObjectID, at time.Time) bool { return now.Sub(at) >= Window })
	return recent
}

// Count adds removals that are about to be sent.
func (l *Ledger) Count(due []ObjectID, now time.Time) {
	l.Counted = l.recent(now)
	for _, id := range due {
		l.Counted[id] = now.UTC().Truncate(time.Millisecond)
	}
}

// Brake stops removals, unless they are stopped already.
func (l *Ledger) Brake(now time.Time) {
	if !l.Braked() {
		l.BrakedAt = now.UTC().Truncate(time.Second)
	}
}

// Lift lets removals go on. The recent ones still count.
func (l *Ledger) Lift() { l.BrakedAt = time.Time{} }

// Approve lets objects go, besides those of an approval that still stands.
func (l *Ledger) Approve(objects []ObjectID, by string, now time.Time) {
	if now.Sub(l.Approval.At) < approvalLife && len(l.Approval.Objects)+len(objects) <= MaxApproved {
		objects = slices.Concat(objects, l.Approval.Objects)
	}
	l.Approval = Approval{By: by, At: now.UTC().Truncate(time.Second), Objects: slices.Compact(slices.Sorted(slices.Values(objects)))}
}

// UpdateLedger stores an edit under guard, and returns the ledger as it then is. If another writer comes between,
// it calls edit again. An edit that changes nothing costs no write.
func (s Store) UpdateLedger(ctx context.Context, edit func(*Ledger)) (ledger Ledger, _ error) {
	again := func(err error) bool { return kube.Code(err) == http.StatusConflict || errors.Is(err, errJustCreated) }
	err := retry.OnError(contention, again, func() error {
		object, err := s.get(ctx)
		if err != nil {
			return err
		}
		ledger = In(object).Ledger()
		before := ledger.encode()
		edit(&ledger)
		if ledger.encode() == before {
			return nil
		}
		if object == nil {
			// The role can create the ConfigMap only by an apply, which has no guard. So that one holds no key.
			return cmp.Or(s.Apply(ctx, ledgerManager, State{}), errJustCreated)
		}
		patch, _ := json.Marshal(map[string]State{"data": {Removals: ledger.encode()}}) // It holds only text.
		return s.write(ctx, kube.Request{
			Verb: functions.VerbPatch, Target: s.Ref(), Body: patch, ResourceVersion: kube.MetaOf(object).ResourceVersion, FieldManager: ledgerManager,
		})
	})
	return ledger, err
}

func (l Ledger) encode() string {
	text, _ := json.Marshal(l) // It holds only text, and times that were read or are now.
	return string(text)
}
