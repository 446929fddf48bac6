# The default installation. The build puts olm.yaml here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [olm.yaml]
configurations: [image-fields.yaml]
configMapGenerator:
  # What the components read. An overlay merges its own values in. It is not applied to the cluster.
  - name: olm4j-settings
    literals:
      - namespace=olm
      - packageserverPort=5443
    options:
      disableNameSuffixHash: true
      annotations: {config.kubernetes.io/local-config: "true"}
