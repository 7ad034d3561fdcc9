# The pods need a numeric user, and this file cannot set one. Give ko --image-user 65532:65532, as make images does.
defaultPlatforms: [linux/amd64, linux/arm64]
defaultLdflags: [-s, -w]
