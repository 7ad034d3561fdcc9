package conf_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/clusterfn/clusterfn/functions/cloudflowapp/internal/conf"
)

func TestFlatJoinsKeysAndListsAndKeepsNumbersAsWritten(t *testing.T) {
	var got conf.Flat
	text := "\uFEFF" + `{"topic": {"retention": {"ms": 9007199254740993}, "cleanup.policy": ["compact", "delete"], "preallocate": true, "unset": null}, "topics": 1}`
	if err := conf.Decode([]byte(text), &got); err != nil {
		t.Fatal(err)
	}
	want := conf.Flat{"retention.ms": "9007199254740993", "cleanup.policy": "compact,delete", "preallocate": "true"}
	if diff := cmp.Diff(want, got.Under("topic")); diff != "" {
		t.Error(diff)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	text := strings.Repeat(`{"a":`, 1000) + "1" + strings.Repeat("}", 1000)
	if err := conf.Decode([]byte(text), new(conf.Flat)); err == nil || !strings.Contains(err.Error(), "shorten it") {
		t.Errorf("got the error %v", err)
	}
}
