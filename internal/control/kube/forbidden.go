package kube

import (
	"net/http"
	"regexp"
	"strings"
)

// missingRight matches the words of the API server's authorizer, and those of its two later checks of
// rights: on owner references, and on granting roles. Admission's 403s have the same code and reason.
var missingRight = regexp.MustCompile(`User "([^"]*)" cannot |cannot set an ownerRef |cannot set blockOwnerDeletion if |` +
	`user "([^"]*)" \(groups=.* is attempting to grant RBAC permissions`)

// MissingRight reports whether an error is a 403 that a wider role may mend, and gives the user if the error names one.
func MissingRight(err error) (user string, missing bool) {
	if Code(err) != http.StatusForbidden || Denied(err) {
		return "", false
	}
	if match := missingRight.FindStringSubmatch(err.Error()); match != nil {
		return match[1] + match[2], true
	}
	// Every admission plugin's refusal has this word. One without it comes from elsewhere, such as a proxy or a case.
	return "", !strings.Contains(err.Error(), "forbidden: ")
}
