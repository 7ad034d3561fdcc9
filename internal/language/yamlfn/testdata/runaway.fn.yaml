function: runaway
for: {apiVersion: v1, kind: ConfigMap, selector: job}
let:
  job: ${object.metadata.labels.job}
  rounds: "${lists.range(job == 'spin' ? 2000 : 1)}"
patch:
  metadata: {annotations: {old: null}}
  data:
    count: "${job == 'count' ? string(int(object.?data.count.orValue('0')) + 1) : optional.none()}"
    done: ${string(rounds.all(a, rounds.all(b, true)))}
