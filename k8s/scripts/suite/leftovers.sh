# Puts the cluster back as it was before a spec, since one that fails or is cut off does not clean up after itself.

# What reaches beyond a spec's own namespace, in the order of deletion: a Subscription would put its operator back.
SHARED_KINDS=(
  {subscriptions,clusterserviceversions,catalogsources,operatorgroups}.operators.coreos.com
  {validating,mutating}webhookconfigurations apiservices customresourcedefinitions priorityclasses namespaces
)

# Prints a line of JSON for each object that does not go by itself.
list_objects() {
  kube get "$(IFS=,; echo "${SHARED_KINDS[*]}")" --all-namespaces -o json \
    -l '!olm.copiedFrom,!kube-aggregator.kubernetes.io/automanaged' |
    jq -c '.items[] | select(.metadata.deletionTimestamp | not)
      | {apiVersion, kind, metadata: (.metadata | {name, namespace} | del(.[] | nulls))}'
}

# remove_leftovers FILE: deletes what was not there when list_objects wrote FILE.
remove_leftovers() {
  local objects
  kube patch olmconfig cluster --type=merge -p '{"spec": {"features": null}}'
  objects=$(list_objects) || return
  objects=$(grep -vxFf "$1" <<<"$objects") || return 0
  # A namespace takes half a minute to go, and without its operators it disturbs nothing meanwhile.
  delete_objects '.kind == "Namespace"' --wait=false <<<"$objects" &&
    delete_objects '.kind != "Namespace"' --timeout=30s <<<"$objects"
}

# delete_objects CONDITION FLAG...: of the objects on the input.
delete_objects() {
  local chosen
  chosen=$(jq -c "select($1)")
  [[ ! $chosen ]] || kube delete --ignore-not-found -f - "${@:2}" <<<"$chosen"
}

# A spec restarts a controller by scaling it down, and may get no further.
restore_controllers() {
  kube -n olm scale deployments olm-operator catalog-operator --replicas=1 &&
    kube -n olm wait deployments olm-operator catalog-operator --for='jsonpath={.status.readyReplicas}=1' --timeout=2m
}
