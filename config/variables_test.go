package config_test

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/kelseyhightower/envconfig"

	"github.com/clusterfn/clusterfn/config"
)

type Embedded struct{ Inner string }

type awkwardSpec struct {
	Embedded
	PlainName      string
	SelfURL        string `split_words:"true"`
	HTTPProxyPort  int    `split_words:"true"`
	AkkaLimitsCPU  string `split_words:"true"`
	K8sAPIVersion2 string `split_words:"true"`
	Renamed        string `envconfig:"other_name"`
	Skipped        string `ignored:"true"`
	Since          time.Time
	Address        *url.URL
	Nested         *struct {
		MaxAge time.Duration `split_words:"true"`
	}
}

func TestVariablesHaveTheNamesThatEnvconfigReads(t *testing.T) {
	var listed strings.Builder
	if err := envconfig.Usagef("CLUSTERFN", &awkwardSpec{}, &listed, "{{range .}}{{usage_key .}} {{end}}"); err != nil {
		t.Fatal(err)
	}
	want := slices.Sorted(strings.FieldsSeq(listed.String()))

	settings := config.New(nil, nil)
	if err := settings.Decode(&awkwardSpec{}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(settings.Effective()))); diff != "" {
		t.Error(diff)
	}
}
