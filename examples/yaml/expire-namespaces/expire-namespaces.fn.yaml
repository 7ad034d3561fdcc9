# Whoever may label a namespace can have it deleted, with all that is in it. The time counts from its creation.
function: expire-namespaces
summary: Deletes each labelled namespace once its time to live is up
for: {apiVersion: v1, kind: Namespace, selector: "example.com/ttl,example.com/ttl!=forever"}
let:
  ttl: ${object.metadata.labels['example.com/ttl']}
  isDate: ${ttl.matches('^[0-9]{4}-[0-9]{2}-[0-9]{2}$')}
  unitSeconds: {s: 1, m: 60, h: 3600, d: 86400, w: 604800}
  seconds: ${int(ttl.substring(0, size(ttl) - 1)) * unitSeconds[ttl.substring(size(ttl) - 1)]}
hold:
- if: ${object.metadata.name in ['default', 'clusterfn'] || object.metadata.name.matches('^(kube|knative|openshift)-')}
  reason: SystemNamespace
  message: The cluster needs this namespace, so it never expires. Remove the label example.com/ttl
- if: ${!isDate && !ttl.matches('^[0-9]{1,4}[smhdw]$')}
  reason: BadTimeToLive
  message: example.com/ttl is "${ttl}", so nothing is deleted. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or forever
delete:
  at: "${isDate ? timestamp(ttl + 'T00:00:00Z') : timestamp(object.metadata.creationTimestamp) + duration(string(seconds) + 's')}"
