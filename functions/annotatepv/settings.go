package annotatepv

import (
	"fmt"
	"slices"

	"github.com/clusterfn/clusterfn/config"
)

type settings struct {
	Mappings          mappings `default:"cinder" desc:"The mappings to apply, separated by commas. Empty means none"`
	Rollback          mappings `desc:"The mappings to undo"`
	AllowDiskDeletion bool     `split_words:"true" desc:"true also rewrites Released volumes whose policy is Delete. The driver then destroys their disks"`
}

func (s settings) all() []mapping { return slices.Concat(s.Mappings, s.Rollback) }

func readSettings(from config.Settings) (s settings, _ error) {
	if err := from.Decode(&s); err != nil {
		return s, err
	}
	if both, ok := overlap(s.Mappings, s.Rollback); ok {
		return s, fmt.Errorf("%s is in both CLUSTERFN_MAPPINGS and CLUSTERFN_ROLLBACK, which would undo each other; "+
			"take it out of one (CLUSTERFN_MAPPINGS is cinder unless it is set, if only to nothing)", both.provisioner)
	}
	all := s.all()
	for i, first := range all {
		for j, second := range all {
			if first.driver == second.provisioner {
				return s, fmt.Errorf("CLUSTERFN_MAPPINGS and CLUSTERFN_ROLLBACK: %s is the target of one mapping and the start of another; "+
					"map each old name straight to its final driver", first.driver)
			}
			if i != j && first.provisioner == second.provisioner {
				return s, fmt.Errorf("CLUSTERFN_MAPPINGS and CLUSTERFN_ROLLBACK: %s is mapped twice; keep one", first.provisioner)
			}
		}
	}
	return s, nil
}

func overlap(forward, rollback mappings) (mapping, bool) {
	for _, m := range forward {
		if slices.ContainsFunc(rollback, func(other mapping) bool { return other.provisioner == m.provisioner }) {
			return m, true
		}
	}
	return mapping{}, false
}

func (s settings) contradicts(from config.Settings) error {
	other, err := readSettings(from)
	if err != nil {
		return err
	}
	if m, ok := overlap(other.Mappings, s.Rollback); ok {
		return fmt.Errorf("its CLUSTERFN_MAPPINGS still rewrites %s; take that out and deploy again first", m.provisioner)
	}
	if m, ok := overlap(s.Mappings, other.Rollback); ok {
		return fmt.Errorf("its CLUSTERFN_ROLLBACK still restores %s; take that out and deploy again first", m.provisioner)
	}
	return nil
}
