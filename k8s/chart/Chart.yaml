apiVersion: v2
name: olm4j
description: Installs and upgrades Kubernetes operators from catalogs
kubeVersion: ">=1.30.0-0"
