# Lets an overlay's `images:` reach the variable that --opmImage reads.
images:
  - {kind: Deployment, path: "spec/template/spec/containers[]/env[]/value"}
