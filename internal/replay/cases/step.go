package cases

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/cloudevents/sdk-go/v2/event"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/replay/objects"
	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

// The verbs of requests that change nothing.
const (
	verbGet  functions.Verb = "get"
	verbList functions.Verb = "list"
)

var requestVerbs = []functions.Verb{
	verbGet, verbList, functions.VerbPatch, functions.VerbPatchStatus,
	functions.VerbCreate, functions.VerbApply, functions.VerbDelete, functions.VerbEvict, functions.VerbEffect,
}

// step is a Step with its text resolved.
type step struct {
	Step
	document yamlfile.Document

	ping  bool
	hint  *functions.Hint
	event *event.Event

	puts, edits, checks, allowed      []item
	deletes, purges, absent, approved []functions.Ref
	before, refused                   pattern
}

// pattern picks requests by verb and by the text of their target, which may end in *.
type pattern struct {
	verb   functions.Verb
	target string
}

func parsePattern(text string) (pattern, error) {
	verb, target, _ := strings.Cut(text, " ")
	p := pattern{functions.Verb(verb), strings.TrimSpace(target)}
	if !slices.Contains(requestVerbs, p.verb) || !strings.Contains(p.target, "/") {
		return p, fmt.Errorf("write %q as a verb out of %v and an object, such as patch Node/n1 or list Pod/*", text, requestVerbs)
	}
	return p, nil
}

func (p pattern) matches(verb functions.Verb, target functions.Ref) bool {
	// An apply is one sort of patch, so a case's before or refuse for a child's patch also matches its apply.
	if p.verb != verb && (p.verb != functions.VerbPatch || verb != functions.VerbApply) {
		return false
	}
	prefix, wild := strings.CutSuffix(p.target, "*")
	return p.target == target.String() || wild && strings.HasPrefix(target.String()+"/", prefix)
}

func (c *Case) prepare(s *step) error {
	actsOnObjects := s.Put != nil || s.Edit != nil || s.Delete != nil || s.Purge != nil
	actions := slices.DeleteFunc([]bool{
		s.Deliver != nil, s.Put != nil, s.Edit != nil, s.Delete != nil, s.Purge != nil, s.Advance != nil, s.Paused != nil, s.Refuse != nil, s.StopRefusing,
		s.Approve != nil,
	}, func(set bool) bool { return !set })
	switch {
	case len(actions) > 1:
		return errors.New("a step has one action; separate steps with ---")
	case len(actions) == 0 && s.Check == nil && s.Absent == nil:
		return errors.New("a step needs one of deliver, put, edit, delete, purge, advance, paused, approve, refuse, stopRefusing, check and absent")
	case s.Lost && !actsOnObjects, s.Before != "" && !actsOnObjects && s.Paused == nil:
		return errors.New("lost and before go with put, edit, delete or purge")
	case s.Advance != nil && s.Advance.Duration <= 0:
		return errors.New("advance needs a positive duration, such as 10m")
	}
	return errors.Join(
		c.readItems("put", s.Put, &s.puts), c.readItems("edit", s.Edit, &s.edits),
		c.readItems("check", s.Check, &s.checks), c.readItems("alsoAllow", s.AlsoAllow, &s.allowed),
		c.readRefs(s.Delete, &s.deletes), c.readRefs(s.Purge, &s.purges), c.readRefs(s.Absent, &s.absent), c.readRefs(s.Approve, &s.approved),
		c.readDelivery(s), s.readPatterns())
}

func (c *Case) readItems(field string, value json.RawMessage, into *[]item) error {
	if value == nil {
		return nil
	}
	trees, err := objects.Flatten(value)
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	for _, tree := range trees {
		*into = append(*into, c.item(tree))
	}
	return nil
}

func (c *Case) readRefs(texts Refs, into *[]functions.Ref) error {
	for _, text := range texts {
		ref, err := c.catalog.ParseRef(text)
		if err != nil {
			return err
		}
		*into = append(*into, ref)
	}
	return nil
}

func (c *Case) readDelivery(s *step) error {
	if s.Deliver == nil {
		return nil
	}
	var short string
	if json.Unmarshal(s.Deliver, &short) != nil {
		s.event = &event.Event{}
		if err := json.Unmarshal(s.Deliver, s.event); err != nil {
			return fmt.Errorf("deliver: not a CloudEvent: %w", err)
		}
		return s.event.Validate()
	}
	if s.ping = short == "ping"; s.ping {
		return nil
	}
	action, target, _ := strings.Cut(short, " ")
	s.hint = &functions.Hint{Action: functions.Action(action)}
	if !slices.Contains([]functions.Action{functions.Added, functions.Updated, functions.Deleted}, s.hint.Action) {
		return fmt.Errorf("deliver: %q is not ping, nor add, update or delete and an object, nor a CloudEvent", short)
	}
	var err error
	s.hint.Ref, err = c.catalog.ParseRef(strings.TrimSpace(target))
	return err
}

func (s *step) readPatterns() (err error) {
	if s.Before != "" {
		s.before, err = parsePattern(s.Before)
	}
	if s.Refuse != nil {
		s.Refuse.Code = cmp.Or(s.Refuse.Code, http.StatusForbidden)
		if s.Refuse.Code < http.StatusBadRequest || http.StatusText(int(s.Refuse.Code)) == "" || s.Refuse.Times < 0 {
			return errors.New("refuse: code must be an HTTP error status, and times must not be negative")
		}
		s.refused, err = parsePattern(s.Refuse.Request)
	}
	return err
}
