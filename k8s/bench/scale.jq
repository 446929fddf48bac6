# A catalog of $operators made-up operators with no replicas. Each CSV has about 35 kB, like a published one.
def descriptor: {path: "field\(.)", displayName: "Field \(.)", description: ("Says what this field is for. " * 4),
  "x-descriptors": ["urn:alm:descriptor:com.tectonic.ui:text"]};

def crd($group):
  {apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", metadata: {name: "widgets.\($group)"},
   spec: {group: $group, scope: "Namespaced", names: {plural: "widgets", kind: "Widget"},
     versions: [{name: "v1", served: true, storage: true, schema: {openAPIV3Schema: {type: "object"}}}]}};

def csv($name; $group):
  {apiVersion: "operators.coreos.com/v1alpha1", kind: "ClusterServiceVersion",
   metadata: {name: "\($name).v1.0.0", annotations: {
     "alm-examples": ([range(25) | {apiVersion: "\($group)/v1", kind: "Widget", metadata: {name: "example\(.)"}}] | tojson)}},
   spec: {
     displayName: $name, version: "1.0.0", description: ("A sentence about the operator. " * 150),
     icon: [{mediatype: "image/png", base64data: ("not a picture " * 600 | @base64)}],
     installModes: [{type: ("AllNamespaces", "OwnNamespace"), supported: true}],
     customresourcedefinitions: {owned: [
       {name: "widgets.\($group)", version: "v1", kind: "Widget", specDescriptors: [range(60) | descriptor]}]},
     install: {strategy: "deployment", spec: {
       permissions: [{serviceAccountName: $name, rules: [
         range(20) | {apiGroups: [$group], resources: ["things\(.)"], verbs: ["get", "list", "watch", "update"]}]}],
       deployments: [{name: $name, spec: {replicas: 0, selector: {matchLabels: {app: $name}}, template: {
         metadata: {labels: {app: $name}},
         spec: {serviceAccountName: $name, containers: [{name: "operator", image: "example.test/operator:1"}]}}}}]}}}};

range($operators) | "operator\(.)" as $name | "\($name).example.com" as $group
| {schema: "olm.package", $name, defaultChannel: "stable"},
  {schema: "olm.channel", package: $name, name: "stable", entries: [{name: "\($name).v1.0.0"}]},
  {schema: "olm.bundle", package: $name, name: "\($name).v1.0.0", properties: [
    {type: "olm.package", value: {packageName: $name, version: "1.0.0"}},
    {type: "olm.gvk", value: {$group, version: "v1", kind: "Widget"}},
    (csv($name; $group), crd($group) | {type: "olm.bundle.object", value: {data: (tojson | @base64)}})]}
