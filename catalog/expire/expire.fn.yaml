# The label's value is a time to live from the object's creation, such as 90m, 12h, 7d or 2w, or a date in UTC.
function: expire
summary: Deletes a labelled object once its time to live is up, or on a date
params:
  selector: {default: "clusterfn.dev/expire,clusterfn.dev/expire!=never", about: The labels of an object that expires}
  ttl: {default: never, about: The time to live of a selected object that lacks the label clusterfn.dev/expire}
for:
- {apiVersion: v1, kind: Namespace, selector: "${params.selector}"}
- {apiVersion: v1, kind: Pod, selector: "${params.selector}"}
- {apiVersion: v1, kind: Service, selector: "${params.selector}"}
- {apiVersion: v1, kind: ConfigMap, selector: "${params.selector}"}
- {apiVersion: v1, kind: Secret, selector: "${params.selector}"}
- {apiVersion: apps/v1, kind: Deployment, selector: "${params.selector}"}
- {apiVersion: apps/v1, kind: StatefulSet, selector: "${params.selector}"}
- {apiVersion: batch/v1, kind: Job, selector: "${params.selector}"}
- {apiVersion: batch/v1, kind: CronJob, selector: "${params.selector}"}
- {apiVersion: networking.k8s.io/v1, kind: Ingress, selector: "${params.selector}"}
let:
  ttl: ${object.metadata.labels[?'clusterfn.dev/expire'].orValue(params.ttl)}
  isDate: ${ttl.matches('^2[0-9]{3}-[0-9]{2}-[0-9]{2}$')}
  created: ${timestamp(object.metadata.creationTimestamp)}
  due: "${isDate ? timestamp(ttl + 'T00:00:00Z') : created + duration(ttl)}"
  # A controller copies labels to what it makes, and would only make that again.
  controlled: ${object.metadata.?ownerReferences.orValue([]).exists(o, o.?controller.orValue(false))}
when: ${ttl != 'never' && !controlled}
hold:
- if: ${!isDate && !ttl.matches('^([0-9]{1,4}[wdhms]){1,3}$')}
  reason: BadTimeToLive
  message: Its time is "${ttl}", so it stays. Write 90m, 12h, 7d, 2w, a date such as 2030-01-31, or never
- if: ${due <= created}
  reason: ExpiredAtBirth
  message: Its time, ${ttl}, was up when it was made, so it stays. Correct the label, or delete it yourself
delete:
  at: ${due}
# A label on an old object can be due at once, so all but pods and Jobs get notice.
holdsData: [Service, ConfigMap, Secret, Deployment, StatefulSet, CronJob, Ingress]
