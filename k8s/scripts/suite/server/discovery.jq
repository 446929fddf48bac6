# With no verbs, neither the garbage collector nor a namespace's deletion asks for objects.
select($path == "/apis/" + env.GROUP_VERSION)
| {
    apiVersion: "v1", kind: "APIResourceList", groupVersion: env.GROUP_VERSION,
    resources: [(env.KINDS / ",")[] | {name: "\(.)s", singularName: ., kind: ., namespaced: true, verbs: []}]
  }
