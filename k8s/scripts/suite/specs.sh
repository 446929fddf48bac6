# The specs of the original OLM's suite that need special treatment. The lines are those of its commit 992bb09.

LEFT_OUT=(
  # They start a registry behind a host port, and copy images into it with skopeo.
  catalog_e2e_test.go:989
  subscription_e2e_test.go:2691
  # It has a catalog dialled at an address on the internet.
  catalog_exclusion_test.go
)

# Each with the time in which it gets to the point where it fails. docs/compatibility.md gives the reasons.
declare -A KNOWN_TO_FAIL=(
  [catalog_e2e_test.go:302]=30s
  [catalog_e2e_test.go:1477]=20s
  [crd_e2e_test.go:129]=2m
  [crd_e2e_test.go:332]=1m
  [csv_e2e_test.go:3788]=20s
  [disabling_copied_csv_e2e_test.go:166]=20s
  [disabling_copied_csv_e2e_test.go:252]=20s
  [fail_forward_e2e_test.go:223]=30s
  [fail_forward_e2e_test.go:286]=30s
  [fail_forward_e2e_test.go:307]=30s
  [installplan_e2e_test.go:171]=20s
  [installplan_e2e_test.go:205]=20s
  [installplan_e2e_test.go:1081]=2m
  [installplan_e2e_test.go:3294]=1m
  [webhook_e2e_test.go:257]=30s
  [webhook_e2e_test.go:288]=30s
  [webhook_e2e_test.go:319]=30s
)

# They take minutes even when all is well.
declare -A SLOW=(
  [catalog_e2e_test.go:1415]=4m
  [catalog_e2e_test.go:1788]=15m
)

time_limit() { echo "${KNOWN_TO_FAIL[$1]:-${SLOW[$1]:-${SPEC_TIMEOUT:-3m}}}"; }
