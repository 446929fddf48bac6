# Takes olm4j's four images from below the setting registry, which has no default.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
replacements:
  - source: {kind: ConfigMap, name: olm4j-settings, fieldPath: data.registry}
    targets:
      - select: {kind: Deployment}
        fieldPaths: [spec.template.spec.containers.0.image]
        options: {delimiter: /, index: -1}
      - select: {kind: Deployment, name: catalog-operator}
        fieldPaths: ["spec.template.spec.containers.0.env.[name=OLM4J_REGISTRY_IMAGE].value"]
        options: {delimiter: /, index: -1}
      - select: {kind: ClusterServiceVersion, name: packageserver}
        fieldPaths: [spec.install.spec.deployments.0.spec.template.spec.containers.0.image]
        options: {delimiter: /, index: -1}
