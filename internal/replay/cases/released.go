package cases

import "strings"

// releasedAdvice ended every Forbidden warning in the first release, and so is in users' saved cases
// even for refusals that now have advice of their own.
const releasedAdvice = "If a right is missing, render and apply the manifests again; clusterfn doctor checks each right\n"

// rewording lets a case that expects releasedAdvice pass. It reads the steps of one run in order.
type rewording struct {
	// quotas holds the start of each full quota's warning so far. That release warned again whenever the usage changed.
	quotas map[string]bool
}

// reword returns expect with each releasedAdvice replaced by the advice that got gives for the same cause.
func (r *rewording) reword(expect, got string) string {
	var reworded strings.Builder
	for line := range strings.Lines(expect) {
		if cause, released := strings.CutSuffix(line, releasedAdvice); released {
			repeated := r.repeatsQuota(cause)
			if today, found := lineStarting(got, cause); found {
				line = today
			} else if repeated {
				continue
			}
		}
		reworded.WriteString(line)
	}
	return reworded.String()
}

func (r *rewording) repeatsQuota(cause string) bool {
	quota, _, counted := strings.Cut(cause, ", requested: ")
	repeated := r.quotas[quota]
	r.quotas[quota] = counted
	return repeated
}

func lineStarting(text, start string) (_ string, found bool) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, start) {
			return line, true
		}
	}
	return "", false
}
