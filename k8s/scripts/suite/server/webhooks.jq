# Objects must have spec.valid, and are given spec.mutate. What v1 has in spec, v2 has in spec.conversion.
def validate:
  if .object.spec.valid then {allowed: true}
  else {allowed: false, status: {message: "\(.name): Spec.Valid must be true"}} end;

def mutate:
  {allowed: true, patchType: "JSONPatch", patch: ([{op: "add", path: "/spec/mutate", value: true}] | tojson | @base64)};

def convert:
  .desiredAPIVersion as $apiVersion
  | {result: {status: "Success"}, convertedObjects: [.objects[] | (.spec.conversion // .spec) as $fields
      | . + {$apiVersion, spec: (if $apiVersion | endswith("/v2") then {conversion: $fields} else $fields end)}]};

input
| {apiVersion, kind, response: (.request | {uid}
    + if $path == "/validate" then validate elif $path == "/mutate" then mutate else convert end)}
