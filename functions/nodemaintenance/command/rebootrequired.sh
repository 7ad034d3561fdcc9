# Defines required, which returns 0 if the node in $HOST needs a reboot, 77 if it does not, and 1 if that is not known.
required() {
  host=${HOST:-/host}
  [ ! -e "$host/run/reboot-required" ] || return 0
  [ ! -e "$host/etc/debian_version" ] || return 77
  if [ -e "$host/usr/bin/needs-restarting" ]; then
    said=$(chroot "$host" env LC_ALL=C needs-restarting -r 2>&1) && return 77
  elif [ -e "$host/usr/bin/dnf" ] || [ -L "$host/usr/bin/dnf" ]; then
    said=$(chroot "$host" env LC_ALL=C dnf needs-restarting -r 2>&1) && return 77
  else
    said="This node is like neither Debian nor Red Hat. Give the rollout a --prepare that can tell."
  fi
  echo "$said"
  # needs-restarting also exits with 1 on an error.
  case $said in *"Reboot is required"*) return 0 ;; esac
  return 1
}
